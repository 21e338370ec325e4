import { spawnSync } from 'node:child_process'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { getJournalDirectory } from '../src/paths.ts'
import { PLUGIN, startConversation } from './setup.ts'

const FILE_PATHS = ['a', 'b', 'c', 'd'].map((name) => `src/${name}.ts`)

async function runInterruptedRename(failureMode) {
  const { testEnv, conversation } = await startConversation(
    Object.fromEntries(FILE_PATHS.map((name) => [name, 'old\r\n'])),
  )
  const directory = getJournalDirectory(conversation)
  const script = join(import.meta.dirname, 'fixtures/interrupted-rename.mjs')
  const run = spawnSync(
    process.execPath,
    [script, failureMode, directory, ...FILE_PATHS.map((name) => testEnv.resolvePath(name))],
    {
      encoding: 'utf8',
    },
  )
  const listJournals = () => readdirSync(directory).filter((name) => name !== 'locks')
  return {
    testEnv,
    directory,
    run,
    listJournals,
    readTexts: () => FILE_PATHS.map((name) => testEnv.read(name).trim()),
  }
}

test('rolls back a killed rename at the next start', async () => {
  const { testEnv, directory, run, listJournals, readTexts } = await runInterruptedRename('kill')
  expect([run.signal, readTexts()]).toEqual(['SIGKILL', ['new', 'new', 'old', 'old']])
  expect(statSync(join(directory, listJournals()[0])).mode & 0o777).toBe(0o600)
  const { stderr } = await testEnv.runPrompt([], { args: ['--plugin-dir', PLUGIN] })
  expect(stderr).toContain('An interrupted rename across 4 files was rolled back.')
  expect(FILE_PATHS.map((name) => testEnv.read(name))).toEqual(Array(4).fill('old\r\n'))
  expect([listJournals(), readdirSync(testEnv.resolvePath('src')).length]).toEqual([[], 4])
})

test('recovery preserves a later change and keeps a backup of the original bytes', async () => {
  const { testEnv, listJournals, readTexts } = await runInterruptedRename('kill')
  testEnv.write({ 'src/a.ts': 'mine' })
  const { stderr } = await testEnv.runPrompt([], { args: ['--plugin-dir', PLUGIN] })
  expect(stderr).toContain(`except in ${testEnv.resolvePath('src/a.ts')}`)
  expect(readTexts()).toEqual(['mine', 'old', 'old', 'old'])
  expect(listJournals()).toEqual([expect.stringMatching(/\.kept$/)])
})

test('rolls back the other files when a write fails', async () => {
  const { run, listJournals, readTexts } = await runInterruptedRename('full')
  expect(run.stderr).toContain('No space left on device. All files were restored.')
  expect([readTexts(), listJournals()]).toEqual([Array(4).fill('old'), []])
})
