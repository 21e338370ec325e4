import { isRecord } from '../json/index.ts'
import { HOOK_EVENTS, type HookEventName } from './events.ts'

/** A handler's result, normalized to that of a command. */
export interface HookOutput {
  /** Undefined if the process did not start or was killed. */
  exitCode: number | undefined
  stdout: string
  stderr: string
}

/** Strictest first. */
const DECISIONS = ['deny', 'defer', 'ask', 'allow'] as const

export interface HookPermission {
  decision: (typeof DECISIONS)[number]
  reason?: string | undefined
}

/** The interpretation of one hook's output. Contains only the fields that the event supports. */
export interface HookResult {
  /** An error message for the user. A failure does not block. */
  failure?: string | undefined
  /** The reason to block, which may be empty. */
  block?: string | undefined
  /** The reason to end the turn, which may be empty. */
  stop?: string | undefined
  permission?: HookPermission | undefined
  updatedInput?: Record<string, unknown> | undefined
  context?: string | undefined
  message?: string | undefined
  terminalSequence?: string | undefined
  specific?: Record<string, unknown> | undefined
  printed?: string | undefined
}

const MAX_JSON_STARTS = 20

type Json = Record<string, unknown>

const isString = (value: unknown): value is string => typeof value === 'string'
const isBoolean = (value: unknown): boolean => typeof value === 'boolean'
const toNonBlankString = (value: unknown): string | undefined =>
  isString(value) && value.trim() !== '' ? value : undefined

const COMMON_FIELDS = {
  continue: isBoolean,
  stopReason: isString,
  suppressOutput: isBoolean,
  systemMessage: isString,
  terminalSequence: isString,
  decision: (value: unknown) => value === 'block' || value === 'approve',
  reason: isString,
  hookSpecificOutput: isRecord,
}

const SPECIFIC_FIELDS = {
  additionalContext: isString,
  permissionDecision: (value: unknown) => DECISIONS.some((decision) => decision === value),
  permissionDecisionReason: isString,
  updatedInput: isRecord,
  decision: isRecord,
}

// oxlint-disable-next-line no-control-regex -- Titles, notifications and the bell, with no other control character.
const TERMINAL_SEQUENCES = /^(?:\u0007|\u001B\](?:0|1|2|9|99|777);\P{Cc}*(?:\u0007|\u001B\\))+$/u

export function parseHookOutput(event: HookEventName, output: HookOutput): HookResult {
  const traits = HOOK_EVENTS[event]
  const json = parseJsonObject(output.stdout)
  const result = json
    ? parseJsonOutput(event, json)
    : (findDenialInMixedOutput(event, output) ?? parsePlainOutput(event, output))
  const stderr = output.stderr.trim()
  if (event === 'WorktreeCreate' && output.exitCode !== 0) return { block: stderr }
  if (output.exitCode !== 2) return result
  const supported = { ...result, failure: traits.block === 'warns' ? formatFailure(output) : undefined }
  if (traits.block === undefined || traits.block === 'warns') return supported
  return {
    ...supported,
    block: result.block || stderr,
    permission: undefined,
    specific: getSpecificOutputAfterExit2(event, result),
  }
}

export function pickStrictest<Each extends HookPermission>(permissions: Each[]): Each | undefined {
  return permissions.toSorted((a, b) => DECISIONS.indexOf(a.decision) - DECISIONS.indexOf(b.decision))[0]
}

export function parseJsonObject(text: string): Json | undefined {
  try {
    const value: unknown = JSON.parse(text.trim())
    return isRecord(value) ? value : undefined
  } catch {
    return undefined
  }
}

const getSpecificOutputAfterExit2 = (event: HookEventName, { specific }: HookResult): Json | undefined =>
  event.startsWith('Elicitation') ? undefined : specific

function formatFailure({ exitCode, stderr }: HookOutput): string {
  return [exitCode === undefined ? '' : `exit code ${exitCode}`, stderr.trim()].filter(Boolean).join(': ')
}

/**
 * Extra output, such as a version manager's banner or a stray `print`, must not disable a guard. JSON found in such
 * output can deny or ask, but never allow.
 */
