import { runInNewContext } from 'node:vm'
import { stateFor, UserError } from '@reins/base'
import { formatHookKey } from '@reins/compat/hooks'
import { isRecord } from '@reins/compat/json'
import type { Project } from '@reins/config'
import { type Hook, reportHookProblem } from './hooks.ts'

const MATCH_TIMEOUT_MS = 1000

/** Matches a repeated group, or many quantifiers or groups. Without these, an expression is fast on any name. */
const MAY_BACKTRACK = /\)[*+{]|^(?:[^*+?{(]*[*+?{(]){4}/

/** Match results by subject; undefined if the match timed out. */
const getMatchCache = stateFor((_matcher: Hook['matches']) => new Map<string, boolean | undefined>())

/**
 * Whether the hook's matcher matches `subject`. On timeout it throws for PreToolUse, denying the call, and is false
 * otherwise.
 */
export function matchesHookSubject(project: Project, hook: Hook, subject: string): boolean {
  const { matcher, matches, event, source, path } = hook
  if (!MAY_BACKTRACK.test(matcher)) return matches(subject)
  const cache = getMatchCache(matches)
  if (!cache.has(subject))
    cache.set(
      subject,
      testWithTimeout(() => matches(subject)),
    )
  const isMatch = cache.get(subject)
  if (isMatch !== undefined) return isMatch
  const matcherPath = [...path.slice(0, -2), 'matcher']
  const message = `${formatHookKey(matcherPath)} takes over ${MATCH_TIMEOUT_MS / 1000} s on "${subject}".`
  const fix = 'Rewrite it without nested quantifiers.'
  reportHookProblem(project, source, { kind: 'broken', path: matcherPath, message, fix })
  if (event === 'PreToolUse') throw new UserError('slow-matcher', `${source.file}: ${message} ${fix}`)
  return false
}

/** Only a `vm` timeout can interrupt a regular expression. */
function testWithTimeout(test: () => boolean): boolean | undefined {
  try {
    return runInNewContext('test()', { test }, { timeout: MATCH_TIMEOUT_MS }) === true
  } catch (error) {
    // The error comes from the `vm` context, so `instanceof Error` is false.
    if (isRecord(error) && error['code'] === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return undefined
    throw error
  }
}
