import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import * as hooks from '../../src/hooks/index.ts'
import { findCommandScript, quotePlaceholders } from '../../src/hooks/shell/index.ts'

const PIECES = [
  '$',
  '${',
  '}',
  '$A',
  '${A}',
  '${__proto__}',
  '(',
  ')',
  '[',
  '*',
  '|',
  '\\',
  '"',
  "'",
  '`',
  ' ',
  '\n',
  '/',
]
const text = fc.array(fc.constantFrom(...PIECES, 'Bash', 'sh -c ', 'http://a', '$ARGUMENTS')).map((all) => all.join(''))
const event = fc.constantFrom(...Object.keys(hooks.HOOK_EVENTS))
const createLooseRecord = (fields) =>
  fc.record(
    Object.fromEntries(
      Object.entries(fields).map(([key, value]) => [key, fc.oneof({ arbitrary: value, weight: 5 }, fc.jsonValue())]),
    ),
    { requiredKeys: [] },
  )

test('parses any config without throwing, and reports an issue for each dropped hook', async () => {
  const type = fc.constantFrom('command', 'http', 'prompt', 'agent', 'mcp_tool', 'callback', 'toString')
  const handler = createLooseRecord({ type, command: text, args: fc.array(text), url: text, prompt: text, if: text })
  const property = fc.property(
    event,
    createLooseRecord({ matcher: text, hooks: fc.array(handler) }),
    text,
    (name, group, subject) => {
      const parsed = hooks.parseHooks(hooks.filterEnabledCodexHooks('file', { [name]: [group] }, []))
      for (const hook of parsed.hooks) {
        expect(hook.matches(subject)).toBeTypeOf('boolean')
        expect(hooks.describeHandler(hook.handler)).not.toBe('')
        for (const { message } of hooks.lintHook(hook)) expect(message).toMatch(/\.$/)
      }
      const direct = hooks.parseHooks({ [name]: [group] })
      expect(direct.hooks.length + direct.issues.length > 0 || group.hooks.length === 0).toBe(true)
    },
  )
  await fc.assert(property, getFuzzOptions(300))
})

test('never allows a call if the hook exits 2 or its output is invalid', async () => {
  const hookSpecificOutput = createLooseRecord({
    hookEventName: fc.constant('PreToolUse'),
    permissionDecision: fc.constantFrom('allow', 'deny', 'ask', 'defer'),
    additionalContext: text,
    updatedInput: fc.object(),
  })
  const json = createLooseRecord({ hookSpecificOutput, decision: fc.constantFrom('block', 'approve'), reason: text })
  const before = fc.oneof(fc.constant(''), text)
  const property = fc.property(event, before, json, fc.constantFrom(0, 1, 2), (other, noise, value, exitCode) => {
    const answer = { exitCode, stdout: noise + JSON.stringify(value), stderr: '' }
    const { permission, failure } = hooks.parseHookOutput('PreToolUse', answer)
    expect(permission?.decision === 'allow' && (exitCode === 2 || failure !== undefined)).toBe(false)
    expect(hooks.parseHookOutput(other, answer)).toBeTypeOf('object')
    expect(hooks.parseJudgeResult(other, { type: 'prompt' }, answer.stdout).permission).toBeUndefined()
  })
  await fc.assert(property, getFuzzOptions(300))
})

test('expands any template without throwing, and inserts values as literal text', async () => {
  const property = fc.property(text, text, (template, value) => {
    expect(hooks.fillPlaceholders('${A}', { A: value })).toBe(value)
    expect(hooks.fillPlaceholders(template, {})).toBe(template)
    expect(hooks.fillHeader(template, ['A'], { A: value })).not.toMatch(/[\r\n]/)
    expect(hooks.fillToolInput({ a: template }, { A: value }).a).toBeTypeOf('string')
    expect(hooks.buildJudgePrompt(template, value)).toContain(value)
    expect(hooks.isUrlAllowed('https://other.example/', [`http://a/${template}`])).toBe(false)
    expect(quotePlaceholders(template, ['A']).length).toBeGreaterThanOrEqual(template.length)
    expect(findCommandScript(template)?.path).not.toBe('')
  })
  await fc.assert(property, getFuzzOptions(300))
})

test('finds a denial after a long JSON log and beside a deeply nested value', () => {
  const refusal = '"decision":"block"'
  const deep = `${'['.repeat(100_000)}${']'.repeat(100_000)}`
  for (const stdout of [`${'{"level":30}\n'.repeat(100)}{${refusal}}`, `{${refusal},"reason":${deep}}`])
    expect(hooks.parseHookOutput('PreToolUse', { exitCode: 0, stdout, stderr: '' }).block).toBe('')
})

test("accepts the handler type ' Command '", () => {
  const parsed = hooks.parseHooks({ PreToolUse: [{ hooks: [{ type: ' Command ', command: 'guard' }] }] })
  expect(parsed.hooks.map(({ handler }) => handler)).toEqual([{ type: 'command', command: 'guard' }])
})

test('matches an allowed URL with many wildcards without backtracking', () => {
  expect(hooks.isUrlAllowed(`http://a/${'a'.repeat(100)}`, [`http://a/${'*a'.repeat(40)}b`])).toBe(false)
})
