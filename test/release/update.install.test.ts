import {
  chmodSync,
  existsSync,
  globSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createTestEnvironment, runScriptedTurn, waitUntil } from '@reins/testkit'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { copyProgram, PLATFORM } from '../../scripts/releasing/contents.ts'
import { packArchive } from '../../scripts/releasing/pack.ts'
import { createEnvWithoutNode, runExternalCommand, runInstaller, sealRelease, serveReleases } from './support.ts'

const scratch = mkdtempSync(join(tmpdir(), 'reins-releases-'))
const unpacked = join(scratch, 'unpacked')
const HOME = '~/.local/share/reins'

/**
 * Builds the real program under other version numbers. To stay small, it uses this Node and has no native libraries.
 */
beforeAll(async () => {
  copyProgram(unpacked)
  for (const path of ['docs', 'packages/web']) rmSync(join(unpacked, path), { recursive: true })
  mkdirSync(join(unpacked, 'node/bin'), { recursive: true })
  writeFileSync(join(unpacked, 'node/bin/node'), `#!/bin/sh\nexec '${process.execPath}' "$@"\n`, { mode: 0o755 })
  const chunks = globSync(join(unpacked, 'packages/launcher/dist/chunks/*.js')).map((file) => [
    file,
    readFileSync(file, 'utf8'),
  ])

  async function createRelease(version, claimed = version) {
    for (const [file, code] of chunks) writeFileSync(file, code.replaceAll(`"${manifest.version}"`, `"${claimed}"`))
    mkdirSync(join(scratch, version))
    await packArchive(unpacked, join(scratch, version, `reins-${version}-${PLATFORM}.tar.gz`), 0)
    await sealRelease(join(scratch, version), 'https://releases.invalid')
  }
  for (const version of ['1.9.0', '1.10.0', '2.0.0']) await createRelease(version)
  await createRelease('3.0.0', '2.0.0')
  // It starts and matches its manifest, but the harness cannot boot.
  for (const chunk of chunks) chunk[1] = chunk[1].replace('async function mountEntries(', 'async function lost(')
  await createRelease('4.0.0')
}, 300_000)

afterAll(() => rmSync(scratch, { recursive: true, force: true }))

const matchOutput = (text, code = 0) => ({ code, [code === 0 ? 'stdout' : 'stderr']: expect.stringContaining(text) })
const readVersion = async (testEnv) => (await testEnv.run(['--version'])).stdout.trim()
const listInstalledVersions = (testEnv) =>
  readdirSync(testEnv.resolvePath(`${HOME}/versions`))
    .map((name) => name.split('_')[0])
    .toSorted()
const listStagingDirectories = (testEnv) =>
  readdirSync(testEnv.resolvePath(HOME)).filter((name) => name.startsWith('.staging'))

async function startInstalled(host) {
  const testEnv = await createEnvWithoutNode()
  expect(await runInstaller(testEnv, ['--from', host.address, '--version', '1.9.0'])).toMatchObject({ code: 0 })
  return testEnv
}

