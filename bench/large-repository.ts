// Commands, edits and searches in a git repository of 50,000 tracked files.
import assert from 'node:assert/strict'
import { mkdtempSync, renameSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { mockBashCall, mockToolCall, type ScriptStep, type TestEnvironment } from '@reins/testkit'
import { median, range } from './statistics.ts'
import { getStepDurations, runTurn, type Turn } from './turn.ts'
import type { Figures, Workload } from './workloads.ts'

const TRACKED_FILE_COUNT = 50_000
const PAIR_COUNT = 5

export const largeRepositoryWorkloads: Record<string, Workload> = {
  async 'large-repo-script'(testEnv) {
    // The script changes nothing, but the agent cannot know that. It represents a test run or a linter.
    const commands = range(10).map((i) => mockBashCall(`./check.sh ${i}`))
    return getCallFigures(await runInRepository(testEnv, commands, /checked/))
  },

  async 'large-repo-edit-test'(testEnv) {
    const file_path = testEnv.resolvePath('edited.txt')
    const pairs = range(PAIR_COUNT).flatMap((i) => [
      mockToolCall('Edit', { file_path, old_string: `revision ${i}`, new_string: `revision ${i + 1}` }),
      mockBashCall(`./check.sh ${i}`),
    ])
    const { requests, stepsCpuMs } = await runInRepository(
      testEnv,
      [mockToolCall('Read', { file_path }), ...pairs],
      /checked/,
    )
    const totalMs = getStepDurations(requests.slice(1)).reduce((sum, ms) => sum + ms)
    return { 'ms a pair': totalMs / PAIR_COUNT, 'CPU ms a pair': stepsCpuMs / PAIR_COUNT }
  },

  async 'large-repo-grep'(testEnv) {
    const searches = ['import', 'shared', 'export'].map((pattern) => mockToolCall('Grep', { pattern }))
    return getCallFigures(await runInRepository(testEnv, searches, /module-\d+\.ts/))
  },

  async 'large-repo-glob'(testEnv) {
    const searches = ['**/*.ts', '**/*.{ts,tsx}', '**/*.{ts,js}'].map((pattern) => mockToolCall('Glob', { pattern }))
    return getCallFigures(await runInRepository(testEnv, searches, /\.ts/))
  },
}

function getCallFigures({ requests, stepsCpuMs, peakMiB }: Turn): Figures {
  const durations = getStepDurations(requests)
  return { 'ms a call': median(durations), 'CPU ms a call': stepsCpuMs / durations.length, 'peak MiB': peakMiB }
}

/** Where the repository is kept between measurements. It takes much longer to create than to measure. */
let storedRepository: string | undefined

/** Runs `steps` with the large repository as the project, and checks the last result against `expected`. */
async function runInRepository(testEnv: TestEnvironment, steps: ScriptStep[], expected: RegExp): Promise<Turn> {
  if (storedRepository) {
    rmSync(testEnv.project, { recursive: true })
    renameSync(storedRepository, testEnv.project)
  } else {
    await populateRepository(testEnv)
    const directory = mkdtempSync(join(tmpdir(), 'reins-bench-'))
    process.once('exit', () => rmSync(directory, { recursive: true, force: true }))
    storedRepository = join(directory, 'repository')
  }
  try {
    testEnv.write({ 'edited.txt': 'revision 0\n' })
    const result = await runTurn(testEnv, steps, ['--allowedTools', 'Bash,Edit,Glob,Grep'])
    assert.match(result.requests.at(-1)?.lastResult.text ?? '', expected)
    return result
  } finally {
    renameSync(testEnv.project, storedRepository)
  }
}

/** For N tracked files there are also N ignored files, N/10 untracked files and N/100 modified files. */
async function populateRepository(testEnv: TestEnvironment): Promise<void> {
  const getSourcePath = (i: number): string => `packages/pkg-${i % 50}/src/dir-${Math.floor(i / 1000)}/module-${i}.ts`
  testEnv.write({ '.gitignore': 'node_modules/\n', 'check.sh': '#!/bin/sh\necho checked\n' })
  for (const i of range(TRACKED_FILE_COUNT)) {
    testEnv.write({
      [getSourcePath(i)]: `import { log } from 'shared'\n${`export const value${i} = ${i}\n`.repeat(20)}`,
      [`node_modules/dep-${i % 500}/lib/part-${i}.ts`]: `export const dependency${i} = ${i}\n`,
    })
  }
  testEnv.runShell('git config gc.auto 0 && git config maintenance.auto false && git add . && git commit -qm sources')
  for (const i of range(TRACKED_FILE_COUNT / 10))
    testEnv.write({ [`scratch/run-${i % 20}/result-${i}.txt`]: `result ${i}\n`.repeat(100) })
  for (const i of range(TRACKED_FILE_COUNT / 100)) {
    const path = getSourcePath(i * 100 + 1)
    testEnv.write({ [path]: `${testEnv.read(path)}// modified\n` })
  }
  // Git rereads each file whose mtime is not older than the index's, so refresh the index once they all are.
  await sleep(2500)
  testEnv.runShell('git status --short')
}
