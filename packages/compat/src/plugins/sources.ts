import { isRecord } from '../json/index.ts'
import { isContainedPath } from './names.ts'
import { asString } from './values.ts'

export interface GitSource {
  kind: 'git'
  url: string
  ref?: string | undefined
  sha?: string | undefined
  /** The subdirectory in the repository. */
  path?: string | undefined
}

export interface NpmSource {
  kind: 'npm'
  package: string
  version: string | undefined
  registry: string | undefined
}

export interface RejectedSource {
  kind: 'rejected'
  reason: string
}

/** The location of a marketplace entry's files. */
export type PluginSource = { kind: 'relative'; path: string } | GitSource | NpmSource | RejectedSource

/** A marketplace's source, in the format of Claude Code's settings. In a repository, `path` names the catalog file. */
export type MarketplaceSource =
  | { source: 'github'; repo: string; ref?: string | undefined; path?: string | undefined }
  | { source: 'git'; url: string; ref?: string | undefined; path?: string | undefined }
  | { source: 'url'; url: string; headers?: Record<string, unknown> | undefined }
  | { source: 'directory' | 'file'; path: string }
  | { source: 'settings'; plugins: unknown[] }

const REPOSITORY = /^[a-z\d][\w-]*\/[\w.-]+$/i
/** Excludes `ext::` and other remote helpers, and anything that git or ssh would parse as an option. */
const GIT_URL = /^(?:(?:https?|ssh|git):\/\/(?!-|[^/]*@-)[^\s]+|file:\/\/\/.+|\w[\w.-]*@\w[\w.-]*:(?!-)\S+)$/
const PACKAGE = /^(?:@\w[\w.-]*\/)?\w[\w.-]*$/

const rejectSource = (reason: string): RejectedSource => ({ kind: 'rejected', reason })

export function parsePluginSource(raw: unknown, pluginRoot: string | undefined): PluginSource {
  if (typeof raw === 'string') {
    const path = pluginRoot !== undefined && /^[^./][^/]*$/.test(raw) ? `${pluginRoot}/${raw}` : raw
    return isContainedPath(path) ? { kind: 'relative', path } : rejectSource(`its path ${path} leaves the marketplace`)
  }
  if (!isRecord(raw)) return rejectSource('it has no "source"')
  const kind = asString(raw['source']) ?? ''
  if (kind === 'npm') return parseNpmSource(raw)
  if (kind === 'archive' || kind === 'command') return rejectSource(`Reins does not support "${kind}" sources`)
  return ['github', 'url', 'git', 'git-subdir'].includes(kind)
    ? parseGitSource(raw)
    : rejectSource(`"${kind}" is not a known source type`)
}

/** Parses the repository in `fields`, rejecting values that are unsafe to pass to git. */
export function parseGitSource(fields: Record<string, unknown>): GitSource | RejectedSource {
  const [location = '', ref, sha, path] = [
    fields['repo'] ?? fields['url'],
    fields['ref'],
    fields['sha'],
    fields['path'],
  ].map(asString)
  const url = REPOSITORY.test(location) ? `https://github.com/${location.replace(/\.git$/, '')}.git` : location
  if (!GIT_URL.test(url)) return rejectSource(`"${location}" is neither owner/repo nor a git URL`)
  if (ref !== undefined && !/^\w[^\s:~^?*[\\]*$/.test(ref)) return rejectSource(`"${ref}" is not a branch or tag`)
  if (sha !== undefined && !/^[\da-f]{40}([\da-f]{24})?$/i.test(sha))
    return rejectSource(`"${sha}" is not a full commit id`)
  if (path !== undefined && !isContainedPath(path)) return rejectSource(`its path ${path} leaves the repository`)
  return { kind: 'git', url, ref, sha: sha?.toLowerCase(), path }
}

function parseNpmSource(fields: Record<string, unknown>): NpmSource | RejectedSource {
  const [name = '', version, registry] = [fields['package'], fields['version'], fields['registry']].map(asString)
  if (!PACKAGE.test(name) || /\.(tgz|tar|tar\.gz)$/.test(name))
    return rejectSource(`"${name}" is not the name of a package`)
  // npm would also accept a URL or a path here, and build it.
  if (version !== undefined && !/^(?!\.|.*\.t(gz|ar))[\w.+^~<>=|* -]+$/.test(version))
    return rejectSource(`"${version}" is not a version`)
  if (registry !== undefined && !/^https?:\/\/\S+$/.test(registry)) return rejectSource(`"${registry}" is not a URL`)
  return { kind: 'npm', package: name, version, registry }
}

/** Parses the argument of `marketplace add`. Returns undefined for a local path. */
export function parseRemoteMarketplace(input: string): MarketplaceSource | undefined {
  const [, repo = '', pinned] = /^([^@#]+)(?:[@#](.+))?$/.exec(input) ?? []
  if (REPOSITORY.test(repo)) return { source: 'github', repo, ref: pinned }
  const [url = '', ref] = input.split('#')
  if (/^https?:\/\/[^?]+\.json(\?.*)?$/.test(url)) return { source: 'url', url }
  return GIT_URL.test(url) ? { source: 'git', url, ref } : undefined
}

export function parseMarketplaceSource(raw: unknown): MarketplaceSource | undefined {
  if (!isRecord(raw)) return undefined
  const { source, headers, plugins } = raw
  const [repo, url, ref, path] = [raw['repo'], raw['url'], raw['ref'], raw['path']].map(asString)
  if (source === 'github' && repo) return { source, repo, ref, path }
  if (source === 'git' && url) return { source, url, ref, path }
  if (source === 'url' && url) return { source, url, headers: isRecord(headers) ? headers : undefined }
  if ((source === 'directory' || source === 'file') && path) return { source, path }
  return source === 'settings' && Array.isArray(plugins) ? { source, plugins } : undefined
}

/** Removes the password or token from each URL in `text`. */
export const stripUrlCredentials = (text: string): string => text.replace(/(https?:\/\/)[^/\s]+@/g, '$1')

export function describeMarketplace(from: MarketplaceSource): string {
  if (from.source === 'settings') return 'settings'
  if (from.source === 'url') return stripUrlCredentials(from.url).replace(/\?.*/, '')
  if (from.source !== 'github' && from.source !== 'git') return from.path
  return stripUrlCredentials(from.source === 'git' ? from.url : from.repo) + (from.ref ? `#${from.ref}` : '')
}
