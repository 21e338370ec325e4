import { describe, expect, test } from 'vitest'
import { compileMatcher, filterEnabledCodexHooks, lintHook, parseCodexFile, parseHooks } from '../../src/hooks/index.ts'

const validGroup = { matcher: 'Bash', hooks: [{ type: 'command', command: 'good' }] }
const createGroup = (handler) => ({ hooks: [handler] })

describe('matchers', () => {
  test.each([
    ['PreToolUse', '', 'Bash', true],
    ['PreToolUse', '*', 'Bash', true],
    ['PreToolUse', 'Edit|Write', 'Write', true],
    ['PreToolUse', 'Edit, Write', 'Write', true],
    ['PreToolUse', 'Edit|MultiEdit', 'NotebookEdit', false],
    ['PreToolUse', 'Edit.*', 'NotebookEdit', true],
    ['PreToolUse', 'bash', 'Bash', false],
    ['PreToolUse', 'mcp__db', 'mcp__db__query', false],
    ['PreToolUse', 'mcp__db__.*', 'mcp__db__query', true],
    ['PreToolUse', 'Task', 'Agent', true],
    ['PreToolUse', '^apply_patch$', 'Edit', true],
    ['PreToolUse', 'pat.', 'Edit', false],
    ['SubagentStop', 'code-reviewer', 'senior-code-reviewer', false],
    ['Stop', 'anything', '', true],
    ['FileChanged', '.envrc|.env', '/p/.env', true],
    ['FileChanged', 'Makefile', '/p/old_Makefile', false],
    ['FileChanged', 'config/c++.ini', '/p/config/c++.ini', true],
  ])('%s %j on %j: %s', (event, matcher, subject, expected) => {
    expect(compileMatcher(event, matcher)(subject)).toBe(expected)
  })
})

describe('reports an invalid entry and keeps the others', () => {
  test.each([
    [{ ...validGroup, matcher: {} }, '"hooks.PreToolUse.0.matcher" must be a string'],
    [{ ...validGroup, matcher: 'Bash(' }, 'is not a valid regular expression'],
    ['echo', 'must be an object'],
    [{ type: 'command', command: 'flat' }, '"hooks.PreToolUse.0.hooks" must be a list'],
    [createGroup({ type: 'shell', command: 'x' }), '0.type" must be command'],
    [createGroup({ type: 'command', command: ' ' }), '0.command" must be a string'],
    [createGroup({ type: 'command', command: 'x'.repeat(70_000) }), 'at most 65536 bytes'],
    [createGroup({ type: 'command', command: 'rm', args: 'x' }), '0.args" must be a list'],
    [createGroup({ type: 'http', url: 'file:///x' }), 'must be an http or https URL'],
    [createGroup({ type: 'callback', run: 'code' }), 'must be a function'],
  ])('%#', (group, message) => {
    const { hooks, issues } = parseHooks({ PreToolUse: [group, validGroup] })
    expect(hooks.map(({ handler }) => handler.command)).toEqual(['good'])
    expect(issues).toMatchObject([{ message: expect.stringContaining(message), weakensGuard: true }])
  })
})

test('keeps a hook that has an invalid option, a list matcher or an unknown key', () => {
  const group = { id: 'x', matcher: ['Edit', 'Write'], hooks: [{ command: 'guard', timeout: 'soon', note: 1 }] }
  const { hooks, issues } = parseHooks({ PreToolUse: [group] })
  expect(hooks).toMatchObject([{ matcher: 'Edit|Write' }])
  expect(hooks[0].handler).toEqual({ type: 'command', command: 'guard' })
  expect(issues.map(({ kind }) => kind)).toEqual(['repaired', 'broken'])
})

test.each([
  [{ preToolUse: [validGroup] }, { kind: 'broken', fix: 'Write "PreToolUse".' }],
  [{ SomeFutureEvent: [validGroup] }, { kind: 'unsupported' }],
  [{ Stop: [createGroup({ command: 'x', if: 'Bash' })] }, { kind: 'ignored' }],
  [{ SessionStart: [createGroup({ type: 'prompt', prompt: 'x' })] }, { kind: 'ignored' }],
  [[validGroup], { kind: 'broken' }],
])('reports a hook that can never run: %j', (raw, issue) => {
  expect(parseHooks(raw)).toMatchObject({ hooks: [], issues: [issue] })
})

test.each([
  ['Bash(make:*)', { command: 'x' }, '"if": "Bash(make:*)"'],
  ['', { command: 'x', if: 'Bash(git *) || Bash(gh *)' }, 'one permission rule'],
  ['', { command: 'x', if: 'Bash(git *' }, 'one permission rule'],
  ['mcp__db', { command: 'x' }, 'mcp__db__.*'],
  ['Edit', { command: 'fmt "$CLAUDE_TOOL_FILE_PATH"' }, 'JSON on stdin'],
  ['Edit', { command: 'node a.js', args: [] }, 'Move the other words'],
  ['Notebook(Edit|Read)', { command: '"$CLAUDE_PROJECT_DIR"/x' }, undefined],
])('lints matcher %s with handler %j', (matcher, handler, fix) => {
  const [hook] = parseHooks({ PostToolUse: [{ matcher, hooks: [handler] }] }).hooks
  expect(lintHook(hook).map((issue) => issue.fix.includes(fix))).toEqual(fix ? [true] : [])
})

test("loads the enabled command hooks from Codex's config.toml", () => {
  const formatHandler = (command) =>
    `[[hooks.PreToolUse.hooks]]\ntype = "command"\ncommand = "${command}"\ntimeoutSec = 5\n`
  const state = '[hooks.state."/c/config.toml:pre_tool_use:0:0"]\nenabled = false\n'
  const file = parseCodexFile(
    '/c/config.toml',
    `[[hooks.PreToolUse]]\n${formatHandler('off')}${formatHandler('on')}${state}`,
  )
  const { hooks, issues } = parseHooks(filterEnabledCodexHooks('/c/config.toml', file.hooks, file.disabledHooks))
  expect([hooks.map((hook) => hook.handler), issues]).toEqual([[{ type: 'command', command: 'on', timeout: 5 }], []])
})
