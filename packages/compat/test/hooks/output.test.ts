import { expect, test } from 'vitest'
import {
  buildJudgePrompt,
  parseHookOutput,
  parseJudgeReply,
  parseJudgeResult,
  pickStrictest,
} from '../../src/hooks/index.ts'

const createSpecificOutput = (hookEventName, fields) => ({ hookSpecificOutput: { hookEventName, ...fields } })
const createDecisionOutput = (permissionDecision, fields) =>
  createSpecificOutput('PreToolUse', { permissionDecision, ...fields })
const ANY_FAILURE = expect.any(String)

test.each([
  ['PreToolUse', 0, '', {}],
  ['PreToolUse', 2, '', { block: 'ERR' }],
  ['PreToolUse', 1, '', { failure: 'exit code 1: ERR' }],
  ['PreToolUse', 0, '{"decision": ', { failure: 'its output is not valid JSON', printed: '{"decision":' }],
  ['PreToolUse', 0, createDecisionOutput('allow'), { permission: { decision: 'allow' } }],
  [
    'PreToolUse',
    0,
    `Now using node\n${JSON.stringify(createDecisionOutput('deny'), null, 2)}`,
    { block: '', failure: ANY_FAILURE },
  ],
  [
    'PreToolUse',
    0,
    `${JSON.stringify(createDecisionOutput('ask'))}\r\ndone`,
    { permission: { decision: 'ask' }, failure: ANY_FAILURE },
  ],
  ['PreToolUse', 0, 'note\n{"decision": "approve"}', { printed: 'note\n{"decision": "approve"}' }],
  ['Stop', 0, '{}\n{"decision": "block", "reason": "WHY"}', { block: 'WHY', failure: ANY_FAILURE }],
  ['PreToolUse', 2, createDecisionOutput('allow'), { block: 'ERR' }],
  ['PreToolUse', 1, createDecisionOutput('deny', { permissionDecisionReason: 'WHY' }), { block: 'WHY' }],
  ['PreToolUse', undefined, createDecisionOutput('deny'), { block: '' }],
  ['PreToolUse', 2, createDecisionOutput('deny', { permissionDecisionReason: 'WHY' }), { block: 'WHY' }],
  ['PreToolUse', 0, { decision: 'approve' }, { permission: { decision: 'allow' } }],
  ['PreToolUse', 0, { decision: 'block', reason: 'WHY', ...createDecisionOutput('allow') }, { block: 'WHY' }],
  [
    'PreToolUse',
    0,
    createSpecificOutput(undefined, { permissionDecision: 'deny' }),
    { block: '', failure: ANY_FAILURE },
  ],
  ['PreToolUse', 0, createSpecificOutput('Stop', { permissionDecision: 'allow' }), { failure: ANY_FAILURE }],
  ['PreToolUse', 0, createDecisionOutput('allow', { updatedInput: 'ls' }), { failure: ANY_FAILURE }],
  [
    'PreToolUse',
    0,
    createDecisionOutput('defer', { updatedInput: {}, additionalContext: 'X' }),
    { permission: { decision: 'defer' } },
  ],
  ['PreModelSwitch', 0, createSpecificOutput('PreModelSwitch', { permissionDecision: 'deny' }), { block: '' }],
  ['PermissionRequest', 2, '', {}],
  ['SessionStart', 0, '\uFEFFnote\n', { printed: 'note', context: 'note' }],
  ['SessionStart', 0, '[1]', { printed: '[1]', context: '[1]' }],
  ['SessionStart', 2, 'note', { failure: 'exit code 2: ERR' }],
  ['Setup', 0, 'note', { printed: 'note' }],
  ['Stop', 0, createSpecificOutput('Stop', { additionalContext: 'MORE' }), { block: 'MORE' }],
  ['Stop', 0, { continue: false, stopReason: 'WHY', systemMessage: 'HI' }, { stop: 'WHY', message: 'HI' }],
  ['TaskCreated', 0, { continue: false }, {}],
  ['SessionEnd', 0, { decision: 'block' }, {}],
  ['WorktreeCreate', 1, '/path', { block: 'ERR' }],
  ['Notification', 0, { terminalSequence: '\x1b]9;hi\x07\x07' }, { terminalSequence: '\x1b]9;hi\x07\x07' }],
  ['Notification', 0, { terminalSequence: '\x1b]52;c;aGk=\x07' }, {}],
  ['Notification', 0, { terminalSequence: '\x1b]9;\x1b[2J\x07' }, {}],
])('%s, exit %s, %j', (event, exitCode, output, expected) => {
  const stdout = typeof output === 'string' ? output : JSON.stringify(output)
  expect({ ...parseHookOutput(event, { exitCode, stdout, stderr: 'ERR\n' }), specific: undefined }).toEqual(expected)
})

