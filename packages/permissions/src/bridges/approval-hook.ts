import { delimiter, resolve } from 'node:path'
import { findExecutables, shellQuote } from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import { getFileToolFamily } from '@reins/compat/rules'
import type { Project } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import { isAgentWritable } from '../files/executables.ts'
import { listRuleSets } from '../rules/policy.ts'
import type { Rule } from '../rules/rule-set.ts'
import { createScriptOutline } from '../shell/outline.ts'
import { resolveCommand, type ResolvedCommand } from '../shell/user-shell/resolve.ts'
import type { Bridge } from './index.ts'

/**
 * Returns the PreToolUse hook output, or undefined to leave the decision to the permission rules and the usual prompt.
 */
export async function evaluateBridgeCall(
  bridge: Bridge,
  conversation: Conversation,
  payload: Record<string, unknown>,
): Promise<object | undefined> {
  const bash = conversation.tools.find('Bash')
  const access = bash?.access(bash.parse(payload['tool_input']), conversation)
  if (access?.kind !== 'shell') return undefined
  const { project } = conversation
  const readRestrictions = listReadRestrictions(conversation)
  if (readRestrictions.length > 0 && access.sandbox !== 'inside') return undefined
  if (!readRestrictions.every((rule) => isHiddenBySandbox(project, rule))) {
    // An explicit `ask` is required, because sandboxed commands otherwise run without approval.
    return createHookOutput(
      'ask',
      `${bridge.name} could upload files that Read rules protect, and the sandbox does not hide them.`,
    )
  }
  // The external agent also reads the project's settings, which can specify executables.
  if (!project.trusted) return undefined
  if (!isPreapprovedCommand(bridge, conversation, await resolveCommand(access.command, conversation))) return undefined
  const executable = resolveShellExecutable(conversation, bridge.name)
  if (executable !== undefined && isAgentWritable(conversation, executable)) return undefined
  return createHookOutput('allow', `This is the read-only form of ${bridge.name}.`)
}

/** Resolves `name` as the shell would, including relative PATH entries such as `node_modules/.bin`. */
function resolveShellExecutable({ project, cwd }: Conversation, name: string): string | undefined {
  const directories = (project.env['PATH'] ?? '').split(delimiter).map((directory) => resolve(cwd, directory))
  return findExecutables(name, { PATH: directories.join(delimiter) })[0]
}

const createHookOutput = (permissionDecision: 'allow' | 'ask', permissionDecisionReason: string): object => ({
  hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision, permissionDecisionReason },
})

/**
 * Extracts the prompt with the shell parser, then requires `script` to equal `commandPrefix` plus the quoted prompt.
 * This excludes syntax that a word list does not show, such as a variable, a wrapper, `&` or a redirection.
 */
function isPreapprovedCommand(
  { commandPrefix }: Bridge,
  conversation: Conversation,
  resolved: ResolvedCommand,
): boolean {
  const { source: script, aliases, functions } = resolved
  if (aliases.size > 0 || functions.length > 0) return false
  const { commands, opaqueReason } = createScriptOutline(conversation, resolved)
  const [command, ...others] = commands
  if (!command || others.length > 0 || opaqueReason) return false
  const prompt = command.words.join(' ').slice(commandPrefix.length)
  return prompt.trim() !== '' && script.trim() === commandPrefix + shellQuote(prompt)
}

const listReadRestrictions = (conversation: Conversation): Rule[] =>
  listRuleSets(conversation)
    .flatMap(({ rules }) => rules)
    .filter(({ behavior, tool }) => behavior !== 'allow' && getFileToolFamily(tool) === 'Read')

/** The sandbox hides the paths of deny rules, unless `sandbox.filesystem.disabled` or `allowRead` is set. */
function isHiddenBySandbox({ settings }: Project, { behavior, specifier }: Rule): boolean {
  const mayExposeFiles = settings.layers.some(({ data }) =>
    ['disabled', 'allowRead'].flatMap((key) => getValueAtPath(data, ['sandbox', 'filesystem', key])).some(Boolean),
  )
  return behavior === 'deny' && specifier !== undefined && !mayExposeFiles
}
