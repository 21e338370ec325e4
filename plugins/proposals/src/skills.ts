import { readFileSync, rmdirSync, rmSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { listDirectory, readText, replaceFile, resolveRealPath, UserError } from '@reins/base'
import {
  type Conversation,
  getCatalog,
  prepareProposal,
  type Proposal,
  type ProposalKind,
  type Skill,
} from '@reins/core'
import { structuredPatch } from 'diff'
import { assertVerified } from './evidence.ts'
import { formatSkillFile, resolveSkillPath, type Scope } from './skill-file.ts'

const MAX_DESCRIPTION_LENGTH = 1024
const MAX_BYTES = 64 * 1024
const FILE_MODE = 0o644
const RUNS_COMMANDS = /!`|[`~]{3}[ \t]*!/
/** The time that a diff takes grows with the square of this. */
const MAX_CHANGED_LINES = 2000

interface SkillRequest {
  name: string
  description: string
  instructions: string
  verified_by: string
  scope?: Scope
}

interface SkillWrite {
  name: string
  path: string
  content: string
  /** The bytes that it replaces, in base64. */
  before: string | undefined
}

async function loadEffectiveSkill(conversation: Conversation, name: string): Promise<Skill | undefined> {
  const catalog = getCatalog(conversation)
  catalog.invalidate()
  await catalog.load()
  return catalog.findSkill(name)
}

const isDefinedAt = (skill: Skill | undefined, path: string): boolean =>
  skill !== undefined && resolveRealPath(skill.file) === resolveRealPath(path)

const saveProposal: ProposalKind<SkillWrite> = {
  name: 'skill',
  commit: ({ path, content }) => replaceFile(path, content, FILE_MODE),
  async verify({ name, path }, conversation) {
    if (isDefinedAt(await loadEffectiveSkill(conversation, name), path))
      return `Saved ${path}. The skill ${name} can be used now.`
    throw new UserError('not-loaded', `Reins does not load ${path} here. \`reins doctor\` may say why.`)
  },
  undo({ path, before }, conversation) {
    if (before === undefined) rmSync(path)
    else replaceFile(path, Buffer.from(before, 'base64'))
    if (listDirectory(dirname(path)).length === 0) rmdirSync(resolveRealPath(dirname(path)))
    getCatalog(conversation).invalidate()
  },
}

export async function proposeSkill(ctx: Context, conversation: Conversation, request: SkillRequest): Promise<Proposal> {
  const { name, description, instructions, scope = 'project' } = request
  const check = request.verified_by.trim()
  const path = resolveSkillPath(conversation, scope, name)
  validateLengths(request)
  assertVerified(conversation, check)
  await assertNameFree(conversation, name, path)
  const old = readText(path, MAX_BYTES * 2)
  const before = old === undefined ? undefined : readFileSync(path, 'base64')
  const content = formatSkillFile(name, description, instructions, old)
  if (content === old) throw new UserError('no-change', `${path} has that text already.`)
  const denialReason = old !== undefined && (await ctx.serial('reins/skill-change', conversation, { name, content }))
  if (denialReason) throw new UserError('skill-change', denialReason)

  return prepareProposal(ctx, conversation, saveProposal, {
    title: `${old === undefined ? 'Save' : 'Change'} the skill ${name}, for ${scope === 'user' ? 'every' : 'this'} project`,
    facts: [['Succeeded here', check]],
    contents: [...(old === undefined ? [] : [formatChange(old, content)]), { heading: 'SKILL.md', text: content }],
    warnings: RUNS_COMMANDS.test(instructions) ? ['It runs the commands marked with ! each time that it is used.'] : [],
    writes: [path],
    data: { name, path, content, before },
  })
}

function formatChange(old: string, content: string): { heading: string; text: string; language?: string } {
  const patch = structuredPatch('', '', old, content, '', '', { maxEditLength: MAX_CHANGED_LINES })
  if (!patch) return { heading: 'What it replaces', text: old }
  const lines = patch.hunks.flatMap(({ oldStart, lines }) => [`@@ line ${oldStart} @@`, ...lines])
  return { heading: 'What changes', text: lines.join('\n'), language: 'diff' }
}

function validateLengths({ description, instructions }: SkillRequest): void {
  if (!description.trim() || description.length > MAX_DESCRIPTION_LENGTH) {
    throw new UserError('bad-input', `A skill needs a description of 1 to ${MAX_DESCRIPTION_LENGTH} characters.`)
  }
  if (!instructions.trim() || Buffer.byteLength(instructions) > MAX_BYTES) {
    throw new UserError('bad-input', `A skill needs instructions of 1 to ${MAX_BYTES} bytes.`)
  }
}

/** A skill or command with the same name would either shadow the new skill, or be replaced by it without a diff. */
async function assertNameFree(conversation: Conversation, name: string, path: string): Promise<void> {
  const skill = await loadEffectiveSkill(conversation, name)
  if (isDefinedAt(skill, path)) return
  const owner = skill?.file ?? (conversation.ctx.slashCommands.find(conversation, name) && 'a command')
  if (owner) throw new UserError('name-taken', `The name ${name} is taken by ${owner}. Choose another.`)
}
