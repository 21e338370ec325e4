import { addHooks, syncTranscript } from '@reins/runtime'
import { createTestEnvironment, mockBashCall, mockText, waitUntil } from '@reins/testkit'
import { openInProcess, stubPluginComponents } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import {
  blockWithReason,
  createHookGroup,
  matchAll,
  printHookSpecificOutput,
  readRecordedPayloads,
  recordPayload,
  runOnlyOnce,
  withHooks,
} from './support.ts'

const openConversation = (testEnv, prepare) => openInProcess(testEnv, { allowedTools: ['Bash'], prepare })

test("a subagent fires its own events, and an agent's hooks apply to it alone", async () => {
  const start = [
    createHookGroup(
      'scout',
      recordPayload(),
      printHookSpecificOutput('SubagentStart', { additionalContext: 'SCOUT-NOTE' }),
    ),
  ]
  using testEnv = await createTestEnvironment(
    withHooks({ SubagentStart: start, UserPromptSubmit: matchAll(recordPayload()) }),
  )
  const main = await openConversation(testEnv)
  addHooks(main, {
    scope: 'skill',
    file: 'SKILL.md',
    hooks: { PreToolUse: matchAll({ once: true, command: recordPayload() }) },
  })
  const scout = await main.ctx.conversations.open({
    project: main.project,
    parent: main,
    prepare(child) {
      child.agentType = 'scout'
      addHooks(child, {
        scope: 'agent',
        file: 'scout.md',
        hooks: { Stop: matchAll(recordPayload(), runOnlyOnce(blockWithReason('AGAIN'))) },
      })
    },
  })
  const requests = testEnv.model.addScript('SUBTASK', [
    mockBashCall('true'),
    mockBashCall('true'),
    mockText('draft'),
    mockText('report'),
  ])
  await scout.submit('SUBTASK')
  await scout.close()
  await main.submit('PROMPT')
  const events = readRecordedPayloads(testEnv)
  const ids = {
    agent_id: scout.id,
    agent_type: 'scout',
    session_id: main.id,
    transcript_path: await syncTranscript(main),
  }
  expect(events).toMatchObject([
    { hook_event_name: 'SubagentStart', ...ids },
    { hook_event_name: 'PreToolUse', ...ids },
    { hook_event_name: 'SubagentStop', ...ids, last_assistant_message: 'draft' },
    { hook_event_name: 'SubagentStop', stop_hook_active: true },
    { hook_event_name: 'UserPromptSubmit', prompt: 'PROMPT' },
  ])
  expect(requests.at(-1).text).toMatch(/SCOUT-NOTE[^]*AGAIN/)
  expect(testEnv.read(events[2].agent_transcript_path)).toContain('SUBTASK')
  await main.close()
})

test("a plugin's hooks get its variables and options, and other features run their handler types", async () => {
  using testEnv = await createTestEnvironment({
    '~/my plugin/say.sh': '#!/bin/sh\necho "$1 $CLAUDE_PLUGIN_OPTION_TEAM"\n',
  })
  const handlers = matchAll(
    '${CLAUDE_PLUGIN_ROOT}/say.sh shell',
    { command: '${CLAUDE_PLUGIN_ROOT}/say.sh', args: ['${user_config.team}'] },
    'echo ${user_config.team}',
    { type: 'mcp_tool', server: 'notes', tool: 'echo', input: { text: 'from ${source}' } },
  )
  const main = await openConversation(testEnv, (ctx) => {
    const plugin = { variables: { CLAUDE_PLUGIN_ROOT: testEnv.resolvePath('~/my plugin') }, options: { team: '$(id)' } }
    stubPluginComponents(ctx, {
      hooks: [
        {
          scope: 'plugin',
          file: 'hooks.json',
          hooks: { SessionStart: [{ ...handlers[0], matcher: 'compact' }] },
          ...plugin,
        },
      ],
    })
    ctx.on(
      'reins/hook-runner',
      () =>
        async ({ input }) =>
          input.text,
      { prepend: true },
    )
  })
  await main.submit('PROMPT')
  await main.submit('/compact')
  await main.close()
  const resumed = await main.ctx.conversations.open({ project: main.project, resume: main.id })
  await resumed.submit('NEXT')
  const hookOutputs = testEnv.model.requests.at(-1).text.match(/(?<=SessionStart:compact hook:\n).*/g)
  expect(hookOutputs).toEqual(['shell $(id)', '$(id) $(id)', 'from compact'])
  await resumed.close()
})

