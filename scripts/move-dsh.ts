// `npm run move-dsh -- [VERSION]`: moves every dsh pin to that version, or to the newest. See docs/harness.md.
import { execFileSync, spawnSync } from 'node:child_process'
import { globSync, readFileSync, writeFileSync } from 'node:fs'
import semver from 'semver'
import manifest from '../package.json' with { type: 'json' }
import { PNPM } from './checkout.js'
import { findFailedPatch, getBuildVersions, moveDsh, pinCordis, readHarnessManifests, unregisterPatch } from './pins.ts'

/** The `dsh` package is only the CLI, which a registry may have before it has the libraries. */
const REFERENCE_PACKAGE = '@deepseek-ai/dsh-app-boot'
const PINNED_FILES = ['package.json', '{packages,plugins}/*/package.json', 'pnpm-workspace.yaml', 'docs/web.md']

const readTextFile = (file: string): string => readFileSync(file, 'utf8')

/** Returns whether any file changed. */
function rewritePinnedFiles(change: (text: string) => string): boolean {
  const files = globSync(PINNED_FILES).filter((file) => change(readTextFile(file)) !== readTextFile(file))
  for (const file of files) writeFileSync(file, change(readTextFile(file)))
  return files.length > 0
}

function moveCordis(): boolean {
  const versions = getBuildVersions(readHarnessManifests())
  return rewritePinnedFiles((text) => pinCordis(text, versions))
}

function fetchNewestVersion(): string | undefined {
  const versions = execFileSync('npm', ['view', REFERENCE_PACKAGE, 'versions', '--json', '--loglevel=error'], {
    encoding: 'utf8',
  })
  return semver.rsort<string>(JSON.parse(versions))[0]
}

/** Installs, and returns the file names of the patches that it unregistered because they no longer apply. */
function installDependencies(): string[] {
  const flags = ['--no-frozen-lockfile', '--loglevel=warn', '--config.confirm-modules-purge=false']
  const { status, stdout, stderr } = spawnSync('npx', ['--yes', '--loglevel=error', PNPM, 'install', ...flags], {
    encoding: 'utf8',
  })
  if (status === 0) return []
  const patch = findFailedPatch(stdout + stderr)
  if (patch && rewritePinnedFiles((text) => unregisterPatch(text, patch))) return [patch, ...installDependencies()]
  throw new Error(`pnpm install failed:\n${stdout}${stderr}`)
}

const from = manifest.devDependencies[REFERENCE_PACKAGE]
const to = semver.valid(process.argv[2] ?? fetchNewestVersion())
if (!to) throw new Error('Pass an exact version of dsh, or none for the newest.')

const originalFiles = globSync([...PINNED_FILES, 'pnpm-lock.yaml']).map((file) => [file, readTextFile(file)] as const)
try {
  rewritePinnedFiles((text) => moveDsh(text, from, to))
  const failedPatches = installDependencies()
  // A different Cordis may in turn require different versions of the rest of its family.
  while (moveCordis()) failedPatches.push(...installDependencies())
  for (const patch of failedPatches) {
    console.warn(`patches/${patch} no longer applies, so it was removed from pnpm-workspace.yaml. Redo or delete it.`)
  }
  console.log(`dsh is pinned to ${to}, and was ${from}. Next, run \`npm run test:harness\`.`)
} catch (error) {
  for (const [file, text] of originalFiles) writeFileSync(file, text)
  console.error(`${String(error)}\ndsh ${to} cannot be installed, so every pin stays at ${from}.`)
  process.exitCode = 1
}
