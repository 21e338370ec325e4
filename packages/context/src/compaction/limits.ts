import { stateFor, UserError } from '@reins/base'
import { toCanonicalModelId } from '@reins/compat/model-id'
import { listModelSettingValues, type Project, readEnv } from '@reins/config'
import type { Conversation } from '@reins/runtime'

export const WINDOW_VARIABLE = 'CLAUDE_CODE_AUTO_COMPACT_WINDOW'

const MIN_WINDOW = 100_000
const MAX_WINDOW = 1_000_000
/** Claude Code's default for the models whose window is 1M tokens without `[1m]`, which are Claude 4.7 and later. */
const AUTO_WINDOW = 400_000
const AUTO_WINDOW_MODELS = /^claude-(?![23]|[a-z]+-4(-[0-6])?$)/
/** Reserved for the summary response. */
const OUTPUT_RESERVE_TOKENS = 20_000
/** At the two highest efforts, thinking can use this much of the output limit before the summary starts. */
const HIGH_EFFORT_RESERVE_TOKENS = 64_000
/** Reserved for what one more step adds. */
const STEP_RESERVE_TOKENS = 13_000
const UNITS: Record<string, number> = { k: 1e3, m: 1e6 }

export interface CompactionLimits {
  /** The model's context window, or the smaller one that applies to compaction. */
  window: number
  /** The token count at which the history is summarized. */
  threshold: number
  isAutomatic: boolean
}

export const isCompactionDisabled = ({ env }: Project): boolean => readEnv(env, 'DISABLE_COMPACT')

type RoutedConversation = Pick<Conversation, 'project' | 'route'>

const getAutoWindowState = stateFor((_: RoutedConversation): { isSuspended?: boolean } => ({}))

/** A conversation whose first step has more `tokens` than the default window uses the full one until it compacts. */
export function suspendAutoWindowIfExceeded(conversation: Conversation, tokens: number): void {
  getAutoWindowState(conversation).isSuspended ??= tokens > AUTO_WINDOW
}

export function restoreAutoWindow(conversation: Conversation): void {
  getAutoWindowState(conversation).isSuspended = false
}

export function getCompactionLimits(conversation: RoutedConversation): CompactionLimits {
  const { project, route } = conversation
  const { env } = project
  const hasAutoWindow =
    AUTO_WINDOW_MODELS.test(toCanonicalModelId(route.model)) && !getAutoWindowState(conversation).isSuspended
  const maxWindow = getConfiguredWindow(project, route.model) ?? (hasAutoWindow ? AUTO_WINDOW : Infinity)
  const window = Math.min(route.contextWindow, maxWindow)
  // A configured window leaves the rest of the model's own window for the response.
  const thinkingReserve =
    route.effort === 'xhigh' || route.effort === 'max' ? HIGH_EFFORT_RESERVE_TOKENS - (route.contextWindow - window) : 0
  const defaultThreshold =
    window -
    Math.min(route.maxOutputTokens, Math.max(OUTPUT_RESERVE_TOKENS, thinkingReserve), window / 4) -
    Math.min(STEP_RESERVE_TOKENS, window / 10)
  const percent = Number(env['CLAUDE_AUTOCOMPACT_PCT_OVERRIDE'])
  return {
    window,
    threshold: Math.floor(Math.min(defaultThreshold, percent >= 1 ? (window * percent) / 100 : defaultThreshold)),
    isAutomatic:
      !isCompactionDisabled(project) &&
      !readEnv(env, 'DISABLE_AUTO_COMPACT') &&
      project.settings.get('autoCompactEnabled'),
  }
}

/** Whether to compact only after the provider reports an overflow, since the context window is only a guess. */
export function shouldWaitForOverflow({ project, route }: Conversation): boolean {
  return readEnv(project.env, 'CLAUDE_CODE_DISABLE_UNKNOWN_MODEL_WINDOW_ENFORCEMENT') && !/claude-/i.test(route.model)
}

function getConfiguredWindow({ env, options, settings }: Project, model: string): number | undefined {
  const [, digits, unit = ''] = /^\s*(\d+(?:\.\d+)?)([km])?/.exec(env[WINDOW_VARIABLE]?.toLowerCase() ?? '') ?? []
  const variable = digits === undefined ? undefined : Math.round(Number(digits) * (UNITS[unit] ?? 1))
  const { autocompact } = options
  const saved = listModelSettingValues(settings, model, 'autoCompactWindow').at(-1)?.value
  const configured = variable ?? (autocompact === undefined ? saved : parseWindow(autocompact))
  return configured === undefined || configured === 'auto'
    ? undefined
    : Math.min(Math.max(configured, MIN_WINDOW), MAX_WINDOW)
}

/** Parses `500k`, `1M`, `200000`, or `200` (thousands). Returns undefined for `auto`. */
export function parseWindow(text: string): number | undefined {
  if (text.toLowerCase() === 'auto') return undefined
  const [, digits, unit = ''] = /^(\d+(?:\.\d+)?)([km])?$/.exec(text.toLowerCase()) ?? []
  const count = Number(digits)
  const tokens = Math.round(count * (UNITS[unit] ?? (count <= 1000 ? 1e3 : 1)))
  if (tokens >= MIN_WINDOW && tokens <= MAX_WINDOW) return tokens
  throw new UserError(
    'bad-input',
    `The auto-compact window must be "auto" or a size from 100k to 1M, and "${text}" is neither.`,
  )
}
