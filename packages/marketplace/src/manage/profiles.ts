import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { readJsonObject, replaceFile, stripControlCharacters, UserError, withFileLock } from '@reins/base'
import { getValueAtPath, isRecord } from '@reins/compat/json'
import { isValidPluginName, NAME_RULE, parsePluginSource } from '@reins/compat/plugins'
import type { LoaderEntry } from '@reins/runtime/boot'
import { runNpm } from '../fetch/npm.ts'
import { StagingDirectory } from '../fetch/staging-directory.ts'
import { flattenRows } from '../load/patch.ts'
import { describeRow } from '../review/inspection.ts'
import { escapePluginText, FULL_ACCESS_WARNING } from '../review/review.ts'
import { getManagedValues } from '../settings.ts'
import type { ConsentContext } from './context.ts'

const PACKAGE_JSON = 'package.json'
const PACKAGE_LOCK = 'package-lock.json'

/** A profile, whose dsh plugins are the packages in its directory. */
export interface Profile {
  name: string
  /** Composes the profile's plugin entries as if `manifest` were its `package.json`. */
  composeRows(manifest: string | undefined): LoaderEntry[]
}

/** Applies the change in a staging directory, shows the difference, and only then replaces the profile's packages. */
export async function changeProfile(
  context: ConsentContext,
  profile: Profile,
  action: 'add' | 'remove' | 'update',
  spec: string,
): Promise<string> {
  const directory = getProfileDirectory(context, profile)
  const { name, version } = parseSpec(spec)
  const before = readJsonObject(join(directory, PACKAGE_JSON))
  if (action !== 'add') assertPackageInstalled(before, profile, name)
  if (action !== 'remove') assertUnrestricted(context)

  using staging = new StagingDirectory()
  const stagedDirectory = staging.createSubdirectory()
  writeFileSync(join(stagedDirectory, PACKAGE_JSON), JSON.stringify({ private: true, ...before }))
  for (const file of [PACKAGE_LOCK, '.npmrc'].filter((each) => existsSync(join(directory, each))))
    cpSync(join(directory, file), join(stagedDirectory, file))
  const args =
    action === 'remove'
      ? ['uninstall', '--', name]
      : ['install', '--save-exact', '--prefer-online', '--', `${name}@${version ?? 'latest'}`]
  await runNpm(context, stagedDirectory, args)
  const isBundle = syncBundleList(stagedDirectory, name)
  const [oldVersion, newVersion] = [before, readJsonObject(join(stagedDirectory, PACKAGE_JSON))].map((manifest) =>
    getDependencyVersion(manifest, name),
  )
  if (oldVersion === newVersion && action === 'update') return `${name} ${newVersion} is up to date.`

  const changes = diffRows(
    profile.composeRows(existsSync(join(directory, PACKAGE_JSON)) ? join(directory, PACKAGE_JSON) : undefined),
    profile.composeRows(join(stagedDirectory, PACKAGE_JSON)),
  )
  const heading = `${name} ${[oldVersion, newVersion].filter(Boolean).join(' → ')}, in the profile ${profile.name}`
  const lines = [
    heading,
    ...(changes.length > 0 ? changes : ['No plugin entries change.']).map((line) => `  ${escapePluginText(line)}`),
  ]
  if (action === 'remove') {
    await replacePackages(stagedDirectory, directory, before)
    return [...lines, `Removed ${name}.`].join('\n')
  }
  const question = `${action === 'add' ? 'Add' : 'Update'} ${name}?`
  await context.requestConsent({
    question,
    hasThirdPartyCode: true,
    text: [...lines, '', FULL_ACCESS_WARNING].join('\n'),
  })
  await replacePackages(stagedDirectory, directory, before)
  const rest = isBundle
    ? ''
    : ` It is not a bundle, so add a plugin entry for it in ${join(directory, 'cordis.patch.yml')}.`
  return `${name} ${newVersion} is in the profile ${profile.name}, from its next start.${rest}`
}

/** Explains why a package is in a profile, and which plugin entries use it. */
export async function explainPackage(context: ConsentContext, profile: Profile, spec: string): Promise<string> {
  const directory = getProfileDirectory(context, profile)
  const { name } = parseSpec(spec)
  const isInstalled =
    existsSync(join(directory, 'node_modules')) &&
    Object.keys(readLockedPackages(directory)).some((path) => path.endsWith(`node_modules/${name}`))
  if (!isInstalled) throw new UserError('not-installed', `The profile ${profile.name} has no package ${name}.`)
  const rows = flattenRows(profile.composeRows(join(directory, PACKAGE_JSON))).filter(
    (row) => `${row.name}/`.startsWith(`${name}/`) || row.name.includes(`/node_modules/${name}/`),
  )
  const reasons = stripControlCharacters(await runNpm(context, directory, ['explain', '--', name])).trimEnd()
  return [reasons, ...rows.map((row) => escapePluginText(`Entry ${row.id}: ${describeRow(row)}`))].join('\n')
}