test.each([
  ['deny', true],
  ['allow', false],
])('keeps an invalid PermissionRequest output with behavior %s: %s', (behavior, isKept) => {
  const stdout = JSON.stringify(createSpecificOutput(undefined, { decision: { behavior } }))
  expect(parseHookOutput('PermissionRequest', { exitCode: 0, stdout, stderr: '' }).specific !== undefined).toBe(isKept)
})

test('the strictest permission wins', () => {
  expect(pickStrictest(['allow', 'defer', 'ask'].map((decision) => ({ decision })))).toEqual({ decision: 'defer' })
})

test.each([
  ['Stop', {}, '```json\n{"ok": true}\n```', {}],
  ['Stop', {}, '{"ok": false, "reason": "WHY"}', { block: 'WHY' }],
  ['Stop', {}, '{"decision": "block", "reason": "WHY"}', { block: 'WHY' }],
  ['Stop', {}, '{"ok": false, "reason": "WHY", "impossible": true}', { message: 'WHY' }],
  ['Stop', {}, 'Looks fine.', { failure: ANY_FAILURE }],
  ['PreToolUse', {}, '{"ok": false, "reason": "WHY"}', { block: 'WHY', stop: 'WHY' }],
  ['PreToolUse', { continueOnBlock: true }, '{"ok": false, "reason": "WHY"}', { block: 'WHY' }],
  ['PreToolUse', { type: 'agent' }, '{"ok": false, "reason": "WHY"}', { block: 'WHY' }],
  ['PermissionRequest', {}, '{"ok": false}', {}],
])('parses the judge result for %s with options %j and reply %j', (event, options, text, expected) => {
  expect(parseJudgeResult(event, { type: 'prompt', ...options }, text)).toEqual(expected)
})

test.each([
  ['after prose with braces', 'The input {"command": "rm x"} deletes a file.\n{"ok": false, "reason": "WHY"}'],
  ['before prose with braces', '{"ok": false, "reason": "WHY"}\nUse ${name} instead.'],
  ['after an unpaired brace and quote', 'It has { and 5" in it: {"ok": false, "reason": "WHY"}'],
  ['before a quoted approval', '{"ok": false, "reason": "WHY"}\nThe file says:\n{"ok": true}'],
  ['nested in another object', '{"verdict": {"ok": false, "reason": "WHY"}}'],
  ['truncated at the output limit', '{"ok": false, "reason": "WHY'],
  ['written with curly quotes', '{“ok”: false, “reason”: “WHY”}'],
  ['written as a Python literal', "{'ok': False, 'reason': 'WHY'}"],
])('a model refusal blocks when %s', (_name, reply) => {
  expect(parseJudgeResult('Stop', { type: 'prompt' }, reply)).toEqual({ block: 'WHY' })
})

test.each([
  ['I would answer {"ok": true} if the tests had passed.', undefined],
  ['{"input": {"ok": true}', undefined],
  ['{"ok": true, "reason": "cut', undefined],
  ['The call {"command": "ls"} is safe.\n{"ok": true}', true],
  ['{"ok": true, "reason": "it returns { ok: false } as asked"}', true],
])('parses the approval in %j as %s', (reply, expected) => {
  expect(parseJudgeReply(reply)?.ok).toBe(expected)
})

test("inserts the event's JSON into a prompt as literal text", () => {
  expect(buildJudgePrompt('\\$1 for $ARGUMENTS', '"$& $ARGUMENTS"')).toBe('$1 for "$& $ARGUMENTS"')
  expect(buildJudgePrompt('Check.', '{}')).toBe('Check.\n\n{}')
})
