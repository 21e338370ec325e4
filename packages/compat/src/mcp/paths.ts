import { basename } from 'node:path'
import type { StdioConfig } from './config.ts'

const DOTTED = /^\.\.?($|[/:])/
const FILE_NAME = /^[\w.][\w./-]*\.([cm]?[jt]s|py|rb|php|sh|jar|dll|json|ya?ml|toml|env|db|sqlite3?)$/
const FLAG = /^(--?[\w-]+=)?(.*)$/s
const SHELL = /^(ba|da|z)?sh$/
const PACKAGE_RUNNER = /^(npx|bunx|pnpx|uvx)$/

/**
 * Resolves the relative paths in `config` against `directory`, regardless of where the server starts. A bare word is a
 * path only if it resembles a file name and `hasFile` finds it: `npx some-server` must not resolve to a project
 * directory of that name.
 */
export function anchorPaths(config: StdioConfig, directory: string, hasFile: (path: string) => boolean): StdioConfig {
  const { command, args, env, cwd } = config
  // Not `join`: the value may be more than a path, as in `./data:/data`.
  const anchorPath = (path: string): string => (/^[/~]/.test(path) ? path : `${directory}/${path}`)
  const envFile = config.envFile && anchorPath(config.envFile)
  if (cwd !== undefined) return { ...config, cwd: anchorPath(cwd), envFile }
  const anchorIfPath = (word: string): string =>
    DOTTED.test(word) || (FILE_NAME.test(word) && hasFile(anchorPath(word))) ? anchorPath(word) : word
  const program = basename(command)
  const packageIndex = PACKAGE_RUNNER.test(program) ? args.findIndex((word) => !word.startsWith('-')) : -1
  const anchorArgument = (word: string, index: number): string => {
    // A shell would parse the directory's name as code.
    const isScript = SHELL.test(program) && /^-[a-z]*c$/.test(args[index - 1] ?? '')
    if (isScript || (index === packageIndex && !DOTTED.test(word))) return word
    const [, flag = '', value = ''] = FLAG.exec(word) ?? []
    return flag + anchorIfPath(value)
  }
  return {
    ...config,
    command: command.includes('/') ? anchorPath(command) : command,
    args: args.map(anchorArgument),
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, anchorIfPath(value)])),
    envFile,
  }
}