describe('an install', () => {
  test("in paths with special characters updates and rolls back, and leaves the user's data unchanged", async () => {
    using host = await serveReleases(scratch, '1.9.0')
    using testEnv = await createEnvWithoutNode({ '~/.reins/settings.json': { model: 'opus' } })
    const data = () => testEnv.runShell('find ~/.reins -type f -exec cksum {} + | sort')
    const before = data()
    const directoryArgs = ['--dir', "my $(tools)/Jo's reins", '--bin-dir', "my $(tools)/Jo's bin"]
    const first = await runInstaller(testEnv, directoryArgs, { env: { REINS_RELEASES: `${host.address}/` } })
    expect(first).toMatchObject({ ...matchOutput('add this line to ~/.bashrc'), stderr: '' })
    expect(testEnv.runShell(`${first.stdout.trim().split('\n').at(-1)}; cd /; reins --version`)).toBe('1.9.0\n')
    testEnv.command = [testEnv.resolvePath("my $(tools)/Jo's bin/reins")]
    expect(await testEnv.run(['rollback'])).toMatchObject(matchOutput('No previous version', 1))

    host.newest = '1.10.0'
    expect(await testEnv.run(['update', '--check'])).toMatchObject(
      matchOutput('1.10.0 is available (installed: 1.9.0)'),
    )
    expect(await testEnv.run(['upgrade'])).toMatchObject(
      matchOutput('Installed Reins 1.10.0. `reins rollback` returns to 1.9.0'),
    )
    host.newest = '1.9.0'
    expect(await testEnv.run(['update'])).toMatchObject(matchOutput('1.10.0 is up to date'))

    // Reinstalling the same version keeps the rollback target.
    expect(
      await runInstaller(testEnv, [...directoryArgs, '--from', host.address, '--version', 'v1.10.0']),
    ).toMatchObject({ code: 0 })
    expect(await testEnv.run(['rollback'])).toMatchObject(matchOutput('Rolled back to Reins 1.9.0'))
    expect(await readVersion(testEnv)).toBe('1.9.0')
    expect([data(), testEnv.exists('~/.local')]).toEqual([before, false])
  })

  test('is unchanged when an update fails', async () => {
    using host = await serveReleases(scratch, '2.0.0')
    using testEnv = await startInstalled(host)
    const truncateResponse = (response, bytes) =>
      response
        .writeHead(200, { 'content-length': bytes.length })
        .write(bytes.subarray(0, 9999), () => response.destroy())
    const cases = [
      ['latest', (response, bytes) => response.end(bytes.fill(1, 9999, 10_000)), 'does not match its SHA-256'],
      ['latest', truncateResponse, 'Could not download'],
      [
        'latest',
        (response) => response.writeHead(302, { location: `${host.address}/elsewhere` }).end(),
        'Could not download',
      ],
      ['9.9.9', undefined, 'Could not download'],
      ['3.0.0', undefined, 'The archive of 3.0.0 contains Reins 2.0.0'],
      ['4.0.0', undefined, 'could not install itself'],
      ['soon', undefined, 'Expected a version such as'],
    ]
    for (const [version, tamper, message] of cases) {
      host.tamper = tamper
      expect(await testEnv.run(['update', version]), message).toMatchObject(matchOutput(message, 1))
    }
    expect(host.requests).not.toContain('/releases/elsewhere')
    expect([await readVersion(testEnv), listInstalledVersions(testEnv), listStagingDirectories(testEnv)]).toEqual([
      '1.9.0',
      ['1.9.0'],
      [],
    ])
  })

  test('survives a kill during an update, and handles two concurrent updates', async () => {
    using host = await serveReleases(scratch, '2.0.0')
    using testEnv = await startInstalled(host)
    const stalledDownloads = []
    host.tamper = (response, bytes) => {
      response.write(bytes.subarray(0, 9999))
      stalledDownloads.push(() => response.end(bytes.subarray(9999)))
    }
    const killed = testEnv.spawn(['update'])
    await waitUntil(() => stalledDownloads.pop(), 'the download')
    const script = Number(listStagingDirectories(testEnv)[0].split('.')[2])
    process.kill(-script, 'SIGKILL')
    // Until its parent reaps it, a killed process still appears to use its staging directory.
    await waitUntil(() => !existsSync(`/proc/${script}`), 'the end of the installer')
    killed.child.kill('SIGKILL')
    await killed.done
    expect(await readVersion(testEnv)).toBe('1.9.0')

    const both = Promise.all([testEnv.run(['update']), testEnv.run(['update'])])
    await waitUntil(() => stalledDownloads.length === 2, 'both downloads')
    for (const finish of stalledDownloads) finish()
    expect(await both).toMatchObject([matchOutput('returns to 1.9.0'), matchOutput('returns to 1.9.0')])
    expect([await readVersion(testEnv), listStagingDirectories(testEnv)]).toEqual(['2.0.0', []])
  })

  test("keeps a running version's files until it exits", async () => {
    using host = await serveReleases(scratch, '2.0.0')
    using testEnv = await startInstalled(host)
    const turn = await runScriptedTurn(testEnv, ['--allowedTools', 'Bash'], async ({ callTool }) => {
      for (const version of ['1.10.0', '2.0.0'])
        expect(await testEnv.run(['update', version])).toMatchObject({ code: 0 })
      expect(listInstalledVersions(testEnv)).toEqual(['1.10.0', '1.9.0', '2.0.0'])
      // The shell's code is loaded only now.
      expect((await callTool('Bash', { command: 'echo "$((6 * 7))"' })).text).toBe('42')
    })
    expect(turn).toMatchObject({ code: 0, stderr: '' })
    await testEnv.run(['update', '2.0.0'])
    expect(listInstalledVersions(testEnv)).toEqual(['1.10.0', '2.0.0', '2.0.0'])
  })

  test('that is corrupt reports the differences, is not a rollback target, and can be reinstalled', async () => {
    using host = await serveReleases(scratch, '2.0.0')
    using testEnv = await startInstalled(host)
    const inCurrent = (path) => `${HOME}/current/${path}`
    testEnv.write({ [inCurrent('README.md')]: 'other', [inCurrent('plugins/extra.js')]: '' })
    rmSync(testEnv.resolvePath(inCurrent('LICENSE')))
    chmodSync(testEnv.resolvePath(inCurrent('CHANGELOG.md')), 0o755)
    const { code, stdout } = await testEnv.run(['doctor', '--verify', '--json'])
    expect([code, JSON.parse(stdout).flaws]).toEqual([
      1,
      [
        { file: 'CHANGELOG.md', kind: 'changed' },
        { file: 'LICENSE', kind: 'missing' },
        { file: 'README.md', kind: 'changed' },
        { file: 'plugins/extra.js', kind: 'added' },
      ],
    ])
    await testEnv.run(['update'])
    expect(await testEnv.run(['rollback'])).toMatchObject(matchOutput('Reins 1.9.0 does not match its manifest', 1))
    await testEnv.run(['update', '1.9.0'])
    expect(await testEnv.run(['doctor', '--verify'])).toMatchObject(matchOutput('of Reins 1.9.0 match'))
  })

  test('does not overwrite another reins or a non-empty directory', async () => {
    using host = await serveReleases(scratch, '2.0.0')
    using testEnv = await createTestEnvironment({ '~/.local/bin/reins': 'mine', 'tool/current': 'mine' })
    expect(await runInstaller(testEnv, ['--from', host.address])).toMatchObject(
      matchOutput('belongs to another installation', 1),
    )
    const inUse = await runInstaller(testEnv, ['--from', host.address, '--dir', 'tool', '--no-link'])
    expect(inUse).toMatchObject(matchOutput('contains other files', 1))
    expect([testEnv.read('~/.local/bin/reins'), readdirSync(testEnv.resolvePath('tool'))]).toEqual([
      'mine',
      ['current'],
    ])
  })
})

test('a checkout and a manually unpacked archive explain how to update', async () => {
  using testEnv = await createTestEnvironment()
  expect(await testEnv.run(['update'])).toMatchObject(matchOutput('git pull', 1))
  expect(await testEnv.run(['doctor', '--verify'])).toMatchObject(matchOutput('Only an archive has a manifest', 1))
  expect(await runExternalCommand(testEnv, join(unpacked, 'bin/reins'), ['rollback'])).toMatchObject(
    matchOutput('unpacked manually', 1),
  )
})
