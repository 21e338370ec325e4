import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { createTestEnvironment, mockBashCall, mockText, MODELS, runScriptedTurn, waitUntil } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { expect, test } from 'vitest'
import {
  ALLOW_TOOLS_ARGS,
  blockWithReason,
  createHookGroup,
  matchAll,
  printHookSpecificOutput,
  printPermissionDecision,
  readRecordedPayloads,
  recordPayload,
  runIfPayloadContains,
  SETTINGS_FILE,
  withHooks,
} from './support.ts'

test('a failed or timed-out hook is reported and does not block, but a deny applies with any exit code', async () => {
  const slow = { command: runIfPayloadContains('slow', 'sleep 60; exit 2'), timeout: 0.3 }
  const denies = runIfPayloadContains(
    'denied',
    `${printPermissionDecision('deny', { permissionDecisionReason: 'WHY' })}; exit 1`,
  )
  const overruled = runIfPayloadContains('overruled', `${printPermissionDecision('allow')}; exit 2`)
  const missing = { command: 'no-such-program', args: [] }
  using testEnv = await createTestEnvironment(
    withHooks({ PreToolUse: matchAll(slow, './missing.sh', missing, denies, overruled) }),
  )
  const names = ['slow', 'denied', 'overruled']
  const { last, stderr } = await testEnv.runPrompt(
    names.map((name) => mockBashCall(`touch ${name}`)),
    { args: ALLOW_TOOLS_ARGS },
  )
  expect(names.filter((name) => testEnv.exists(name))).toEqual(['slow'])
  expect(last.results[1].text).toContain('WHY')
  for (const report of ['timed out after 0.3 s', 'exit code 127', '`no-such-program` failed'])
    expect(stderr).toContain(report)
})

test('a hook runs in bash at its project root after cd, in a directory with a space', async () => {
  const script = `#!/bin/sh\n${recordPayload()}\necho "$1" >> "$HOME/args"\n`
  const hooks = {
    PreToolUse: matchAll(
      { if: 'Bash(touch *)', command: '[[ -d sub ]] && scripts/g.sh relative' },
      { if: 'Bash(touch *)', command: '${CLAUDE_PROJECT_DIR}/scripts/g.sh unquoted' },
      { if: 'Bash(touch *)', command: '${CLAUDE_PROJECT_DIR}/scripts/g.sh', args: ['$HOME; *'] },
    ),
  }
  using testEnv = await createTestEnvironment({
    [`my app/${SETTINGS_FILE}`]: { hooks },
    'my app/scripts/g.sh': script,
    'my app/sub/keep': '',
  })
  await testEnv.runPrompt([mockBashCall('cd sub'), mockBashCall('true && touch a')], {
    args: ALLOW_TOOLS_ARGS,
    cwd: 'my app',
  })
  expect(testEnv.read('~/args').trim().split('\n').toSorted()).toEqual(['$HOME; *', 'relative', 'unquoted'])
  expect(readRecordedPayloads(testEnv).map(({ cwd }) => cwd)).toEqual(Array(3).fill(testEnv.resolvePath('my app/sub')))
})

test('async hooks deliver output later, asyncRewake wakes the model, and remaining hooks are terminated on exit', async () => {
  const afterGo = (command) => `until [ -e "$HOME/go" ]; do sleep 0.05; done; ${command}`
  using testEnv = await createTestEnvironment(
    withHooks({
      UserPromptSubmit: matchAll(
        {
          async: true,
          command: afterGo(printHookSpecificOutput('UserPromptSubmit', { additionalContext: 'LATE-NOTE' })),
        },
        { asyncRewake: true, command: afterGo(blockWithReason('TESTS-RED')) },
        { async: true, command: 'echo $$ > "$HOME/pid"; exec sleep 600' },
      ),
    }),
  )
  await runScriptedTurn(testEnv, ALLOW_TOOLS_ARGS, async ({ firstRequest, sendReply }) => {
    expect(firstRequest.text).not.toMatch(/LATE-NOTE|TESTS-RED/)
    testEnv.write({ '~/go': '' })
    const hasBoth = ({ text }) => text.includes('LATE-NOTE') && text.includes('TESTS-RED')
    await waitUntil(async () => hasBoth(await sendReply(mockBashCall('true'))) && testEnv.exists('~/pid'), 'both notes')
  })
  expect(() => process.kill(Number(testEnv.read('~/pid')), 0)).toThrow(matchErrorCode('ESRCH'))
})

test('an http hook decides by its response body, follows no redirect, and obeys the allowlists', async () => {
  const posts = []
  const deny = { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny' } }
  const server = createServer(async (request, response) => {
    const { tool_input } = await json(request)
    posts.push([request.url, request.headers['x-values']])
    response
      .writeHead(tool_input.command.includes('denied') ? 200 : 307, { location: '/other' })
      .end(JSON.stringify(deny))
  })
  await using _server = server
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const base = `http://127.0.0.1:${server.address().port}`
  const http = (path) => ({
    type: 'http',
    url: base + path,
    headers: { 'x-values': '[$A][$B][$C]' },
    allowedEnvVars: ['A', 'B'],
  })
  const limits = {
    allowedHttpHookUrls: [`${base}/ok*`],
    httpHookAllowedEnvVars: ['A', 'C'],
    env: { A: 'a', B: 'b', C: 'c' },
  }
  using testEnv = await createTestEnvironment(withHooks({ PreToolUse: matchAll(http('/ok'), http('/other')) }, limits))
  const { stderr } = await testEnv.runPrompt([mockBashCall('touch denied'), mockBashCall('touch fine')], {
    args: ALLOW_TOOLS_ARGS,
  })
  expect([testEnv.exists('denied'), testEnv.exists('fine')]).toEqual([false, true])
  expect(posts).toEqual(Array(2).fill(['/ok', '[a][][]']))
  expect(stderr).toMatch(/allowedHttpHookUrls[^]*status 307/)
})

test('a prompt hook queries the haiku model, and "ok": false denies the call', async () => {
  const hook = { type: 'prompt', prompt: 'JUDGE $ARGUMENTS', continueOnBlock: true }
  using testEnv = await createTestEnvironment(withHooks({ PreToolUse: [createHookGroup('Bash', hook)] }))
  const main = testEnv.model.addScript('PROMPT', [mockBashCall('touch made')])
  const hookRequests = testEnv.model.addScript('JUDGE', [mockText('{"ok": false, "reason": "TOO-RISKY"}')], {
    toolless: true,
  })
  await testEnv.run(['-p', 'PROMPT', ...ALLOW_TOOLS_ARGS])
  expect(hookRequests).toMatchObject([{ model: MODELS.haiku, text: expect.stringContaining('touch made') }])
  expect([testEnv.exists('made'), main[1].lastResult.text]).toEqual([false, expect.stringContaining('TOO-RISKY')])
})

test('a hook that exceeds the retained output size still blocks', async () => {
  using testEnv = await createTestEnvironment(
    withHooks({ PreToolUse: matchAll('yes log | head -c 9000000 >&2; exit 2') }),
  )
  const { last } = await testEnv.runPrompt([mockBashCall('touch ran')], { args: ALLOW_TOOLS_ARGS })
  expect([testEnv.exists('ran'), last.lastResult.text.length < 3000]).toEqual([false, true])
})
