import type { SettingSource } from '../project/launch-options.ts'

/** The options as parsed by commander. */
export interface Flags {
  settings?: string
  settingSources?: SettingSource[]
  trustProject?: boolean
  bare?: boolean
  safeMode?: boolean
  pluginDir?: string[]
  mcpConfig?: string[]
  strictMcpConfig?: boolean
  addDir?: string[]
  allowedTools?: string[]
  disallowedTools?: string[]
  tools?: string[]
  permissionMode?: string
  dangerouslySkipPermissions?: boolean
  allowDangerouslySkipPermissions?: boolean
  model?: string
  fallbackModel?: string
  effort?: string
  betas?: string[]
  profile?: string
  patch?: string[]

  continue?: boolean
  resume?: string | true
  fromClaude?: boolean
  forkSession?: boolean
  sessionId?: string
  rewindFiles?: string
  name?: string
  sessionPersistence?: boolean
  systemPrompt?: string
  systemPromptFile?: string
  appendSystemPrompt?: string
  appendSystemPromptFile?: string
  appendSubagentSystemPrompt?: string
  agent?: string
  agents?: string
  worktree?: string | true
  excludeDynamicSystemPromptSections?: boolean
  disableSlashCommands?: boolean
  autocompact?: string
  thinking?: string
  maxThinkingTokens?: number
  thinkingDisplay?: 'summarized' | 'omitted'
  verbose?: boolean
  debug?: string | true
  debugFile?: string
  dumpConfig?: boolean
  dumpDefaultConfig?: boolean

  print?: boolean
  inputFormat?: 'text' | 'stream-json'
  outputFormat?: 'text' | 'json' | 'stream-json'
  includePartialMessages?: boolean
  includeHookEvents?: boolean
  forwardSubagentText?: boolean
  replayUserMessages?: boolean
  jsonSchema?: string
  maxTurns?: number
  maxBudgetUsd?: number
  permissionPromptTool?: string
  permissionPrompts?: 'host' | 'none'
  resumeSessionAt?: string
  init?: boolean
  initOnly?: boolean
  maintenance?: boolean
}

export const splitWords = (lists: string[]): string[] => lists.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean)
