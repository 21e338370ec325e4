import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { UserError } from '@reins/base'
import {
  describeMarketplace,
  formatPluginId,
  type GitSource,
  type MarketplaceEntry,
  parseGitSource,
  stripUrlCredentials,
} from '@reins/compat/plugins'
import semver from 'semver'
import type { OperationContext } from '../manage/context.ts'
import { type Catalogue, findMarketplaceBoundary, type KnownMarketplace } from '../store/marketplaces.ts'
import { copyPlugin } from './copy.ts'
import { checkOutCommit, getHeadCommit, listRemoteTags } from './git.ts'
import { unpackNpmPackage } from './npm.ts'
import type { StagingDirectory } from './staging-directory.ts'

/** A plugin that a marketplace lists. */
export interface MarketplaceListing {
  marketplace: KnownMarketplace
  catalogue: Catalogue
  entry: MarketplaceEntry
}

export interface FetchedPlugin {
  root: string
  from: string
  commit?: string | undefined
  /** The version of its npm package or git tag. */
  version?: string | undefined
}

/** Fetches a plugin's files into the staging directory. `ranges` are the version ranges that its dependents require. */
export async function fetchEntry(
  context: OperationContext,
  listing: MarketplaceListing,
  ranges: string[],
  staging: StagingDirectory,
): Promise<FetchedPlugin> {
  const { project } = context
  const { marketplace, catalogue, entry } = listing
  const id = formatPluginId(entry.name, marketplace.name)
  const tagged = ranges.length > 0 ? await findTaggedRelease(context, listing, ranges, staging) : undefined
  const source = tagged?.source ?? entry.source
  const root = staging.createSubdirectory()
  switch (source.kind) {
    case 'rejected':
      throw new UserError('bad-source', stripUrlCredentials(`${id} was rejected: ${source.reason}.`))
    case 'relative': {
      if (catalogue.root === undefined) {
        throw new UserError(
          'bad-source',
          `${id} has a path relative to its marketplace file. Add the marketplace's repository instead.`,
        )
      }
      const boundary = findMarketplaceBoundary(project, marketplace, catalogue.root)
      copyPlugin(project, { id, sourceRoot: catalogue.root, path: source.path, boundary }, root)
      const isClone = marketplace.origin === 'claude-code' && existsSync(join(catalogue.root, '.git'))
      const commit = isClone ? await getHeadCommit(context, catalogue.root) : marketplace.commit
      return { root, commit, from: `${describeMarketplace(marketplace.source)}, ${source.path}` }
    }
    case 'git': {
      const clone = staging.createSubdirectory()
      const commit = await checkOutCommit(context, source, clone)
      copyPlugin(project, { id, sourceRoot: clone, path: source.path ?? '.' }, root)
      const from = [stripUrlCredentials(source.url), source.path].filter(Boolean).join(', ')
      return { root, commit, from, version: tagged?.version }
    }
    case 'npm': {
      const unpacked = await unpackNpmPackage(context, source, staging.createSubdirectory())
      copyPlugin(project, { id, sourceRoot: unpacked.root, path: '.' }, root)
      return { root, version: unpacked.version, from: `npm, ${source.package}@${unpacked.version}` }
    }
  }
}

export const satisfiesAll = (version: string | undefined, ranges: string[]): boolean =>
  ranges.every((range) => version !== undefined && semver.satisfies(version, range))

/** Finds the highest tag `NAME--vVERSION` that satisfies every range, in the plugin's repository. */
async function findTaggedRelease(
  context: OperationContext,
  listing: MarketplaceListing,
  ranges: string[],
  staging: StagingDirectory,
): Promise<{ source: GitSource; version: string } | undefined> {
  const repository = getGitSource(listing)
  if (!repository) return undefined
  const prefix = `${listing.entry.name}--v`
  const [version] = (await listRemoteTags(context, repository.url, staging.createSubdirectory()))
    .flatMap((tag) => (tag.startsWith(prefix) ? tag.slice(prefix.length) : []))
    .filter((tagged) => satisfiesAll(tagged, ranges))
    .toSorted(semver.rcompare)
  return version === undefined
    ? undefined
    : { version, source: { ...repository, ref: prefix + version, sha: undefined } }
}

function getGitSource({
  marketplace,
  catalogue: { root },
  entry: { source },
}: MarketplaceListing): GitSource | undefined {
  if (source.kind !== 'relative') return source.kind === 'git' ? source : undefined
  if (marketplace.source.source !== 'git' && marketplace.source.source !== 'github') {
    const isRepository = root !== undefined && existsSync(join(root, '.git'))
    return isRepository ? { kind: 'git', url: `file://${root}`, path: source.path } : undefined
  }
  const marketplaceRoot = dirname(marketplace.source.path ?? '').replace(/\.claude-plugin$/, '')
  const remote = parseGitSource({ ...marketplace.source, path: join(marketplaceRoot, source.path) })
  return remote.kind === 'git' ? remote : undefined
}
