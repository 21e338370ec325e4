import type { Diagnostic } from '../diagnostics/index.ts'
import { isRecord, type JsonPath } from '../json/index.ts'
import { HOOK_EVENTS, type HookEventName, isHookEvent, isToolEvent } from './events.ts'
import { type Handler, parseHandler } from './handler.ts'
import { compileMatcher, type Matcher } from './matcher.ts'

export interface ParsedHook {
  event: HookEventName
  /** The matcher's source text. Empty if there is none. */
  matcher: string
  matches: Matcher
  handler: Handler
  /** The handler's path under the `hooks` key. */
  path: JsonPath
}

export type HookIssue = Pick<Diagnostic, 'kind' | 'message' | 'fix' | 'weakensGuard'> & { path: JsonPath }

export interface ParsedHooks {
  hooks: ParsedHook[]
  issues: HookIssue[]
}

const MAX_MATCHER_LENGTH = 4000

export const formatHookKey = (path: JsonPath): string => `"${['hooks', ...path].join('.')}"`

export const isGuardEvent = (event: HookEventName): boolean =>
  HOOK_EVENTS[event].block === 'prevents' || event === 'PermissionRequest'

/** Parses the value of a `hooks` key. An invalid entry is omitted, and all others apply. */
export function parseHooks(raw: unknown): ParsedHooks {
  const parsed: ParsedHooks = { hooks: [], issues: [] }
  if (raw === undefined || raw === null) return parsed
  if (!isRecord(raw))
    return { hooks: [], issues: [createBrokenIssue([], 'must be an object with a key for each event')] }
  for (const [event, groups] of Object.entries(raw)) {
    if (!isHookEvent(event)) parsed.issues.push(createUnknownEventIssue(event))
    else if (Array.isArray(groups)) groups.forEach((group, index) => parseGroup(event, group, [event, index], parsed))
    else if (groups !== null) parseGroup(event, groups, [event], parsed)
  }
  return parsed
}

function parseGroup(event: HookEventName, group: unknown, path: JsonPath, parsed: ParsedHooks): void {
  const { issues } = parsed
  if (!isRecord(group)) return void issues.push(createBrokenIssue(path, 'must be an object with a "hooks" list'))
  const filter = parseMatcher(event, group['matcher'] ?? '', [...path, 'matcher'], issues)
  if (!filter) return
  for (const [raw, fieldPath] of listHandlers(group, path, issues)) {
    const handler = parseEventHandler(event, raw, fieldPath, issues)
    if (handler) parsed.hooks.push({ event, ...filter, handler, path: fieldPath })
  }
}

function listHandlers(group: Record<string, unknown>, path: JsonPath, issues: HookIssue[]): [unknown, JsonPath][] {
  const { hooks } = group
  if (Array.isArray(hooks)) return hooks.map((raw, index) => [raw, [...path, 'hooks', index]])
  issues.push(createBrokenIssue([...path, 'hooks'], 'must be a list of handlers'))
  return []
}

function parseMatcher(
  event: HookEventName,
  raw: unknown,
  path: JsonPath,
  issues: HookIssue[],
): Pick<ParsedHook, 'matcher' | 'matches'> | undefined {
  const isList = Array.isArray(raw) && raw.length > 0 && raw.every((name) => typeof name === 'string')
  const matcher = isList ? raw.join('|') : raw
  if (typeof matcher !== 'string')
    return void issues.push(createBrokenIssue(path, 'must be a string, such as "Edit|Write"'))
  if (matcher.length > MAX_MATCHER_LENGTH)
    return void issues.push(createBrokenIssue(path, `has more than ${MAX_MATCHER_LENGTH} characters`))
  if (isList)
    issues.push({ kind: 'repaired', path, message: `${formatHookKey(path)} is a list, read as "${matcher}".` })
  try {
    return { matcher, matches: compileMatcher(event, matcher) }
  } catch {
    const fix = /^\w+\(/.test(matcher) ? 'A permission rule belongs in the handler\'s "if".' : undefined
    return void issues.push({ ...createBrokenIssue(path, 'is not a valid regular expression'), fix })
  }
}

function parseEventHandler(
  event: HookEventName,
  raw: unknown,
  path: JsonPath,
  issues: HookIssue[],
): Handler | undefined {
  if (!isRecord(raw)) return void issues.push(createBrokenIssue(path, 'must be an object with a "type"'))
  const { handler, issues: fieldIssues } = parseHandler(raw)
  for (const { key, expected } of fieldIssues) {
    const fieldPath = [...path, key]
    const ignored = {
      kind: 'broken',
      path: fieldPath,
      message: `${formatHookKey(fieldPath)} must be ${expected}, so it is ignored.`,
    } as const
    issues.push(handler ? ignored : createBrokenIssue(fieldPath, `must be ${expected}`))
  }
  const incompatibility = handler && getIncompatibility(event, handler)
  if (!incompatibility) return handler
  const message = `${formatHookKey(path)} never runs: ${incompatibility}.`
  return void issues.push({ kind: 'ignored', path, message, weakensGuard: isGuardEvent(event) })
}

function getIncompatibility(event: HookEventName, handler: Handler): string | undefined {
  const { judged, local } = HOOK_EVENTS[event]
  const { type } = handler
  if (handler.if && !isToolEvent(event)) return `"if" applies only to tool events, not to ${event}`
  const isUnsupported = type === 'http' ? local : (type === 'prompt' || type === 'agent') && !judged
  return isUnsupported ? `${event} does not support ${type} handlers` : undefined
}

function createUnknownEventIssue(name: string): HookIssue {
  const intended = Object.keys(HOOK_EVENTS).find(
    (event) => event.toLowerCase() === name.replace(/[_-]/g, '').toLowerCase(),
  )
  const message = `Unknown hook event "${name}": its hooks never run.`
  return { kind: intended ? 'broken' : 'unsupported', path: [name], message, fix: intended && `Write "${intended}".` }
}

function createBrokenIssue(path: JsonPath, issue: string): HookIssue {
  const [event = 'PreToolUse'] = path
  const weakensGuard = typeof event === 'string' && isHookEvent(event) && isGuardEvent(event)
  return { kind: 'broken', path, message: `${formatHookKey(path)} ${issue}, so that entry does not run.`, weakensGuard }
}