test('a callback that times out denies the call, and a removed callback does not run', async () => {
  using testEnv = await createTestEnvironment()
  const main = await openConversation(testEnv)
  const hooks = { PreToolUse: matchAll({ type: 'callback', timeout: 0.05, run: () => new Promise(() => {}) }) }
  const remove = addHooks(main, { scope: 'session', file: 'SDK', hooks })
  const removeThen = (reply) => () => (remove(), reply)
  const requests = testEnv.model.addScript('PROMPT', [
    mockBashCall('touch first'),
    removeThen(mockBashCall('touch second')),
  ])
  await main.submit('PROMPT')
  expect([testEnv.exists('first'), testEnv.exists('second')]).toEqual([false, true])
  expect(requests[1].lastResult.text).toContain('timed out')
  await main.close()
})

test.each([
  [{}, {}, ['project', 'managed']],
  [{}, { disableAllHooks: true }, ['managed']],
  [{ allowManagedHooksOnly: true }, {}, ['managed']],
  [{}, { allowManagedHooksOnly: true }, ['project', 'managed']],
  [{ disableAllHooks: true }, { disableAllHooks: false }, []],
])(
  'under the managed settings %j and the project settings %j, these hooks run: %j',
  async (managed, projectSettings, expected) => {
    using testEnv = await createTestEnvironment({
      '~/managed/managed-settings.json': { hooks: { Notification: matchAll('echo managed') }, ...managed },
      ...withHooks({ Notification: matchAll('echo project') }, projectSettings),
    })
    const main = await openConversation(testEnv)
    expect((await main.hooks.fire({ name: 'Notification', input: {} })).printed).toEqual(expected)
    await main.close()
  },
)

test("in a worktree a hook runs at the worktree's root, and an interrupt terminates it and the call", async () => {
  using testEnv = await createTestEnvironment(
    withHooks({ PreToolUse: matchAll('echo "$PWD $CLAUDE_PROJECT_DIR" > "$HOME/where"; sleep 600') }),
  )
  testEnv.runShell('git worktree add -q ../tree')
  const main = await openConversation(testEnv)
  main.directory = main.cwd = testEnv.resolvePath('../tree')
  testEnv.model.addScript('PROMPT', [mockBashCall('touch made')])
  const submitted = main.submit('PROMPT')
  await waitUntil(() => testEnv.exists('~/where') && testEnv.read('~/where'), 'the hook to start')
  main.interrupt()
  expect((await submitted).outcome.kind).toBe('interrupted')
  expect([testEnv.read('~/where'), testEnv.exists('../tree/made')]).toEqual([
    `${main.directory} ${testEnv.project}\n`,
    false,
  ])
  await main.close()
})

test('the count of consecutive Stop hook blocks restarts in each turn', async () => {
  using testEnv = await createTestEnvironment({
    '~/.claude/settings.json': {
      env: { CLAUDE_CODE_STOP_HOOK_BLOCK_CAP: '1' },
      hooks: { Stop: matchAll(`${recordPayload()}; exit 2`) },
    },
  })
  const main = await openConversation(testEnv)
  testEnv.model.addScript('', [mockText('answer')])
  await main.submit('first')
  await main.submit('second')
  expect(readRecordedPayloads(testEnv).map((event) => event.stop_hook_active)).toEqual([false, true, false, true])
  await main.close()
})
