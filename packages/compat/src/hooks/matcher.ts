import { HOOK_EVENTS, type HookEventName, isToolEvent } from './events.ts'

export type Matcher = (subject: string) => boolean

/** Each tool's legacy and Codex names. A hook written for an alias still matches the tool. */
const TOOL_ALIASES = new Map([
  ['Agent', ['Task', 'spawn_agent']],
  ['Edit', ['apply_patch']],
  ['Write', ['apply_patch']],
])

const matchesAll = (event: HookEventName, matcher: string): boolean =>
  matcher === '' || matcher === '*' || HOOK_EVENTS[event].subject === undefined

/** Returns the names in `matcher` if it is a plain list. Any other matcher is a regular expression. */
export function parseMatcherNames(event: HookEventName, matcher: string): string[] | undefined {
  const plain = event === 'FileChanged' || event === 'StopFailure' ? /^[\w|]+$/ : /^[\w\s,|-]+$/
  return plain.test(matcher) ? matcher.split(/[|,]/).map((name) => name.trim()) : undefined
}

/** Throws a `SyntaxError` for an invalid regular expression. */
export function compileMatcher(event: HookEventName, matcher: string): Matcher {
  if (matchesAll(event, matcher)) return () => true
  if (event === 'FileChanged') return compileFileMatcher(matcher)
  const names = parseMatcherNames(event, matcher)
  const pattern = names ? undefined : new RegExp(matcher)
  const matches: Matcher = (subject) => names?.includes(subject) ?? pattern?.test(subject) === true
  if (!isToolEvent(event)) return matches
  // A pattern such as `ask.?` targets other tools, so it must match an alias in full.
  const matchesFully: Matcher = (name) => names?.includes(name) ?? pattern?.exec(name)?.[0] === name
  return (tool) => matches(tool) || (TOOL_ALIASES.get(tool) ?? []).some(matchesFully)
}

/** Returns the files that a FileChanged `matcher` watches, relative to the working directory. */
export function parseMatcherFiles(matcher: string): string[] {
  return matcher
    .split('|')
    .map((name) => name.trim())
    .filter((name) => name !== '' && name !== '*')
}

/** The subject is an absolute path. A watched name always matches, even if it is not a valid regular expression. */
function compileFileMatcher(matcher: string): Matcher {
  const files = parseMatcherFiles(matcher).map((name) => `/${name.replace(/^\.?\//, '')}`)
  const pattern = parseMatcherNames('FileChanged', matcher) ? undefined : tryCompileRegExp(matcher)
  return (path) =>
    files.some((file) => path.endsWith(file)) || pattern?.test(path.slice(path.lastIndexOf('/') + 1)) === true
}

function tryCompileRegExp(source: string): RegExp | undefined {
  try {
    return new RegExp(source)
  } catch {
    return undefined
  }
}
