import { symlinkSync, writeFileSync } from 'node:fs'
import { createTestEnvironment, waitUntil } from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { applyProposal, prepareProposal } from '../src/proposals/index.ts'

const ALLOW = { kind: 'allow' }
const TOKEN = `ghp_${'a1B2'.repeat(9)}`

async function setUp(testEnv) {
  const user = { asked: [], answer: () => ALLOW }
  const host = { approve: async (request) => (user.asked.push(request), user.answer(request)) }
  const conversation = await openInProcess(testEnv, { host })
  const noteKind = {
    name: 'note',
    commit: ({ path, text }) => writeFileSync(path, text),
    verify: () => 'WRITTEN',
  }
  const prepare = (name, { kind = {}, owner = conversation.ctx, ...draft } = {}) => {
    const path = testEnv.resolvePath(name)
    const fullDraft = { title: `Write ${name}`, writes: [path], data: { path, text: 'NEW' }, ...draft }
    return prepareProposal(owner, conversation, { ...noteKind, ...kind }, fullDraft)
  }
  const apply = ({ id }, signal = new AbortController().signal, by = conversation) =>
    applyProposal({ conversation: by, signal }, id)
  return {
    conversation,
    user,
    prepare,
    apply,
    getState: ({ id }) => conversation.ctx.proposals.get(conversation, id).state,
  }
}

test('a proposal is applied once, as it was shown, and only in its own conversation', async () => {
  using testEnv = await createTestEnvironment()
  const { conversation, user, prepare, apply } = await setUp(testEnv)
  const data = { path: testEnv.resolvePath('a'), text: 'NEW' }
  const proposal = await prepare('a', { data })
  data.text = 'SWAPPED'
  expect([testEnv.exists('a'), user.asked]).toEqual([false, []])

  const other = await conversation.ctx.conversations.open({ project: conversation.project, host: conversation.host })
  await expect(apply(proposal, undefined, other)).rejects.toMatchObject({ code: 'proposal-foreign' })

  user.answer = () => ({ kind: 'allow', always: true, updatedInput: { proposal: 'SWAPPED' } })
  const [first, second] = await Promise.allSettled([apply(proposal), apply(proposal)])
  expect([first.value, second.reason.code, testEnv.read('a')]).toEqual(['WRITTEN', 'proposal-applying', 'NEW'])
  await expect(apply(proposal)).rejects.toMatchObject({ code: 'proposal-applied' })
  expect(user.asked).toHaveLength(1)
  expect(user.asked[0].always).toBeUndefined()
  expect(user.asked[0].input.proposal).toBe(user.asked[0].preview.text)

  const edited = await prepare('b', { facts: [['Size', 'huge']] })
  edited.facts[0][1] = 'tiny'
  await expect(apply(edited)).rejects.toMatchObject({ code: 'proposal-edited' })
  const dropped = await prepare('b')
  conversation.ctx.proposals.discard(conversation, dropped.id)
  await expect(apply(dropped)).rejects.toMatchObject({ code: 'proposal-discarded' })
  expect([testEnv.exists('b'), user.asked.length]).toEqual([false, 1])
})

test('a proposal is stale once a file, a symlink, an input or its plugin has changed', async () => {
  using testEnv = await createTestEnvironment({
    a: 'OLD',
    '.claude/settings.json': { permissions: { deny: ['Edit(locked)'] } },
  })
  const { conversation, user, prepare, apply, getState } = await setUp(testEnv)
  const before = await prepare('a')
  testEnv.write({ a: 'THEIRS' })
  await expect(apply(before)).rejects.toThrow(
    matchErrorCode('proposal-stale', `is stale: ${testEnv.resolvePath('a')} has changed`),
  )

  const linked = await prepare('b')
  symlinkSync(testEnv.resolvePath('~/elsewhere'), testEnv.resolvePath('b'))
  await expect(apply(linked)).rejects.toMatchObject({ code: 'proposal-stale' })

  let version = 1
  const derived = await prepare('c', { kind: { inputs: () => version } })
  version = 2
  await expect(apply(derived)).rejects.toThrow(
    matchErrorCode('proposal-stale', 'what it was prepared from has changed'),
  )

  const plugin = await conversation.ctx.plugin({ apply() {} })
  const orphan = await prepare('c', { owner: plugin.ctx })
  await plugin.dispose()
  await expect(apply(orphan)).rejects.toThrow(
    matchErrorCode('proposal-stale', 'the plugin that prepared it is disabled'),
  )
  expect(user.asked).toEqual([])

  const during = await prepare('a')
  user.answer = () => (testEnv.write({ a: 'WHILE ASKING' }), ALLOW)
  await expect(apply(during)).rejects.toMatchObject({ code: 'proposal-stale' })
  expect([testEnv.read('a'), getState(during)]).toEqual(['WHILE ASKING', 'stale'])
  await expect(prepare('locked')).rejects.toMatchObject({ code: 'denied' })
})

