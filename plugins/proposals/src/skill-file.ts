import { basename, join } from 'node:path'
import { isInside, resolveRealPath, UserError } from '@reins/base'
import type { Conversation } from '@reins/core'

export type Scope = 'project' | 'user'

const NAME_PATTERN = /^(?=.{1,64}$)[a-z\d]+(?:-[a-z\d]+)*$/
const FILE_NAME = 'SKILL.md'
/** As lenient as the skill loader. Unterminated front matter ends at its first blank line. */
const FRONT_MATTER = /^\s*---[ \t]*(?:ya?ml[ \t]*)?\n(?:([^]*?\n)??(?:-{3,}|\.{3})[ \t]*(?:\n|$)|([^]*?\n)(?:\n|$))/i
const FIRST_KEY = /^([ \t]*)["']?[\w-]+["']?[ \t]*:/m

/** Matches the `description` key and its continuation lines. */
const createDescriptionPattern = (indent: string): RegExp =>
  new RegExp(String.raw`^${indent}["']?description["']?[ \t]*:.*\n(?:(?:${indent}[ \t].*)?\n)*`, 'm')

/** Returns the skill's file path. Throws if its name or a symlink would escape `scope`. */
export function resolveSkillPath({ project }: Conversation, scope: Scope, name: string): string {
  if (!NAME_PATTERN.test(name)) {
    throw new UserError(
      'bad-name',
      `"${name}" cannot name a skill. Use up to 64 lower-case letters, digits and hyphens.`,
    )
  }
  const { reinsHome, claudeHome } = project.paths
  const scopeRoot = scope === 'user' ? reinsHome : project.listConfigDirectories()[0]
  if (scopeRoot === undefined)
    throw new UserError('no-project', 'The home directory is not a project. Use the user scope.')
  const path = join(scopeRoot, scope === 'user' ? '' : '.claude', 'skills', name, FILE_NAME)
  const realPath = resolveRealPath(path)
  const [realRoot, readOnly] = [resolveRealPath(scopeRoot), resolveRealPath(claudeHome)]
  const isForeign = isInside(readOnly, realPath) && !isInside(readOnly, realRoot)
  if (isInside(realRoot, realPath) && basename(realPath) === FILE_NAME && !isForeign) return path
  throw new UserError('leaves-scope', `A symlink redirects ${path} out of the ${scope} scope's skills, to ${realPath}.`)
}

/** Formats a `SKILL.md`. Other front matter keys of the previous text, `before`, are preserved. */
export function formatSkillFile(name: string, description: string, instructions: string, before = ''): string {
  const [, closed, unclosed] = FRONT_MATTER.exec(before.replaceAll('\r\n', '\n')) ?? []
  const block = closed ?? unclosed ?? ''
  const [, indent = ''] = FIRST_KEY.exec(block) ?? []
  const old = FIRST_KEY.test(block) ? block : `name: ${JSON.stringify(name)}\n`
  // A JSON string is always a single YAML scalar, so the description cannot add a key such as `allowed-tools`.
  const line = `${indent}description: ${JSON.stringify(description.trim().replace(/\s+/g, ' '))}\n`
  const descriptionPattern = createDescriptionPattern(indent)
  const fields = descriptionPattern.test(old) ? old.replace(descriptionPattern, () => line) : old + line
  const text = `---\n${fields}---\n\n${instructions.trim()}\n`
  return before.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text
}
