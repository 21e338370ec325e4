import { expect, onTestFinished, test, vi } from 'vitest'

test('the YAML parser loads only for front matter that needs it', async () => {
  const onLoad = vi.fn()
  vi.resetModules()
  vi.doMock('gray-matter', (original) => (onLoad(), original()))
  onTestFinished(() => {
    vi.doUnmock('gray-matter')
    vi.resetModules()
  })
  const { parseSkill } = await import('../src/definitions/index.ts')
  const parseBlock = (block) => parseSkill(`---\n${block}\n---\n`, () => {})
  await parseBlock(
    'name: a\ndescription: >\n  b\nallowed-tools:\n  - Read\narguments: [a, "b"]\nmetadata:\n  x: {y: 1}',
  )
  await parseBlock('description: Use for: joins\nargument-hint: [a] [b]\npaths: **/*.ts')
  expect(onLoad).not.toHaveBeenCalled()
  expect(await parseBlock('hooks:\n  Stop: []')).toMatchObject({ hooks: { Stop: [] } })
  expect(onLoad).toHaveBeenCalledOnce()
})
