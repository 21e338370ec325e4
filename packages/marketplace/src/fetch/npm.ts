import { copyFileSync, existsSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { readJsonObject, runProcess, UserError } from '@reins/base'
import { type NpmSource, stripUrlCredentials } from '@reins/compat/plugins'
import type { OperationContext } from '../manage/context.ts'

const TIMEOUT_MS = 180_000

const NO_SCRIPTS_FLAGS = [
  '--ignore-scripts',
  // A git dependency runs its own build scripts, even with `--ignore-scripts`.
  '--git=false',
  // A plugin's peer dependencies are the harness's packages, which the running process provides.
  '--legacy-peer-deps',
  '--no-audit',
  '--no-fund',
  '--no-update-notifier',
]

/** Runs npm in `directory` with install scripts disabled, and returns its stdout. */
export async function runNpm(
  { project, signal }: OperationContext,
  directory: string,
  args: string[],
): Promise<string> {
  // Under `npm start`, these variables configure that run, including its silent log level.
  const inherited = Object.entries(project.env).filter(
    ([name]) => !/^npm_config_(global|.*prefix|loglevel)$/.test(name),
  )
  const options = { cwd: directory, env: Object.fromEntries(inherited), signal, timeoutMs: TIMEOUT_MS }
  const { exitCode, stdout, stderr, failure } = await runProcess(
    'npm',
    [...NO_SCRIPTS_FLAGS, `--prefix=${directory}`, ...args],
    options,
  )
  signal.throwIfAborted()
  if (exitCode === 0) return stdout
  const lines = stderr
    .split('\n')
    .flatMap((line) => /^npm (?:error|ERR!) (?!code |A complete log)(.+)/.exec(line)?.[1] ?? [])
  throw new UserError(
    'npm',
    stripUrlCredentials(`npm ${args[0]} failed: ${failure ?? (lines.slice(0, 3).join(' ') || stderr.trim())}`),
  )
}

/** Installs a package into an empty `directory`, with its dependencies nested inside it. */
export async function unpackNpmPackage(
  context: OperationContext,
  source: NpmSource,
  directory: string,
): Promise<{ root: string; version: string }> {
  const registry = source.registry === undefined ? [] : [`--registry=${source.registry}`]
  const spec = `${source.package}@${source.version ?? 'latest'}`
  await runNpm(context, directory, [
    'install',
    '--install-strategy=shallow',
    '--prefer-online',
    ...registry,
    '--',
    spec,
  ])
  const root = join(directory, 'node_modules', source.package)
  return { root, version: String(readJsonObject(join(root, 'package.json'))['version']) }
}

/**
 * Installs the packages that a plugin's lock file pins. npm runs in a separate `directory`, so that it does not read
 * the plugin's `.npmrc`.
 */
export async function installPackages(context: OperationContext, root: string, directory: string): Promise<void> {
  for (const name of ['package.json', 'package-lock.json', 'npm-shrinkwrap.json']) {
    if (existsSync(join(root, name))) copyFileSync(join(root, name), join(directory, name))
  }
  await runNpm(context, directory, ['ci'])
  if (existsSync(join(directory, 'node_modules')))
    renameSync(join(directory, 'node_modules'), join(root, 'node_modules'))
}