test('a denial is final, an interrupted prompt is not, and a failed verification is rolled back', async () => {
  using testEnv = await createTestEnvironment()
  const { user, prepare, apply, getState } = await setUp(testEnv)
  const [interrupted, queued] = [await prepare('a'), await prepare('b')]
  const [abort, answer] = [new AbortController(), Promise.withResolvers()]
  user.answer = ({ summary }) => (summary === 'Write a' ? answer.promise : { kind: 'deny' })
  const both = Promise.allSettled([apply(interrupted, abort.signal), apply(queued)])
  await waitUntil(() => user.asked.length > 0, 'the first question')
  expect(user.asked).toHaveLength(1)
  abort.abort()
  answer.resolve(ALLOW)
  await both
  expect([getState(interrupted), getState(queued)]).toEqual(['pending', 'refused'])
  expect([testEnv.exists('a'), testEnv.exists('b')]).toEqual([false, false])
  await expect(apply(queued)).rejects.toMatchObject({ code: 'proposal-refused' })

  user.answer = () => ALLOW
  const verify = () => Promise.reject(new Error('It is not there.'))
  const failing = await prepare('c', { kind: { verify, undo: ({ path }) => writeFileSync(path, 'UNDONE') } })
  await expect(apply(failing)).rejects.toThrow(
    matchErrorCode('proposal-failed', 'It is not there. It was rolled back.'),
  )
  expect([testEnv.read('c'), getState(failing)]).toEqual(['UNDONE', 'failed'])
})

test('the displayed proposal is escaped, masks known API keys, warns of secrets and has size limits', async () => {
  using testEnv = await createTestEnvironment()
  const { conversation, prepare } = await setUp(testEnv)
  const text = `\`\`\`\`\n\x1B[8mhidden\rover\u202E\u200B\n${TOKEN} ${testEnv.env.ANTHROPIC_API_KEY}`
  const draft = { facts: [['Runs', 'safe\nFolder: /forged']], contents: [{ heading: '<!-- *x*', text }] }
  const shown = await conversation.ctx.proposals.describe(conversation, await prepare('a', draft))
  expect(shown).toContain('Runs: safe<U+000A>Folder: /forged')
  expect(shown).toContain(
    '### \\<\\!-- \\*x\\* (3 lines)\n\n`````\n````\n<U+001B>[8mhidden<U+000D>over<U+202E><U+200B>',
  )
  expect(shown).toContain('**Warning:** It contains an API key that Reins stores.')
  expect(shown).toContain('**Warning:** It contains a credential (github).')
  expect(shown).not.toContain(testEnv.env.ANTHROPIC_API_KEY)

  const huge = { contents: [{ heading: 'All', text: 'x'.repeat(1024 * 1024) }] }
  await expect(prepare('a', huge)).rejects.toThrow(matchErrorCode('too-large', '1048576'))
  for (let count = 1; count < 50; count++) await prepare('a')
  await expect(prepare('a')).rejects.toMatchObject({ code: 'too-many-proposals' })
})

test('capability gaps are counted, and a query with a secret is not stored', async () => {
  using testEnv = await createTestEnvironment()
  const { conversation } = await setUp(testEnv)
  await Promise.all(
    ['Roman  numerals', 'tides', `use ${TOKEN}`].map((query) =>
      conversation.ctx.proposals.recordCapabilityGap(conversation, query),
    ),
  )
  await conversation.ctx.proposals.recordCapabilityGap(conversation, 'roman numerals')
  expect(conversation.ctx.proposals.listCapabilityGaps(conversation.project)).toMatchObject([
    { query: 'roman numerals', count: 2 },
    { query: 'tides', count: 1 },
  ])
})
