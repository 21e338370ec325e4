import { spawnSync } from 'node:child_process'
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { CHECKOUT_ROOT, createTestEnvironment } from '@reins/testkit'
import { Header } from 'tar'
import { expect, test } from 'vitest'
import { PLATFORM } from '../../scripts/releasing/contents.ts'
import { runInstaller, sealRelease, serveReleases } from './support.ts'

/** Creates an environment with a fake curl that only logs its arguments. */
async function startOffline() {
  const testEnv = await createTestEnvironment({ '../bin/curl': '#!/bin/sh\necho "$@" >> ~/called\nexit 7' })
  testEnv.env.PATH = `${testEnv.resolvePath('../bin')}:${testEnv.env.PATH}`
  return testEnv
}

test('the script does nothing if truncated at any line or anywhere in its last 40 characters', async () => {
  using testEnv = await startOffline()
  const script = readFileSync(join(CHECKOUT_ROOT, 'install.sh'), 'utf8').trimEnd()
  const env = { ...testEnv.env, REINS_RELEASES: 'https://releases.invalid' }
  const runUpTo = (length) => spawnSync('/bin/sh', { input: script.slice(0, length), env, cwd: testEnv.project })
  for (let length = 0; length < script.length; length++) {
    if (script[length] === '\n' || length > script.length - 40) expect(String(runUpTo(length).stdout)).toBe('')
  }
  expect([testEnv.exists('~/called'), testEnv.exists('~/.local')]).toEqual([false, false])
  runUpTo(script.length)
  expect(testEnv.read('~/called')).toMatch(
    /--proto-redir =https --proto =https .* https:\/\/releases\.invalid\/latest\//,
  )
})

test('invalid arguments are rejected before any connection', async () => {
  using testEnv = await startOffline()
  const addresses = [
    'http://releases.invalid',
    'http://localhost.invalid',
    'http://127.0.0.1.invalid/a',
    'http://localhost:80@releases.invalid',
    'http://releases.invalid/\nhttp://localhost',
    'https://me:secret@releases.invalid',
    'file:///tmp',
    '--config=x',
  ]
  const cases = [
    ...addresses.map((address) => [['--from', address], 'must be https://']),
    [[], 'No release URL'],
    [['--from'], '--from requires a value'],
    [['--version', '../1.0.0'], 'Invalid version'],
    [['--sudo'], 'Unknown option'],
  ]
  for (const [args, message] of cases) {
    expect(await runInstaller(testEnv, args), String(args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    })
  }
  expect(testEnv.exists('~/called')).toBe(false)
})

function createTarball(entries) {
  const blocks = entries.flatMap(({ text = '', ...fields }) => {
    const header = new Header({ type: 'File', mode: 0o755, size: text.length, mtime: new Date(), ...fields })
    header.encode()
    return [header.block, Buffer.concat([Buffer.from(text)], Math.ceil(text.length / 512) * 512)]
  })
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]))
}

const createLauncherEntry = (text) => ({ path: 'reins/bin/reins', text: `#!/bin/sh\n${text}\n` })
const ESCAPES = 'contains a link, or a path outside reins/'

test.for([
  ['has a .. path', () => createTarball([{ path: 'reins/../../../../../victim', text: 'new' }]), ESCAPES],
  ['has an absolute path', (home) => createTarball([{ path: `${home}/victim`, text: 'new' }]), ESCAPES],
  [
    'has a second top-level entry',
    () => createTarball([createLauncherEntry(''), { path: 'names', text: 'new' }]),
    ESCAPES,
  ],
  [
    'writes through a symlink',
    (home) =>
      createTarball([
        { path: 'reins/out', type: 'SymbolicLink', linkpath: home },
        { path: 'reins/out/victim', text: 'new' },
      ]),
    ESCAPES,
  ],
  [
    'has a hard link',
    (home) => createTarball([{ path: 'reins/out', type: 'Link', linkpath: `${home}/victim` }]),
    ESCAPES,
  ],
  ['is a web page', () => '<html>', 'Could not read'],
  ['does not start', () => createTarball([createLauncherEntry('exit 127')]), 'could not install itself'],
  ['starts, and does nothing', () => createTarball([createLauncherEntry('exit 0')]), 'could not install itself'],
])('an archive that %s is rejected despite a valid checksum', async ([_, make, message]) => {
  using testEnv = await createTestEnvironment({ '~/victim': 'old' })
  using host = await serveReleases(testEnv.resolvePath('releases'), '1.0.0')
  mkdirSync(testEnv.resolvePath('releases/1.0.0'), { recursive: true })
  writeFileSync(testEnv.resolvePath(`releases/1.0.0/reins-1.0.0-${PLATFORM}.tar.gz`), make(testEnv.home))
  await sealRelease(testEnv.resolvePath('releases/1.0.0'), host.address)
  expect(await runInstaller(testEnv, ['--from', host.address])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  })
  expect(testEnv.read('~/victim')).toBe('old')
  expect([
    readdirSync(testEnv.resolvePath('~/.local')),
    readdirSync(testEnv.resolvePath('~/.local/share/reins')),
  ]).toEqual([['share'], []])
})
