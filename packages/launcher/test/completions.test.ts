import { tmpdir } from 'node:os'
import { expect, test, vi } from 'vitest'
import { createProgram } from '../src/program.ts'
import { SUBCOMMANDS } from '../src/subcommands/index.ts'

vi.mock('../src/boot/index.ts', () => ({}))
vi.mock('../src/boot/profile.ts', () => ({}))

/** Returns the completion kind and the words, without their descriptions. */
async function getCompletions(line: string) {
  const argv = ['__complete', '--', ...line.split(' ')]
  using write = vi.spyOn(process.stdout, 'write').mockReturnValue(true)
  await createProgram(argv, { cwd: tmpdir(), env: {} }).parseAsync(argv, { from: 'user' })
  return String(write.mock.lastCall[0]).replace(/\n$/, '').replace(/\t.*/g, '').replaceAll('\n', ' ')
}

test.each([
  ['p', 'words plugin preset provider'],
  ['--model x upd', 'words update'],
  ['--model upd', 'words'],
  ['fix the doc', 'words'],
  ['-- doc', 'words'],
  ['--allowed', 'words --allowed-tools --allowedTools'],
  ['--tele', 'words'],
  ['-p --output-format ', 'words text json stream-json'],
  ['--effort=m', 'words medium max'],
  ['--add-dir a ', 'folders'],
  ['--add-dir a --ver', 'words --version --verbose'],
  ['--system-prompt --ver', 'words'],
  ['--system-prompt-file ', 'files'],
  ['--patch=', 'files'],
  ['upgrade --', 'words --check --help'],
  ['completion ', 'words bash zsh fish'],
  ['completion zsh ', 'words'],
  ['plugins market u', 'words update'],
  ['mcp add -s ', 'words local project user'],
  ['mcp add name -- ./server -', 'files'],
  ['trust add ', 'folders'],
])('Tab after "reins %s" suggests %s', async (line, expected) => {
  expect(await getCompletions(line)).toBe(expected)
})

test('suggests exactly the visible subcommands, each with its flags', async () => {
  const names = Object.keys(SUBCOMMANDS).filter((name) => !SUBCOMMANDS[name].hidden)
  expect(await getCompletions('')).toBe(`words ${names.join(' ')}`)
  for (const name of names) expect(await getCompletions(`${name} --h`)).toBe('words --help')
})
