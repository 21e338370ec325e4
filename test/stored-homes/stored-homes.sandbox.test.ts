import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'
import { mockBashCall, mockText, mockToolCall } from '@reins/testkit'
import { KEYS, openTerminal } from '@reins/testkit/terminal'
import { describe, expect, test } from 'vitest'
import { startSdkHost } from '../../plugins/forge/test/support.ts'
import { fillHome, KEY } from './fill-home.ts'
import { createStoredEnvironment, FIXTURES, listFilesRecursively, PROMPT_FIXTURES } from './stored-environment.ts'
import { typePrompts } from './type-prompts.ts'

const SKIP_PERMISSIONS = '--dangerously-skip-permissions'
const fixtures = readdirSync(FIXTURES)

async function openFixture(name) {
  const testEnv = await createStoredEnvironment()
  cpSync(join(FIXTURES, name), testEnv.root, { recursive: true })
  // The fixture's provider URL is stale, and its port may now belong to another process.
  testEnv.write({ '.claude/settings.local.json': { providers: { box: { baseUrl: testEnv.model.url } } } })
  return testEnv
}

describe.each(fixtures)('the stored home %s', (name) => {
  test('resumes its conversation with the full history', async () => {
    using testEnv = await openFixture(name)
    const [output] = listFilesRecursively(testEnv.resolvePath('~/.reins/outputs')).map((file) => basename(file))
    const host = startSdkHost(testEnv, [SKIP_PERMISSIONS, '--resume', 'greeting', '--strict-mcp-config'])
    expect(await host.submitPrompt('/cost')).toMatch(/\b14 requests/)

    const first = await host.runSteps(mockText('Still here.'))
    expect(first.text).toMatch(/SUMMARY: the greeting[^]*There is one greeting[^]*Reworded\./)
    expect(first.results.map(({ blocks }) => blocks.at(-1).type)).toEqual(['image', ...Array(5).fill('text')])
    expect(JSON.stringify(first.body)).toContain('"thinking":"That is all.","signature":"signed"')
    expect(await host.runTool('TaskList')).toMatch(/Reword the greeting[^]*Tell the team/)
    expect(await host.runTool('context_retrieve', { id: output, pattern: 'needle' })).toContain('needle')
    // A file that was never read could not be written.
    await host.runTool('Write', { file_path: 'greeting.txt', content: 'good day\n' })
    expect(testEnv.read('greeting.txt')).toBe('good day\n')

    // The scout's report starts a turn of its own, so it must not come before this one has ended.
    const report = Promise.withResolvers<ReturnType<typeof mockText>>()
    const scoutRequests = testEnv.model.addScript('Count the greetings', [() => report.promise])
    await host.runTool('SendMessage', { to: 'scout', message: 'And now?' })
    report.resolve(mockText('Still one.'))
    await host.nextResult()
    expect(scoutRequests[0].text).toMatch(/There is one greeting[^]*And now\?/)

    await host.submitPrompt('/rewind 2 both overwrite')
    expect([testEnv.read('greeting.txt'), testEnv.exists('made.txt')]).toEqual(['hello\n', false])
    expect(await host.runTool('TaskList')).toMatch(/^[^\n]*Reword the greeting[^\n]*$/)
    expect((await host.end()).stderr).toMatch(/^Restored 2 files[^\n]*\n$/)
  })

  test('loads its settings, API keys, notes and plugins', async () => {
    using testEnv = await openFixture(name)
    const host = startSdkHost(testEnv, [SKIP_PERMISSIONS, '--resume', 'plugins'])
    const { text, results } = await host.runSteps(mockBashCall('shred x'), mockBashCall(`echo ${KEY}`))
    expect(text).toMatch(/Indent with tabs/)
    expect(text).toMatch(/likes warm greetings/)
    expect(results.at(-2).text).toContain('Bash(shred *)')
    expect(results.at(-1).text).not.toContain(KEY)
    expect(await host.runTool('semantic_search', { query: 'sum prices' })).toContain('sumPrices')
    expect(await host.runTool('writing_run', { article: 'article.md' })).toContain('pass 1, edit, is open')
    const [result] = readdirSync(testEnv.resolvePath('~/.reins/forge/results')).map((file) => basename(file, '.json'))
    const [snapshot] = readdirSync(testEnv.resolvePath('~/.reins/forge/snapshots')).map((file) =>
      basename(file, '.json'),
    )
    for (const [command, shown] of [
      ['/gaps', /zeppelin/],
      ['/mcp', /tracker/],
      ['/plugin marketplace list', /shop/],
      ['/evidence status article.md', /: VERIFIED/],
      ['/red-green', /add\.sh/],
      ['/forged show shout', /toUpperCase/],
      [`/eval show ${result}`, /forged:shout/],
      [`/eval show ${snapshot}`, /sonnet/],
      ['/opt show', /unload +\d+ +1\/1/],
    ]) {
      expect.soft(await host.submitPrompt(command)).toMatch(shown)
    }
    const thanked = testEnv.model.addScript('Thank the reviewer')
    await host.submitPrompt('/polite:thank')
    expect(thanked).toHaveLength(1)
    await host.submitPrompt('/model box/tiny')
    expect(await host.submitPrompt('/context')).toMatch(/12[,.]3/)
    await host.end()

    expect((await testEnv.run(['trust', 'list'])).stdout).toContain('/stored/project')
    using terminal = await openTerminal(testEnv, ['--strict-mcp-config'])
    terminal.press(KEYS.up)
    await terminal.waitForText('/remember Typed in the terminal.')
  })
})

