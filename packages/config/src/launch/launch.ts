import { readText, resolvePath, statIfPresent, UserError } from '@reins/base'
import { toCanonicalToolName } from '@reins/compat/rules'
import type { LaunchOptions } from '../project/launch-options.ts'
import { resolveAppPaths } from '../project/paths.ts'
import { readEnv } from '../settings/env/index.ts'
import { type Flags, splitWords } from './flags.ts'

/** The working directory and environment variables that the process started with. */
export type Launch = Pick<LaunchOptions, 'cwd' | 'env'>

/** The tool that the model calls to return structured output under `--json-schema`. */
export const STRUCTURED_OUTPUT_TOOL = 'StructuredOutput'

export const isSafeMode = ({ env }: Launch, flags: Flags): boolean =>
  flags.safeMode || readEnv(env, 'CLAUDE_CODE_SAFE_MODE')

export const resolveLaunchPath = (launch: Launch, path: string): string =>
  resolvePath(path, launch.cwd, resolveAppPaths(launch).home)

export function toLaunchOptions(launch: Launch, flags: Flags): LaunchOptions {
  const { settings, settingSources, trustProject, allowedTools, disallowedTools } = flags
  const { model, fallbackModel, effort, maxTurns, maxBudgetUsd } = flags
  const tools = flags.tools && [
    ...splitWords(flags.tools).map(toCanonicalToolName),
    ...(flags.jsonSchema === undefined ? [] : [STRUCTURED_OUTPUT_TOOL]),
  ]
  const thinking = flags.thinking === 'disabled' ? 0 : flags.maxThinkingTokens
  const appended = [flags.appendSystemPrompt, readPromptFile(launch, flags.appendSystemPromptFile)].filter(Boolean)
  return {
    cwd: launch.cwd,
    env: { ...launch.env, ...(thinking !== undefined && { MAX_THINKING_TOKENS: String(thinking) }) },
    settings,
    settingSources,
    trustProject,
    bare: flags.bare || readEnv(launch.env, 'CLAUDE_CODE_SIMPLE') || isSafeMode(launch, flags),
    safeMode: isSafeMode(launch, flags),
    pluginDirs: flags.pluginDir?.map((directory) => resolveExistingDirectory(launch, directory)),
    mcpConfig: flags.mcpConfig,
    strictMcpConfig: flags.strictMcpConfig,
    addDirs: flags.addDir?.map((directory) => resolveExistingDirectory(launch, directory)),
    allowedTools,
    disallowedTools,
    tools: tools?.includes('default') ? undefined : tools,
    permissionMode: flags.dangerouslySkipPermissions ? 'bypassPermissions' : flags.permissionMode,
    allowBypass: flags.allowDangerouslySkipPermissions,
    model,
    fallbackModel,
    effort,
    thinkingDisplay: flags.thinkingDisplay,
    betas: flags.betas && splitWords(flags.betas),
    maxTurns,
    maxBudgetUsd,
    autocompact: flags.autocompact,
    systemPrompt: flags.systemPrompt ?? readPromptFile(launch, flags.systemPromptFile),
    appendSystemPrompt: appended.join('\n\n') || undefined,
    appendSubagentSystemPrompt: flags.appendSubagentSystemPrompt,
    agent: flags.agent,
    agents: flags.agents,
    worktree: flags.worktree,
    environmentInMessage: flags.excludeDynamicSystemPromptSections,
    disableSlashCommands: flags.disableSlashCommands,
    setup: flags.maintenance ? 'maintenance' : flags.init || flags.initOnly ? 'init' : undefined,
  }
}

export function resolveExistingDirectory(launch: Launch, directory: string): string {
  const path = resolveLaunchPath(launch, directory)
  if (statIfPresent(path)?.isDirectory()) return path
  throw new UserError('no-folder', `Directory not found: ${path}`)
}

function readPromptFile(launch: Launch, file: string | undefined): string | undefined {
  if (file === undefined) return undefined
  const path = resolveLaunchPath(launch, file)
  const text = readText(path)
  if (text === undefined) throw new UserError('no-file', `The system prompt file ${path} does not exist.`)
  return text
}
