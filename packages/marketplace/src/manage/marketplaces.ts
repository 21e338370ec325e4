import { writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { formatCount, isInside, resolvePath, statIfPresent, UserError } from '@reins/base'
import { type Diagnostic, formatDiagnostic } from '@reins/compat/diagnostics'
import {
  describeMarketplace,
  isMarketplacePermitted,
  type MarketplaceSource,
  parseGitSource,
  parseRemoteMarketplace,
  splitPluginId,
  stripUrlCredentials,
} from '@reins/compat/plugins'
import { editSettings, type Project } from '@reins/config'
import { downloadFile } from '../fetch/download.ts'
import { checkOutCommit } from '../fetch/git.ts'
import { StagingDirectory } from '../fetch/staging-directory.ts'
import { PluginLocator } from '../load/locator.ts'
import { getMarketplacePolicy, type Scope, SCOPES } from '../settings.ts'
import { copyToStore, updateLock } from '../store/copies.ts'
import { type Catalogue, getLocalPath, type KnownMarketplace, readCatalogue } from '../store/marketplaces.ts'
import type { OperationContext } from './context.ts'
import { assertNameAvailable, assertUnreserved } from './marketplace-names.ts'
import { removeFromStore } from './removal.ts'
import { listScopesWithKey, removeSettingsKeys } from './enablement.ts'

export async function addMarketplace(context: OperationContext, input: string, scope: Scope = 'user'): Promise<string> {
  const { project } = context
  const source = parseMarketplaceInput(project, input)
  if (scope === 'project' && stripUrlCredentials(input) !== input) {
    throw new UserError(
      'secret-in-url',
      "That URL contains a password, which must not be saved in the project's settings.",
    )
  }
  const { catalogue, issues } = await fetchMarketplace(context, source)
  if (scope !== 'user') {
    const path = getLocalPath(source)
    const portable =
      path && isInside(project.root, path) ? { ...source, path: `./${relative(project.root, path)}` } : source
    await editSettings(project, scope, () => [[['extraKnownMarketplaces', catalogue.name], { source: portable }]])
  }
  return [
    `Added the marketplace ${catalogue.name}, with ${formatCount(catalogue.entries.size, 'plugin')}.`,
    ...issues,
  ].join('\n')
}

/** Fetches the marketplace's latest catalogue. Installed plugins are unchanged. */
export async function updateMarketplace(context: OperationContext, marketplace: KnownMarketplace): Promise<string> {
  if (marketplace.origin === 'official') return `${marketplace.name} is updated with Reins.`
  const isLive =
    marketplace.source.source === 'settings' || (marketplace.origin !== 'added' && getLocalPath(marketplace.source))
  if (isLive) return `${marketplace.name} is loaded in place, so there is nothing to update.`
  const { catalogue, issues } = await fetchMarketplace(context, marketplace.source, marketplace.name)
  return [`Updated ${marketplace.name}: ${formatCount(catalogue.entries.size, 'plugin')}.`, ...issues].join('\n')
}

/** Also uninstalls its plugins, unless `scope` is set and another scope still declares it. */
export async function removeMarketplace({ project }: OperationContext, name: string, scope?: Scope): Promise<string> {
  const locator = new PluginLocator(project)
  const { origin } = getMarketplace(locator, name)
  if (origin === 'official') throw new UserError('official', `${name} is part of Reins. Its plugins can be disabled.`)
  if (origin === 'claude-code') {
    throw new UserError(
      'not-ours',
      `${name} was added in Claude Code, whose files Reins never changes. Remove it there.`,
    )
  }
  const key = ['extraKnownMarketplaces', name] as const
  const declaring = listScopesWithKey(project, key)
  for (const each of declaring.filter((other) => other === (scope ?? other)))
    await removeSettingsKeys(project, each, [key])
  if (scope && declaring.some((other) => other !== scope)) return `Removed ${name} from the ${scope} settings.`

  const ids = Object.keys(locator.lock.plugins).filter((id) => splitPluginId(id).marketplace === name)
  for (const each of SCOPES)
    await removeSettingsKeys(
      project,
      each,
      ids.map((id) => ['enabledPlugins', id]),
    )
  await removeFromStore(project, ids, { marketplace: name })
  const remains = new PluginLocator(project).marketplaces.has(name)
    ? ' Claude Code, or a settings file, still declares it.'
    : ''
  return `Removed the marketplace ${name}${ids.length > 0 ? `, and uninstalled ${ids.join(', ')}` : ''}.${remains}`
}

export function getMarketplace(locator: PluginLocator, name: string): KnownMarketplace {
  const marketplace = locator.marketplaces.get(name)
  if (marketplace) return marketplace
  const source = name === 'claude-plugins-official' ? `anthropics/${name}` : 'SOURCE'
  throw new UserError(
    'no-marketplace',
    `Unknown marketplace "${name}". Add it with \`reins plugin marketplace add ${source}\`.`,
  )
}

/** Opens a marketplace to install from. One that is declared in settings but not yet fetched is fetched now. */
export async function openMarketplace(
  context: OperationContext,
  name: string,
): Promise<{ marketplace: KnownMarketplace; catalogue: Catalogue }> {
  const find = (): KnownMarketplace => getMarketplace(new PluginLocator(context.project), name)
  let marketplace = find()
  if (marketplace.origin !== 'official') assertPermitted(context.project, marketplace.source)
  if (marketplace.source.source !== 'settings' && !(marketplace.location && statIfPresent(marketplace.location))) {
    await fetchMarketplace(context, marketplace.source, name)
    marketplace = find()
  }
  return { marketplace, catalogue: readMarketplace(marketplace).catalogue }
}

function parseMarketplaceInput({ options, paths }: Project, input: string): MarketplaceSource {
  const path = resolvePath(input, options.cwd, paths.home)
  const stats = input.includes('://') ? undefined : statIfPresent(path)
  if (stats) return { source: stats.isDirectory() ? 'directory' : 'file', path }
  const remote = parseRemoteMarketplace(input)
  if (remote) return remote
  const reason = /^[./~]/.test(input)
    ? 'does not exist'
    : 'is not a directory, owner/repo, a git URL or the URL of a .json file'
  throw new UserError('bad-source', `"${stripUrlCredentials(input)}" ${reason}.`)
}

function assertPermitted(project: Project, source: MarketplaceSource): void {
  if (isMarketplacePermitted(getMarketplacePolicy(project), source)) return
  throw new UserError(
    'blocked',
    `Your organisation's policy does not allow the marketplace ${describeMarketplace(source)}.`,
  )
}

/** `expected` is the marketplace's existing name, which it keeps even if its file now has another. */
async function fetchMarketplace(
  context: OperationContext,
  source: MarketplaceSource,
  expected?: string,
): Promise<ReturnType<typeof readMarketplace>> {
  const { project } = context
  assertPermitted(project, source)
  using staging = new StagingDirectory()
  const copy = getLocalPath(source) ? undefined : staging.createSubdirectory()
  const commit = copy && (await fetchMarketplaceFiles(context, source, copy))
  const result = readMarketplace({ name: '', source, origin: 'added', location: copy ?? getLocalPath(source) })
  const name = expected ?? result.catalogue.name
  assertUnreserved(name, source)
  if (expected === undefined) assertNameAvailable(project, name, source)
  const directory = copy && copyToStore(project.paths, 'marketplaces', name, copy)
  await updateLock(project.paths, ({ marketplaces }) => {
    marketplaces[name] = { source, folder: directory, commit, updatedAt: new Date().toISOString() }
  })
  return result
}

async function fetchMarketplaceFiles(
  context: OperationContext,
  source: MarketplaceSource,
  directory: string,
): Promise<string | undefined> {
  if (source.source === 'url') {
    writeFileSync(join(directory, 'marketplace.json'), await downloadFile(context, source.url, source.headers))
    return undefined
  }
  const repository = parseGitSource({ ...source })
  if (repository.kind === 'rejected')
    throw new UserError('bad-source', stripUrlCredentials(`Invalid source: ${repository.reason}.`))
  return checkOutCommit(context, { ...repository, path: undefined }, directory)
}

function readMarketplace(marketplace: KnownMarketplace): { catalogue: Catalogue; issues: string[] } {
  const diagnostics: Diagnostic[] = []
  const catalogue = readCatalogue(marketplace, (issue) => diagnostics.push(issue))
  const stagingPath = getLocalPath(marketplace.source) ? undefined : marketplace.location
  const issues = diagnostics
    .map(formatDiagnostic)
    .map((issue) => (stagingPath ? issue.replaceAll(stagingPath, describeMarketplace(marketplace.source)) : issue))
  if (catalogue) return { catalogue, issues }
  throw new UserError('bad-marketplace', issues.join('\n'))
}