/** Lists each kind of versioned file with its version, such as `home/.reins/gaps/*.json 1`. */
function listFormats(root) {
  return listFilesRecursively(root).flatMap((file) => {
    const bytes = readFileSync(join(root, file))
    const text = (file.endsWith('.zstd') ? zstdDecompressSync(bytes) : bytes).toString()
    const [, version] = /"version": ?(\d+)/.exec(text) ?? /(?:\bv|index-)(\d+)\b/.exec(file) ?? []
    const kind = file.replaceAll(/[\da-f-]{8,}|(?<=moments\/)\d+/g, '*')
    return version && !file.startsWith('home/.reins/cache/') ? `${kind} ${version}` : []
  })
}

test('each format that this build writes is in a fixture; write.ts adds one', async () => {
  using testEnv = await createStoredEnvironment()
  await fillHome(testEnv)
  await typePrompts(testEnv)
  const homes = [FIXTURES, PROMPT_FIXTURES].flatMap((parent) => readdirSync(parent).map((name) => join(parent, name)))
  const stored = new Set(homes.flatMap(listFormats))
  const written = new Set(listFormats(testEnv.root))
  expect(written.size).toBeGreaterThan(20)
  expect([...written.difference(stored)]).toEqual([])
}, 180_000)

/** Sets the format version of the files matching `names` to 99. Returns an assertion that they are unchanged since. */
function bumpFormatVersions(testEnv, names: RegExp) {
  const bumpVersion = (text) => text.toString().replaceAll(/"version": ?\d+/g, '"version":99')
  const files = listFilesRecursively(testEnv.root)
    .filter((file) => names.test(file))
    .map((file) => join(testEnv.root, file))
  expect(files).not.toEqual([])
  for (const file of files) {
    const bytes = readFileSync(file)
    if (file.endsWith('.zstd')) {
      const lines = bumpVersion(zstdDecompressSync(bytes)).split(/(?<=\n)/)
      writeFileSync(file, Buffer.concat(lines.map((line) => zstdCompressSync(line))))
    } else writeFileSync(file, bumpVersion(bytes))
  }
  const contents = () => files.map((file) => [file, readFileSync(file, 'latin1')])
  const before = contents()
  return () => expect(contents()).toEqual(before)
}

describe('a file from a newer Reins is rejected and left unchanged', () => {
  test.for([
    [/trust\.json/, ['trust', 'add', '/stored']],
    [/credentials\.json/, ['provider', 'key', 'box']],
    [/mcp\.json/, ['mcp', 'add', 'other', '--', 'false']],
    [/lock\.json/, ['plugin', 'uninstall', 'polite@shop']],
    [/conversation\.json/, ['-p', 'Go on', '--continue']],
    [/session\.jsonl/, ['-p', 'Go on', '--resume', 'greeting']],
  ])('%s', async ([names, args]) => {
    using testEnv = await openFixture(fixtures.at(-1))
    const expectUnchanged = bumpFormatVersions(testEnv, names)
    const { code, stderr } = await testEnv.run(args, { stdin: 'another-key' })
    expect([code, stderr]).toEqual([1, expect.stringContaining('newer Reins')])
    expectUnchanged()
  })

  test('the rest, inside a conversation', async () => {
    using testEnv = await openFixture(fixtures.at(-1))
    const expectUnchanged = bumpFormatVersions(
      testEnv,
      /(approvals|memory|models|run|ledger)\.json|journal|moments|gaps\/|evidence\/|forge\/.*json/,
    )
    const host = startSdkHost(testEnv, [SKIP_PERMISSIONS, '--resume', 'greeting', '--strict-mcp-config'])
    await host.runSteps(
      mockToolCall('Write', { file_path: 'new.txt', content: '' }),
      mockToolCall('capability_search', { query: 'yak' }),
    )
    expect(await host.runTool('writing_run', { article: 'article.md', task: 'edit' })).toContain('newer Reins')
    for (const command of [
      '/instructions deny',
      '/remember This',
      '/gaps',
      '/rewind 2 code',
      '/evidence status article.md',
      '/forged',
      '/opt show',
    ]) {
      expect.soft(await host.submitPrompt(command), command).toContain('newer Reins')
    }
    expect((await host.end()).stderr).toMatch(/models\.json was written by a newer Reins/)
    expectUnchanged()
  })
})
