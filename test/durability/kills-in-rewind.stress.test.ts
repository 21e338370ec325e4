import { linkSync, symlinkSync } from 'node:fs'
import { createTestEnvironment, mockBashCall, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { runWithKillPoint } from './kill-points.ts'

const REWIND = ['-p', '-c', '/rewind 1 code']
const UNDO = ['-p', '-c', '/rewind undo']
const NAMES = ['gone.txt', 'link', 'linked.txt', 'made.txt', 'run.sh', 'twin.txt']
/** The kill points for a quick run. With `FUZZ_RUNS`, every file system operation is tried instead. */
const CRITICAL_KILL_POINTS = [
  { kind: 'write project .reins*.tmp', index: 0, next: 'undo' },
  { kind: 'write project linked.txt', index: 1, next: 'repeat' },
  { kind: 'rename project .reins*.tmp', index: 1, next: 'repeat' },
]

/** Lists each file's type, mode and content. */
const snapshotFiles = (testEnv) =>
  testEnv.runShell(`for f in ${NAMES.join(' ')}; do echo $f $(stat -c %A $f; readlink $f || cat $f); done`).split('\n')

const listTempFiles = (testEnv) => testEnv.runShell('find . -name "*.tmp"')

test('a rewind that is killed leaves each file old or new, and can be undone or repeated', async () => {
  using testEnv = await createTestEnvironment({ 'gone.txt': 'gone', 'linked.txt': 'the old text', 'run.sh': 'old' })
  linkSync(testEnv.resolvePath('linked.txt'), testEnv.resolvePath('twin.txt'))
  symlinkSync('gone.txt', testEnv.resolvePath('link'))
  const old = snapshotFiles(testEnv)
  const commands = 'rm gone.txt; echo made > made.txt; echo new > run.sh; chmod +x run.sh; ln -s run.sh l; mv l link'
  await testEnv.runPrompt(
    [
      mockToolCall('Read', { file_path: 'linked.txt' }),
      mockBashCall(commands),
      mockToolCall('Write', { file_path: 'linked.txt', content: 'A NEW AND LONGER TEXT' }),
    ],
    { args: ['--dangerously-skip-permissions'] },
  )
  const changed = snapshotFiles(testEnv)
  const expectRun = async (args, files, killPoint) => {
    const { code, stderr } = await testEnv.run(args)
    expect([code, snapshotFiles(testEnv), listTempFiles(testEnv)], `${JSON.stringify(killPoint)} ${stderr}`).toEqual([
      0,
      files,
      '',
    ])
  }

  async function listAllKillPoints() {
    await runWithKillPoint(testEnv, REWIND)
    const kinds = Map.groupBy(testEnv.read('~/changes').trim().split('\n'), (kind) => kind)
    await expectRun(UNDO, changed)
    return [...kinds.values()]
      .flatMap((operations) => operations.map((kind, index) => ({ kind, index })))
      .flatMap((killPoint) => ['undo', 'repeat'].map((next) => ({ ...killPoint, next })))
  }

  for (const killPoint of process.env.FUZZ_RUNS ? await listAllKillPoints() : CRITICAL_KILL_POINTS) {
    const { signal, stderr: stderrText } = await runWithKillPoint(testEnv, REWIND, { ...killPoint, share: 0.5 })
    // Previous contents are saved only once, so a later rewind performs fewer operations than the first.
    if (/ project /.test(killPoint.kind)) expect(signal, `${killPoint.kind} ${stderrText}`).toBe('SIGKILL')
    const broken = () => snapshotFiles(testEnv).filter((file) => !old.includes(file) && !changed.includes(file))
    if (killPoint.kind.includes('linked.txt') && broken().length > 0) {
      const { stderr } = await testEnv.run(['-p', '-c', '/rewind recover'])
      expect(stderr).toMatch(/linked\.txt, which may be half written/)
    }
    expect(broken(), killPoint.kind).toEqual([])
    if (killPoint.next === 'repeat') await expectRun(REWIND, old, killPoint)
    if (snapshotFiles(testEnv).join() !== changed.join()) await expectRun(UNDO, changed, killPoint)
  }
}, 900_000)

test('a temp file left by a killed process is removed when any conversation next starts', async () => {
  using testEnv = await createTestEnvironment()
  testEnv.model.addScript('Write', [mockToolCall('Write', { file_path: 'src/new.txt', content: 'text' })])
  await runWithKillPoint(testEnv, ['-p', 'Write', '--permission-mode', 'acceptEdits'], CRITICAL_KILL_POINTS[0])
  expect(listTempFiles(testEnv)).toContain('src/.reins-')
  await testEnv.runPrompt([mockToolCall('Write', { file_path: 'other.txt', content: '' })], {
    args: ['--allowedTools', 'Write'],
  })
  expect([listTempFiles(testEnv), testEnv.runShell('ls ~/.reins/drafts')]).toEqual(['', ''])
})
