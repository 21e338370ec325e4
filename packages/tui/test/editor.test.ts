import { statSync } from 'node:fs'
import { createTestEnvironment, mockText, waitUntil } from '@reins/testkit'
import { KEYS, openTerminal } from '@reins/testkit/terminal'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { normalizeScreen, openScriptedTerminal } from './support.ts'

const getLastPrompt = (request) => request.body.messages.at(-1).content.at(-1).text

test('positions the cursor correctly around wide characters, and accepts a multi-line prompt', async () => {
  using testEnv = await createTestEnvironment()
  using terminal = await openScriptedTerminal(testEnv, [])
  const waitForCursorColumn = (column) =>
    waitUntil(() => terminal.emulator.buffer.active.cursorX === column, `column ${column}`)
  terminal.press('日本語abc', KEYS.left.repeat(4))
  await waitForCursorColumn(6)
  terminal.press(KEYS.backspace)
  await terminal.waitForText('› 日語abc')
  await waitForCursorColumn(4)
  terminal.press(KEYS.delete, KEYS.ctrl('e'), '👩‍👩‍👧!', KEYS.left, KEYS.backspace, KEYS.ctrl('e'))
  await terminal.waitForText('› 日abc!')
  terminal.press('\\', KEYS.enter, 'two', KEYS.ctrl('j'), 'three', KEYS.up, '?', KEYS.enter)
  await terminal.waitForText('done')
  expect(getLastPrompt(terminal.requests[0])).toBe('日abc!\ntwo?\nthree')
})

test('handles Kitty protocol keys and ignores key releases', async () => {
  using testEnv = await createTestEnvironment()
  using terminal = await openScriptedTerminal(testEnv, [])
  const [answersQuery, ctrlJ, altEnter, shiftEnter, undo] = ['?0u', '106;5u', '13;3u', '13;2u', '45:95;6u'].map(
    (key) => `\x1B[${key}`,
  )
  terminal.press(answersQuery, 'a', '\x1B[97;1:3u', ctrlJ, 'b', altEnter, 'c', shiftEnter, 'd', undo, 'e', KEYS.enter)
  await terminal.waitForText('done')
  expect(getLastPrompt(terminal.requests[0])).toBe('a\nb\nc\ne')
})