function getProfileDirectory({ project }: ConsentContext, { name }: Profile): string {
  if (!isValidPluginName(name)) throw new UserError('usage', `A profile name must consist of ${NAME_RULE}.`)
  return join(project.paths.reinsHome, 'profiles', name)
}

function parseSpec(spec: string): { name: string; version: string | undefined } {
  const [, name = '', version] = /^(@?[^@]*)(?:@(.+))?$/.exec(spec) ?? []
  const source = parsePluginSource({ source: 'npm', package: name, version }, undefined)
  if (source.kind !== 'rejected') return { name, version }
  throw new UserError(
    'bad-source',
    `Invalid package: ${source.reason}. Specify NAME or NAME@VERSION. For local code, add a plugin entry to a patch.`,
  )
}

function assertPackageInstalled(manifest: Record<string, unknown>, profile: Profile, name: string): void {
  if (getDependencyVersion(manifest, name) === undefined)
    throw new UserError('not-installed', `The profile ${profile.name} has no package ${name}.`)
}

/** An npm package belongs to no marketplace, so any marketplace allowlist excludes it. */
function assertUnrestricted({ project }: ConsentContext): void {
  if (getManagedValues(project, 'strictKnownMarketplaces').length === 0) return
  throw new UserError('blocked', "Your organisation's policy allows plugins from its own marketplaces only.")
}

function getDependencyVersion(manifest: Record<string, unknown>, name: string): string | undefined {
  const version = getValueAtPath(manifest, ['dependencies', name])
  return typeof version === 'string' ? version : undefined
}

function readLockedPackages(directory: string): Record<string, unknown> {
  const { packages } = readJsonObject(join(directory, PACKAGE_LOCK))
  return isRecord(packages) ? packages : {}
}

/** Updates the profile's bundle list for package `name`, and returns whether it is a bundle. */
function syncBundleList(stagedDirectory: string, name: string): boolean {
  const manifest = readJsonObject(join(stagedDirectory, PACKAGE_JSON))
  const packageManifest =
    getDependencyVersion(manifest, name) && readJsonObject(join(stagedDirectory, 'node_modules', name, PACKAGE_JSON))
  const isBundle = getValueAtPath(packageManifest, ['dsh', 'bundle', 'patch']) !== undefined
  const dsh = isRecord(manifest['dsh']) ? manifest['dsh'] : {}
  const profile = isRecord(dsh['profile']) ? dsh['profile'] : {}
  const listed: unknown[] = Array.isArray(profile['bundles']) ? profile['bundles'] : []
  const bundles = isBundle ? [...new Set([...listed, name])] : listed.filter((other) => other !== name)
  writeFileSync(
    join(stagedDirectory, PACKAGE_JSON),
    `${JSON.stringify({ ...manifest, dsh: { ...dsh, profile: { ...profile, bundles } } }, null, 2)}\n`,
  )
  return isBundle
}

function diffRows(before: LoaderEntry[], after: LoaderEntry[]): string[] {
  // A bundle's files are named by absolute path, which differs in the staging directory.
  const formatRows = (rows: LoaderEntry[]): Set<string> =>
    new Set(
      flattenRows(rows).map(
        (row) => `${row.id}: ${describeRow({ ...row, name: row.name.replace(/^\/.*?\/node_modules\//, '') })}`,
      ),
    )
  const [oldLines, newLines] = [formatRows(before), formatRows(after)]
  return [
    ...[...oldLines.difference(newLines)].map((line) => `- ${line}`),
    ...[...newLines.difference(oldLines)].map((line) => `+ ${line}`),
  ]
}

/**
 * Replaces the profile's packages with the staged ones. `baseManifest` is the manifest that the change was computed
 * from.
 */
async function replacePackages(
  stagedDirectory: string,
  directory: string,
  baseManifest: Record<string, unknown>,
): Promise<void> {
  mkdirSync(directory, { recursive: true, mode: 0o700 })
  const packages = join(directory, 'node_modules')
  const [next, last] = [`${packages}.${process.pid}.next`, `${packages}.${process.pid}.last`]
  mkdirSync(join(stagedDirectory, 'node_modules'), { recursive: true })
  cpSync(join(stagedDirectory, 'node_modules'), next, { recursive: true, verbatimSymlinks: true })
  try {
    await withFileLock(join(directory, PACKAGE_JSON), () => {
      if (JSON.stringify(readJsonObject(join(directory, PACKAGE_JSON))) !== JSON.stringify(baseManifest)) {
        throw new UserError('stale', 'The profile changed in the meantime. Run the command again.')
      }
      if (existsSync(packages)) renameSync(packages, last)
      renameSync(next, packages)
      for (const file of [PACKAGE_JSON, PACKAGE_LOCK])
        replaceFile(join(directory, file), readFileSync(join(stagedDirectory, file)), 0o644)
    })
  } finally {
    for (const tempDirectory of [next, last]) rmSync(tempDirectory, { recursive: true, force: true })
  }
}
