import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'

const FILES = { 'steps.md': 'STEPS', 'input.md': 'INPUT', '~/.claude/pack/shared.md': 'SHARED' }
const createCommand = (frontMatter = '') => ({
  '.claude/commands/ship.md': `---\ndescription: Ships\n${frontMatter}\n---\nBODY @steps.md @~/.claude/pack/shared.md $ARGUMENTS`,
})

/** Maps the content of each attached file to its label. */
const getLabels = ({ text }) =>
  Object.fromEntries(
    [...text.matchAll(/(instructions|data):\n1\t(\w+)/g)].map(([, label, content]) => [content, label]),
  )

test.each(['', 'context: fork'])(
  'the includes of a command with "%s" are instructions, and its arguments are data',
  async (frontMatter) => {
    using testEnv = await createTestEnvironment({ ...FILES, ...createCommand(frontMatter) })
    const requests = testEnv.model.addScript('BODY', [])
    await testEnv.run(['-p', '/ship @input.md'])
    expect(getLabels(requests[0])).toEqual({ STEPS: 'instructions', SHARED: 'instructions', INPUT: 'data' })
  },
)

test.each(['', 'context: fork'])(
  'a skill with "%s" that the model calls attaches only its includes',
  async (frontMatter) => {
    using testEnv = await createTestEnvironment({ ...FILES, ...createCommand(frontMatter) })
    testEnv.model.addScript('PROMPT', [mockToolCall('Skill', { skill: 'ship', args: '@input.md' })])
    const requests = testEnv.model.addScript('BODY', [])
    await testEnv.run(['-p', 'PROMPT'])
    expect(getLabels(requests[0])).toEqual({ STEPS: 'instructions', SHARED: 'instructions' })
  },
)

test('a preloaded skill attaches its includes', async () => {
  using testEnv = await createTestEnvironment({
    ...FILES,
    ...createCommand(),
    '.claude/agents/shipper.md': '---\nname: shipper\ndescription: Ships\nskills: ship\n---\nShip.',
  })
  const { last } = await testEnv.runPrompt([], { args: ['--agent', 'shipper'] })
  expect(getLabels(last)).toEqual({ STEPS: 'instructions', SHARED: 'instructions' })
})

test('an untrusted command includes only project files, as data', async () => {
  using testEnv = await createTestEnvironment({ ...FILES, ...createCommand() }, { trusted: false })
  const requests = testEnv.model.addScript('BODY', [])
  await testEnv.run(['-p', '/ship'])
  expect(getLabels(requests[0])).toEqual({ STEPS: 'data' })
})
