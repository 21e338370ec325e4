/** The behaviour that differs between hook events. */
export interface EventTraits {
  /** The input field that a `matcher` is tested against. Without one, matchers are ignored. */
  subject?: string
  /**
   * The effect of exit code 2 or a printed block decision. If unset, they have no effect.
   * - `prevents`: the action does not happen
   * - `feedback`: the reason is sent to the model, which continues
   * - `warns`: the reason is shown to the user
   */
  block?: 'prevents' | 'feedback' | 'warns'
  /**
   * What is sent to the model: `additionalContext` (`field`), that and plain stdout (`output`), or that as `feedback`.
   */
  context?: 'field' | 'output' | 'feedback'
  /** The recipient of a `systemMessage`. */
  message?: 'user' | 'model'
  /** `continue: false` ends the turn. */
  stops?: true
  /**
   * Supports `prompt` and `agent` handlers. With `ends-turn`, `ok: false` ends the turn unless `continueOnBlock` is
   * set.
   */
  judged?: true | 'ends-turn'
  /** Does not support `http` handlers. */
  local?: true
  /** Hooks receive `CLAUDE_ENV_FILE`. */
  envFile?: true
  /** Overrides the default timeout of the handler type. */
  timeoutSeconds?: number
}

const SUBJECT_TOOL = 'tool_name'
const TURN_TRAITS = { message: 'user', stops: true, judged: true } as const
const PROMPT_TRAITS = { ...TURN_TRAITS, block: 'prevents', context: 'output' } as const
const START_TRAITS = { block: 'warns', context: 'field', message: 'user', stops: true } as const
const TOOL_TRAITS = { ...TURN_TRAITS, subject: SUBJECT_TOOL } as const

const EVENTS = {
  Setup: { ...START_TRAITS, subject: 'trigger', local: true, envFile: true },
  SessionStart: { ...START_TRAITS, subject: 'source', context: 'output', local: true, envFile: true },
  InstructionsLoaded: { subject: 'load_reason' },
  UserPromptSubmit: { ...PROMPT_TRAITS, timeoutSeconds: 30 },
  UserPromptExpansion: { ...PROMPT_TRAITS, subject: 'command_name' },
  MessageDisplay: { timeoutSeconds: 10 },
  PreToolUse: { ...TOOL_TRAITS, block: 'prevents', context: 'field', judged: 'ends-turn' },
  PermissionRequest: TOOL_TRAITS,
  PermissionDenied: TOOL_TRAITS,
  PostToolUse: { ...TOOL_TRAITS, block: 'feedback', context: 'field', judged: 'ends-turn' },
  PostToolUseFailure: { ...TOOL_TRAITS, block: 'feedback', context: 'field' },
  PostToolBatch: { ...TURN_TRAITS, block: 'prevents', context: 'field' },
  Notification: { subject: 'notification_type' },
  SubagentStart: { ...START_TRAITS, subject: 'agent_type' },
  SubagentStop: { ...TURN_TRAITS, subject: 'agent_type', block: 'feedback', context: 'feedback' },
  TaskCreated: { block: 'prevents', message: 'user', judged: true },
  TaskCompleted: { ...TURN_TRAITS, block: 'prevents' },
  Stop: { ...TURN_TRAITS, block: 'feedback', context: 'feedback' },
  StopFailure: { subject: 'error' },
  TeammateIdle: { ...TURN_TRAITS, block: 'feedback', judged: 'ends-turn' },
  ConfigChange: { subject: 'source', block: 'prevents' },
  CwdChanged: { block: 'warns', message: 'user', envFile: true },
  DirectoryAdded: { subject: 'source', message: 'model' },
  FileChanged: { subject: 'file_path', block: 'warns', message: 'user', envFile: true },
  WorktreeCreate: { block: 'prevents' },
  WorktreeRemove: {},
  PreCompact: { subject: 'trigger', block: 'prevents' },
  PostCompact: { subject: 'trigger', block: 'warns' },
  PreModelSwitch: { subject: 'to_model', block: 'prevents', message: 'user' },
  PostModelSwitch: { subject: 'to_model', block: 'warns', context: 'field', message: 'user' },
  Elicitation: { subject: 'mcp_server_name', block: 'prevents' },
  ElicitationResult: { subject: 'mcp_server_name', block: 'prevents' },
  SessionEnd: { subject: 'reason', block: 'warns', timeoutSeconds: 1.5 },
} as const satisfies Record<string, EventTraits>

export type HookEventName = keyof typeof EVENTS

export const HOOK_EVENTS: Record<HookEventName, EventTraits> = EVENTS

export const isHookEvent = (name: string): name is HookEventName => Object.hasOwn(EVENTS, name)

export const isToolEvent = (name: HookEventName): boolean => HOOK_EVENTS[name].subject === SUBJECT_TOOL
