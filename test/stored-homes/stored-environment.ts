import { readdirSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { createTestEnvironment } from '@reins/testkit'

export const FIXTURES = join(import.meta.dirname, 'fixtures')
export const UNFINISHED = join(import.meta.dirname, 'unfinished/fixtures')
export const PROMPT_FIXTURES = join(import.meta.dirname, 'prompts/fixtures')
export const HOME = '/stored/home'
const PROJECT = '/stored/project'

/**
 * Creates an environment that the program sees at `/stored`. Paths occur in compressed logs, in digests used as file
 * names and in signed data, so a home cannot be relocated by rewriting. With a fixed path it opens byte for byte.
 */
export async function createStoredEnvironment(program?: string) {
  const testEnv = await createTestEnvironment({}, { trusted: false })
  const machine = readdirSync('/', { withFileTypes: true }).flatMap((entry) => {
    const path = `/${entry.name}`
    return entry.isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--dev-bind-try', path, path]
  })
  const view = [...machine, '--bind', testEnv.root, '/stored', '--chdir', PROJECT, '--setenv', 'HOME', HOME]
  const [node, built] = testEnv.command
  testEnv.command = ['bwrap', '--die-with-parent', ...view, node, program ?? built]
  return testEnv
}

export const listFilesRecursively = (directory: string) =>
  readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name).slice(directory.length + 1))
    .filter((file) => !/(^|\/)\.git\//.test(file))
