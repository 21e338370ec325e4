import { delimiter, dirname, extname, isAbsolute, join, resolve } from 'node:path'
import { isInside, listAncestorDirectories, statIfPresent } from '@reins/base'
import { activePlugins } from '@reins/core'
import { getDataPath, type ProjectScope } from '../paths.ts'
import { BUILT_IN_SERVERS, type Server } from './catalog.ts'

/** Returns the servers in precedence order: the first that handles an extension is used. */
export const listServers = (scope: ProjectScope): Server[] => [
  ...activePlugins(scope).flatMap(({ languageServers }) => languageServers),
  ...BUILT_IN_SERVERS,
]

export const getLanguageId = ({ extensionToLanguage }: Server, path: string): string | undefined =>
  extensionToLanguage[extname(path)] ?? extensionToLanguage[extname(path).toLowerCase()]

export const findServer = (scope: ProjectScope, path: string): Server | undefined =>
  listServers(scope).find((server) => getLanguageId(server, path))

/** The directory name includes the package versions, so that a changed version is installed again. */
export const getPackagesDirectory = (scope: ProjectScope, packages: string[]): string =>
  getDataPath(scope, 'servers', packages.join('+'))

/** Searches the project first, then the user's PATH and plugin directories, then the fetched packages. */
export function findServerExecutable(scope: ProjectScope, { command, packages, env }: Server): string | undefined {
  const { directory, root, env: inherited } = scope.project
  const projectDirectories = listAncestorDirectories(directory)
    .filter((binDirectory) => isInside(root, binDirectory))
    .flatMap((binDirectory) => [join(binDirectory, 'node_modules/.bin'), join(binDirectory, '.venv/bin')])
  const plugins = activePlugins(scope).flatMap(({ bin }) => bin ?? [])
  const onPath = (env['PATH'] ?? inherited['PATH'] ?? '').split(delimiter).filter(isAbsolute)
  const fetched = packages ? [join(getPackagesDirectory(scope, packages), 'node_modules/.bin')] : []
  const candidates = command.includes('/')
    ? [resolve(directory, command)]
    : [...projectDirectories, ...onPath, ...plugins, ...fetched].map((binDirectory) => join(binDirectory, command))
  return candidates.find(isExecutable)
}

/** Appends the directory of the running Node, as a fallback for npm servers when the user has no Node. */
export const appendNodeToPath = (path: string | undefined): string =>
  [path, dirname(process.execPath)].filter(Boolean).join(delimiter)

export function formatInstallHint({ command, packages, install }: Server): string {
  const line = install ?? (packages && `npm install -g ${packages.join(' ')}`)
  return line ? `Install it with: ${line}` : `Put ${command} on the PATH, as its plugin describes.`
}

function isExecutable(path: string): boolean {
  try {
    const stats = statIfPresent(path)
    return stats !== undefined && stats.isFile() && (stats.mode & 0o111) !== 0
  } catch {
    // A directory on the PATH may be unreadable.
    return false
  }
}
