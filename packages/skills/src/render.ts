import { truncateToLine, UserError } from '@reins/base'
import { getCatalog, type Skill } from '@reins/catalog'
import { fillTemplate, fillVariables, type TemplatePart } from '@reins/compat/definitions'
import { getValueAtPath } from '@reins/compat/json'
import { TRUST_HINT } from '@reins/config'
import { grant } from '@reins/permissions'
import { type Conversation, extractText } from '@reins/runtime'

/** Grants a skill's `allowed-tools`. Returns a function that revokes them. */
export function grantAllowedTools(conversation: Conversation, { allowedTools, variables, name }: Skill): () => void {
  if (conversation.project.settings.get('disableSkillAllowedTools')) return () => {}
  const rules = allowedTools.map((rule) => fillVariables(rule, variables))
  return grant(conversation, rules, `the skill ${name}`)
}

/**
 * Returns the text for the model: the body with its arguments substituted, and its `!` commands replaced by their
 * output.
 */
export async function renderSkill(
  conversation: Conversation,
  skill: Skill,
  args: string,
  signal: AbortSignal,
): Promise<string> {
  const variables = {
    ...skill.variables,
    CLAUDE_SESSION_ID: conversation.main.id,
    CLAUDE_EFFORT: skill.effort ?? conversation.route.effort ?? 'medium',
  }
  const parts = fillTemplate(skill.body, { ...skill, args, variables })
  const steps = parts.map((part) => planStep(conversation, skill, part))
  const revoke = grantAllowedTools(conversation, skill)
  let text = ''
  try {
    for (const step of steps)
      text += typeof step === 'string' ? step : await runInlineCommand(conversation, skill, step.command, signal)
  } finally {
    revoke()
  }
  signal.throwIfAborted()
  return [
    skill.directory && `This skill's files are in ${skill.directory}.`,
    text,
    describeVariants(conversation, skill),
  ]
    .filter(Boolean)
    .join('\n\n')
}

/** Returns the body without arguments or command output. */
function getStaticText(skill: Skill): string {
  return fillTemplate(skill.body, { ...skill, args: '' })
    .flatMap((part) => ('text' in part ? part.text : []))
    .join('\n')
}

/** Returns the text in which `@path` includes a file as instructions: the static text of each trusted skill. */
export function getTrustedText(skills: Skill[]): string {
  return skills.flatMap((skill) => (skill.isUntrusted ? [] : getStaticText(skill))).join('\n')
}

/** Attaches the files that `skill` mentions. A mention bypasses the hooks on Read, so arguments are excluded. */
export async function attachIncludedFiles(
  conversation: Conversation,
  skill: Skill,
  signal: AbortSignal,
): Promise<void> {
  await conversation.ctx.serial('reins/mentions', conversation, getStaticText(skill), signal, !skill.isUntrusted)
}

/** Throws for a command that cannot be run. Called for every part before any command runs. */
function planStep(
  { project }: Conversation,
  { scope, shell, name }: Skill,
  part: TemplatePart,
): string | { command: string } {
  if ('text' in part) return part.text
  const isExempt = scope === 'bundled' || scope === 'managed'
  if (!isExempt && project.settings.get('disableSkillShellExecution'))
    return '[not run: disableSkillShellExecution is set]'
  if (shell === 'powershell')
    throw new UserError('no-powershell', `${name} needs PowerShell, which Reins does not run.`)
  if (part.command !== undefined) return { command: part.command }
  throw new UserError(
    'unsafe-argument',
    `${name} was not run: in \`${truncateToLine(part.source, 80)}\`, a value could be interpreted as code. ` +
      'Only letters, digits and @%+=:,./_- are allowed there.',
  )
}

async function runInlineCommand(
  conversation: Conversation,
  skill: Skill,
  command: string,
  signal: AbortSignal,
): Promise<string> {
  const { content, isError, response } = await conversation.tools.call('Bash', { command }, signal)
  const text = extractText(content)
  const isSilent = getValueAtPath(response, ['stdout']) === '' && getValueAtPath(response, ['stderr']) === ''
  if (!isError) return isSilent ? '' : text.trimEnd()
  const hint = skill.isUntrusted && response === undefined ? `\nIts allowed-tools do not apply yet. ${TRUST_HINT}` : ''
  throw new UserError('command-failed', `${skill.name} stopped at \`${truncateToLine(command, 200)}\`:\n${text}${hint}`)
}

function describeVariants(conversation: Conversation, { name }: Skill): string {
  return getCatalog(conversation)
    .current.skills.filter((other) => other.isForModel && other.name === `${other.subdirectory}:${name}`)
    .map((other) => `For work in ${other.subdirectory}, also use the skill ${other.name}.`)
    .join('\n')
}