function findDenialInMixedOutput(event: HookEventName, { stdout }: HookOutput): HookResult | undefined {
  // Skip JSON log lines, so that they do not exhaust `MAX_JSON_STARTS`.
  const starts = stdout.matchAll(/^\{.*/gm).filter(([line]) => !line.endsWith('}') || /ecision|continue/.test(line))
  for (const { 0: line, index } of starts.take(MAX_JSON_STARTS)) {
    const json = parseJsonObject(line) ?? parseJsonObject(stdout.slice(index))
    if (!json) continue
    const { block, stop, permission, specific } = parseJsonOutput(event, json)
    const failure = 'its output has other text beside its JSON'
    if (block !== undefined || stop !== undefined) return { failure, block, stop }
    if (permission?.decision === 'ask') return { failure, permission }
    if (isDenial(specific?.['decision'])) return { failure, specific }
  }
  return undefined
}

function parsePlainOutput(event: HookEventName, output: HookOutput): HookResult {
  if (output.exitCode !== 0) return { failure: formatFailure(output) }
  const printed = toNonBlankString(output.stdout.trim())
  if (HOOK_EVENTS[event].context === 'output') return { printed, context: printed }
  // Otherwise a guard with a quoting error in its JSON would fail silently.
  return { printed, failure: /^\{\s*["']/.test(printed ?? '') ? 'its output is not valid JSON' : undefined }
}

/** Output that fails validation can still deny, but cannot allow. */
function parseJsonOutput(event: HookEventName, json: Json): HookResult {
  const traits = HOOK_EVENTS[event]
  const { hookSpecificOutput } = json
  const specific = isRecord(hookSpecificOutput) ? hookSpecificOutput : undefined
  const failure = validateFields(json, COMMON_FIELDS) ?? (specific && validateSpecificOutput(event, specific))
  const additionalContext = toNonBlankString(specific?.['additionalContext'])
  const canBlock = traits.block === 'prevents' || traits.block === 'feedback'
  const block = canBlock && json['decision'] === 'block' ? (toNonBlankString(json['reason']) ?? '') : undefined
  const sequence = toNonBlankString(json['terminalSequence'])
  const isInvalidApproval = failure && event === 'PermissionRequest' && !isDenial(specific?.['decision'])
  const result: HookResult = {
    failure,
    block:
      traits.context === 'feedback' && additionalContext
        ? [block, additionalContext].filter(Boolean).join('\n')
        : block,
    stop: traits.stops && json['continue'] === false ? (toNonBlankString(json['stopReason']) ?? '') : undefined,
    context: traits.context === 'field' || traits.context === 'output' ? additionalContext : undefined,
    message: toNonBlankString(json['systemMessage']),
    terminalSequence: sequence && TERMINAL_SEQUENCES.test(sequence) ? sequence : undefined,
    specific: isInvalidApproval ? undefined : specific,
  }
  return event === 'PreToolUse' || event === 'PreModelSwitch' ? withPermission(result, json) : result
}

function withPermission(result: HookResult, json: Json): HookResult {
  const { specific = {}, failure } = result
  const legacyDecision = json['decision'] === 'approve' ? 'allow' : undefined
  const decision = DECISIONS.find((known) => known === specific['permissionDecision']) ?? legacyDecision
  const reason = toNonBlankString(specific['permissionDecisionReason']) ?? toNonBlankString(json['reason'])
  if (decision === 'deny' || result.block !== undefined) return { ...result, block: reason ?? '' }
  if (decision === 'defer') return { ...result, permission: { decision }, context: undefined }
  const { updatedInput } = specific
  return {
    ...result,
    permission: decision && !(decision === 'allow' && failure) ? { decision, reason } : undefined,
    updatedInput: isRecord(updatedInput) ? updatedInput : undefined,
  }
}

const isDenial = (decision: unknown): boolean => isRecord(decision) && decision['behavior'] === 'deny'

function validateSpecificOutput(event: HookEventName, specific: Json): string | undefined {
  if (specific['hookEventName'] !== event) return `"hookEventName" in its output must be "${event}"`
  return validateFields(specific, SPECIFIC_FIELDS)
}

function validateFields(json: Json, fields: Record<string, (value: unknown) => boolean>): string | undefined {
  const [key] =
    Object.entries(fields).find(([name, isValid]) => (json[name] ?? undefined) !== undefined && !isValid(json[name])) ??
    []
  return key && `"${key}" in its output cannot be ${describeValue(json[key])}`
}

function describeValue(value: unknown): string {
  return Array.isArray(value) ? 'a list' : isRecord(value) ? 'an object' : JSON.stringify(value)
}
