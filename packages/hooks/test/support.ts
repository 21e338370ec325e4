export const SETTINGS_FILE = '.claude/settings.json'
export const ALLOW_TOOLS_ARGS = ['--allowedTools', 'Bash,Write,Edit']

/** Creates one matcher group. A string handler is a shell command. */
export const createHookGroup = (matcher, ...handlers) => ({
  matcher,
  hooks: handlers.map((handler) => ({
    type: 'command',
    ...(typeof handler === 'string' ? { command: handler } : handler),
  })),
})
export const matchAll = (...handlers) => [createHookGroup(undefined, ...handlers)]
export const withHooks = (hooks, rest = {}) => ({ [SETTINGS_FILE]: { hooks, ...rest } })

/** Returns a command that appends the hook's payload to a log, for `readRecordedPayloads`. */
export const recordPayload = (name = 'events') => `printf '%s\\n' "$(cat)" >> "$HOME/${name}.log"`
export const readRecordedPayloads = (testEnv, name = 'events') =>
  testEnv.exists(`~/${name}.log`) ? parseJsonLines(testEnv.read(`~/${name}.log`)) : []
export const parseJsonLines = (text) =>
  text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))

export const printJson = (json) => `printf '%s' '${JSON.stringify(json)}'`
export const printHookSpecificOutput = (hookEventName, fields) =>
  printJson({ hookSpecificOutput: { hookEventName, ...fields } })
export const printPermissionDecision = (permissionDecision, fields = {}) =>
  printHookSpecificOutput('PreToolUse', { permissionDecision, ...fields })
export const blockWithReason = (reason) => `echo ${reason} >&2; exit 2`
export const runIfPayloadContains = (word, command) => `if grep -q ${word}; then ${command}; fi`
export const runOnlyOnce = (command) => `if mkdir "$HOME/once" 2>/dev/null; then ${command}; fi`
