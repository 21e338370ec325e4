import { findToolIgnoringCase, parsePermissionRule } from '../rules/index.ts'
import { formatHookKey, type HookIssue, isGuardEvent, type ParsedHook } from './config.ts'
import { HOOK_EVENTS, isToolEvent } from './events.ts'
import { parseMatcherNames } from './matcher.ts'

/** Environment variables that authors often assume exist. A hook's input is the JSON on its stdin. */
const GUESSED_VARIABLE = /\$\{?(CLAUDE_(?:TOOL_\w+|FILE_PATHS?|NOTIFICATION|MODEL|(?:USER_)?PROMPT|HOOK_\w+|EVENT_\w+))/

/** Returns the issues of a hook that is valid but will not behave as its author intended. */
export function lintHook(hook: ParsedHook): HookIssue[] {
  const { event, handler, path } = hook
  const issues = lintMatcher(hook)
  const addIssue = (issue: string, fix: string, weakensGuard = false): number =>
    issues.push({ kind: 'ignored', path, message: `${formatHookKey(path)} ${issue}.`, fix, weakensGuard })
  const issue = handler.if && validateIfRule(handler.if)
  if (issue)
    addIssue(`has an "if" that ${issue}`, 'It takes one permission rule, such as "Bash(git *)".', isGuardEvent(event))
  if (handler.type !== 'command') return issues
  const { command, args } = handler
  const [, guessed] = GUESSED_VARIABLE.exec(command) ?? []
  if (guessed && !command.includes(`${guessed}=`)) {
    addIssue(
      `uses $${guessed}, which is never set`,
      'Read the JSON on stdin, such as with `jq -r .tool_input.file_path`.',
      isGuardEvent(event),
    )
  }
  if (args && /\s/.test(command) && !command.includes('/')) {
    addIssue(
      'has "args", so its "command" must be only the executable',
      'Move the other words to "args".',
      isGuardEvent(event),
    )
  }
  if (event === 'PreToolUse' && (handler.async || handler.asyncRewake)) {
    addIssue('runs in the background, so it cannot deny a call', 'Remove "async" if it is a guard.')
  }
  return issues
}

function validateIfRule(rule: string): string | undefined {
  return /\)\s*(?:\|\|?|&&|,)\s*[A-Z]\w*\(/.test(rule) ? 'joins several rules' : parsePermissionRule(rule, 'deny').issue
}

function lintMatcher({ event, matcher, path: handlerPath }: ParsedHook): HookIssue[] {
  const path = [...handlerPath.slice(0, -2), 'matcher']
  const createIssues = (issue: string, fix: string, weakensGuard: boolean): HookIssue[] => [
    { kind: 'ignored', path, message: `The ${event} matcher "${matcher}" ${issue}.`, fix, weakensGuard },
  ]
  if (matcher === '' || matcher === '*') return []
  if (HOOK_EVENTS[event].subject === undefined) return createIssues('is not used', 'This event has no matchers.', false)
  if (!isToolEvent(event)) return []
  const [, tool] = /^([A-Z][a-z]\w+)\([^|]*[\s:*/.][^|]*\)$/.exec(matcher) ?? []
  if (tool) {
    const fix = `Use the matcher "${tool}", and put "if": ${JSON.stringify(matcher)} in the handler.`
    return createIssues('is tested against tool names, so it never fires', fix, isGuardEvent(event))
  }
  const names = parseMatcherNames(event, matcher) ?? []
  const intended = names.map(findToolIgnoringCase).find((name) => name && !names.includes(name))
  if (intended)
    return createIssues(
      `does not fire for ${intended}, since matchers are case-sensitive`,
      `Write "${intended}".`,
      isGuardEvent(event),
    )
  const server = names.find((name) => /^mcp__(?!.+__.)/.test(name))
  return server
    ? createIssues('names a server but no tool', `Write "${server.replace(/__$/, '')}__.*".`, isGuardEvent(event))
    : []
}
