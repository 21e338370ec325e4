import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { PNPM, PROGRAM, ROOT } from './checkout.js'

const MIN_NODE_MAJOR = 26
const BUILD_INPUTS = ['scripts', 'packages', 'plugins', 'marketplace.json', 'package.json', 'pnpm-lock.yaml']
const INSTALL_STAMP = join(ROOT, 'node_modules/.reins-installed')
const BIN = join(ROOT, 'node_modules/.bin')

/** Installs and builds whatever is out of date. It prints only to stderr, since stdout is the program's. */
export function setUpCheckout() {
  if (Number.parseInt(process.versions.node, 10) < MIN_NODE_MAJOR)
    exitWithError(`Reins needs Node ${MIN_NODE_MAJOR} or later, and this is ${process.versions.node}.`)
  installIfStale()
  buildIfStale()
}

export function buildIfStale() {
  const inputs = BUILD_INPUTS.map((name) => join(ROOT, name))
  if (getLatestMtime(PROGRAM) <= Math.max(...inputs.map(getLatestMtime)))
    runStep('Building', process.execPath, ['scripts/build.ts'])
}

/** Returns the environment for a tool that runs in the checkout. */
export function getToolEnvironment() {
  return { ...process.env, PATH: [BIN, process.env['PATH']].join(delimiter) }
}

function installIfStale() {
  const manifests = ['packages', 'plugins'].flatMap(listChildPaths).map((directory) => join(directory, 'package.json'))
  const hash = createHash('sha256')
  for (const file of [
    'package.json',
    'pnpm-workspace.yaml',
    'pnpm-lock.yaml',
    ...manifests,
    ...listChildPaths('patches'),
  ]) {
    if (existsSync(join(ROOT, file))) hash.update(readFileSync(join(ROOT, file)))
  }
  const expectedHash = hash.digest('hex')
  if (existsSync(INSTALL_STAMP) && readFileSync(INSTALL_STAMP, 'utf8') === expectedHash) return
  const flags = ['--frozen-lockfile', '--prod=false', '--loglevel=warn', '--config.confirm-modules-purge=false']
  runStep('Installing dependencies', 'npx', ['--yes', '--loglevel=error', PNPM, 'install', ...flags])
  writeFileSync(INSTALL_STAMP, expectedHash)
}

/** @param {string} directory */
function listChildPaths(directory) {
  return existsSync(join(ROOT, directory))
    ? readdirSync(join(ROOT, directory)).map((name) => join(directory, name))
    : []
}

/**
 * Returns the latest mtime under `path`. A directory's own mtime counts too, since it shows that a file was removed.
 * @param {string} path
 * @returns {number}
 */
function getLatestMtime(path) {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats?.mtimeMs ?? 0
  const names = readdirSync(path).filter((name) => !['node_modules', 'dist', 'test', 'assets'].includes(name))
  return Math.max(stats.mtimeMs, ...names.map((name) => getLatestMtime(join(path, name))))
}

/**
 * @param {string} label
 * @param {string} command
 * @param {string[]} args
 */
function runStep(label, command, args) {
  console.error(`${label}...`)
  // npm passes its flags down as environment variables, and those that set the install location do not apply here.
  const excludedVariables =
    /^npm_config_(global|location|prefix|global_prefix|local_prefix|dry_run|omit|call|package)$/i
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !excludedVariables.test(name)))
  const { status, error } = spawnSync(command, args, { cwd: ROOT, env, stdio: ['ignore', 2, 2] })
  if (status !== 0) exitWithError(`${label} failed${error ? `: ${error.message}` : '.'}`)
}

/**
 * @param {string} message
 * @returns {never}
 */
function exitWithError(message) {
  console.error(message)
  process.exit(1)
}