test('a large paste is collapsed, sent in full, and recalled in a later run', async () => {
  using testEnv = await createTestEnvironment()
  const pasted = Array.from({ length: 40 }, (_, index) => `\trow ${index} $&`).join('\n')
  {
    using terminal = await openScriptedTerminal(testEnv, [mockText('one'), mockText('two')])
    terminal.press('read ')
    terminal.paste('gone\n'.repeat(20))
    terminal.press(KEYS.backspace)
    terminal.paste(pasted.replaceAll('\n', '\r'))
    await terminal.waitForText('› read [Pasted text #2 +40 lines]\n')
    terminal.press(KEYS.enter)
    await terminal.waitForText('Ctrl+O to expand')
    terminal.submitLine('something else')
    await terminal.waitForText('  two')
    expect(getLastPrompt(terminal.requests[0])).toBe(`read ${pasted}`)
  }
  expect(statSync(testEnv.runShell('ls ~/.reins/history/*').trim()).mode & 0o777).toBe(0o600)
  using terminal = await openScriptedTerminal(testEnv, [mockText('three')])
  terminal.press('draft', KEYS.up)
  await terminal.waitForText('› something else')
  terminal.press(KEYS.down)
  await terminal.waitForText('› draft')
  terminal.press(KEYS.ctrl('r'), 'rea')
  await terminal.waitForText(/History[^]*› read/)
  terminal.press(KEYS.enter)
  await terminal.waitForText(/─\n› read \[Pasted/)
  terminal.press(KEYS.enter)
  await terminal.waitForText('  three')
  expect(getLastPrompt(terminal.requests[0])).toBe(`read ${pasted}`)
})

test('/ completes commands with hints, @ completes paths, ? shows shortcuts and Ctrl+P opens the palette', async () => {
  using testEnv = await createTestEnvironment({
    '.gitignore': 'build\n',
    'build/shopping cart.ts': '',
    'src/shopping cart.ts': 'const SECRET_SAUCE = 1\n',
    '.claude/commands/ship.md': '---\ndescription: Ship it\nargument-hint: <version>\n---\nShip $ARGUMENTS',
  })
  using terminal = await openScriptedTerminal(testEnv, [mockText('shipped'), mockText('seen')], { columns: 60 })
  terminal.press('?')
  expect(normalizeScreen(await terminal.waitForText('Shift+Tab'))).toContain('Ctrl+R     search history')
  terminal.press('/shi')
  await terminal.waitForText(/› \/ship +Ship it/)
  terminal.press(KEYS.enter)
  await terminal.waitForText('› /ship <version>')
  terminal.submitLine('1.2')
  await terminal.waitForText('shipped')
  expect(terminal.requests[0].text).toContain('Ship 1.2')

  terminal.press('see @shcart')
  expect(await terminal.waitForText('› src/shopping cart.ts')).not.toContain('build/')
  terminal.press(KEYS.tab, KEYS.enter)
  await terminal.waitForText('seen')
  expect(terminal.requests[1].text).toContain('SECRET_SAUCE')

  await terminal.waitForIdle()
  terminal.press('kept', KEYS.ctrl('p'), 'vers', KEYS.enter)
  await terminal.waitForText(/Reins \d[^]*\n› kept/)
  terminal.press(KEYS.ctrl('u'), '/verion', KEYS.enter)
  await terminal.waitForText(/─\n› \/version\n/)
})

test('! runs a command without approval and sends its output to the model, and Ctrl+G opens $EDITOR', async () => {
  using testEnv = await createTestEnvironment({ edit: '#!/bin/sh\nread word; echo " and $word" >> "$1"\n' })
  using terminal = await openScriptedTerminal(testEnv, [], { env: { EDITOR: 'echo editing; ./edit' } })
  terminal.submitLine('!touch made; echo $((6 * 7))')
  await terminal.waitForText('│ 42')
  expect(testEnv.exists('made')).toBe(true)
  terminal.press('this', KEYS.ctrl('g'))
  await terminal.waitForText('editing')
  terminal.submitLine('that')
  await terminal.waitForText('› this and that')
  terminal.press(KEYS.enter)
  await terminal.waitForText('done')
  expect(terminal.requests[0].text).toMatch(/touch made[^]*42[^]*this and that/)
})

test('attaches an image from a pasted path or the clipboard, and draws it if the terminal supports images', async () => {
  const png = await sharp({ create: { width: 90, height: 36, channels: 3, background: 'teal' } })
    .png()
    .toBuffer()
  using testEnv = await createTestEnvironment({
    'my shot.png': png,
    'broken.png': 'no image',
    '~/bin/wl-paste': '#!/bin/sh\ncat "my shot.png"\n',
    '~/bin/pbcopy': '#!/bin/sh\ncat > copied\n',
  })
  const env = { PATH: `${testEnv.resolvePath('~/bin')}:${testEnv.env.PATH}`, TERM_PROGRAM: 'iTerm.app' }
  using terminal = await openScriptedTerminal(testEnv, [mockText('**teal**')], { env })
  terminal.paste(testEnv.resolvePath('my\\ shot.png'))
  terminal.press(KEYS.ctrl('v'))
  await terminal.waitForText('› [Image #1] [Image #2]')
  terminal.press(KEYS.enter)
  await terminal.waitForText('teal')
  expect(terminal.requests[0].body.messages.at(-1).content.filter(({ type }) => type === 'image')).toHaveLength(2)
  expect(terminal.raw).toContain('\x1B]1337;File=')

  await terminal.waitForIdle()
  terminal.submitLine('/copy')
  await terminal.waitForText('Copied.')
  expect(testEnv.read('copied')).toBe('**teal**')
  terminal.paste(testEnv.resolvePath('broken.png'))
  terminal.submitLine('what is this')
  await terminal.waitForText(/broken.png could not be read[^]*─\n› \[Image #3\] what is this/)
})

test('a prompt that a hook blocks is restored to the editor, and Esc Esc clears it or rewinds', async () => {
  const hooks = {
    UserPromptSubmit: [
      { hooks: [{ type: 'command', command: 'grep -q banned || exit 0; echo Not that >&2; exit 2' }] },
    ],
  }
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { hooks } })
  using terminal = await openTerminal(testEnv)
  terminal.submitLine('a banned word')
  await terminal.waitForText(/Not that[^]*─\n› a banned word/)
  await terminal.waitForIdle()
  terminal.press(KEYS.escape, KEYS.escape)
  await terminal.waitForTextGone('› a banned')
  terminal.submitLine('a fine word')
  await terminal.waitForText('  ok')
  await terminal.waitForIdle()
  terminal.press(KEYS.escape, KEYS.escape)
  expect(await terminal.waitForDialog(/─ Rewind/i)).toMatch(/Type to search[^]*a fine word/)
  terminal.press(KEYS.enter)
  await terminal.waitForDialog('Restore conversation')
  terminal.press(KEYS.enter)
  await terminal.waitForText(/Rewound[^]*─\n› a fine word/)
})

test('a short paste keeps its tabs', async () => {
  using testEnv = await createTestEnvironment()
  using terminal = await openScriptedTerminal(testEnv, [mockText('done')])
  terminal.paste('all:\r\tmake test')
  await terminal.waitForText('[Pasted text #1 +2 lines]')
  terminal.press(KEYS.enter)
  await terminal.waitForText('done')
  expect(getLastPrompt(terminal.requests[0])).toBe('all:\n\tmake test')
})
