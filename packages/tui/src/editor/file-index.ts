import { readdir } from 'node:fs/promises'
import { dirname } from 'node:path'
import { fuzzyFilter } from '@earendil-works/pi-tui'
import { resolvePath, runProcess } from '@reins/base'
import { getCatalog } from '@reins/catalog'
import { type Conversation, mcpServers } from '@reins/runtime'

const CACHE_TTL_MS = 5000
const TIMEOUT_MS = 5000
const MAX_RANKED = 1000
const MAX_SUGGESTED = 50
const EXPLICIT_PATH_PATTERN = /^(?:~|\.\.?)?\//

/**
 * The paths, agents and MCP resources that `@` suggests. They are listed in the background, and `onChange` is called
 * when a listing completes.
 */
export class FileIndex {
  readonly #conversation: Conversation
  readonly #onChange: () => void
  readonly #listings = new Map<string, { paths: string[]; at: number }>()

  constructor(conversation: Conversation, onChange: () => void) {
    this.#conversation = conversation
    this.#onChange = onChange
  }

  findMatches(query: string): string[] {
    const { cwd, project } = this.#conversation
    if (!EXPLICIT_PATH_PATTERN.test(query)) {
      const paths = this.#getListing(`below ${cwd}`, () => this.#listProjectPaths())
      const resources = this.#getListing('resources', () => this.#listResources())
      const agents = query
        ? getCatalog(this.#conversation)
            .listVisibleAgents(this.#conversation)
            .map(({ name }) => `agent-${name}`)
        : []
      return rankPaths([...rankPaths(paths, query), ...agents, ...resources], query)
    }
    const directoryPrefix = query.slice(0, query.lastIndexOf('/') + 1)
    const directory = resolvePath(directoryPrefix, cwd, project.paths.home)
    return rankPaths(
      this.#getListing(directory, () => listEntryNames(directory)),
      query.slice(directoryPrefix.length),
    ).map((name) => directoryPrefix + name)
  }

  #getListing(key: string, list: () => Promise<string[]>): string[] {
    const listing = this.#listings.get(key) ?? { paths: [], at: -Infinity }
    if (performance.now() - listing.at < CACHE_TTL_MS) return listing.paths
    this.#listings.set(key, Object.assign(listing, { at: Infinity }))
    void list()
      // A directory that cannot be listed has no suggestions.
      .catch(() => [])
      .then((paths) => {
        Object.assign(listing, { paths, at: performance.now() })
        this.#onChange()
      })
    return listing.paths
  }

  async #listResources(): Promise<string[]> {
    const servers = await mcpServers(this.#conversation.ctx)
    const found = await servers?.mentions(this.#conversation, AbortSignal.timeout(TIMEOUT_MS))
    return found?.map(({ mention }) => mention) ?? []
  }

  async #listProjectPaths(): Promise<string[]> {
    const { cwd, project } = this.#conversation
    const { rgPath } = await import('@vscode/ripgrep')
    const ignoreFlag = project.settings.get('respectGitignore') ? '--no-require-git' : '--no-ignore-vcs'
    const args = ['--no-config', '--files', '--null', '--hidden', '--glob=!.git', ignoreFlag]
    const { stdout } = await runProcess(rgPath, args, { cwd, env: project.env, timeoutMs: TIMEOUT_MS })
    const files = stdout.split('\0').slice(0, -1)
    const directories = new Set(files.map((file) => dirname(file)))
    // A Set's iterator also visits entries added during iteration.
    for (const directory of directories) directories.add(dirname(directory))
    directories.delete('.')
    return [...files, ...[...directories].map((directory) => `${directory}/`)].toSorted(
      (a, b) => a.length - b.length || (a < b ? -1 : 1),
    )
  }
}

async function listEntryNames(directory: string): Promise<string[]> {
  const entries = await readdir(directory, { withFileTypes: true })
  return entries.map((entry) => entry.name + (entry.isDirectory() ? '/' : ''))
}

/**
 * Fuzzy-scoring every path of a large project is too slow for a keystroke, so a regular expression prefilters the
 * candidates.
 */
function rankPaths(paths: string[], query: string): string[] {
  const letters = Array.from(query, (letter) => RegExp.escape(letter))
  const substringPattern = new RegExp(letters.join(''), 'i')
  const subsequencePattern = new RegExp(`^${letters.map((letter) => `[^${letter}]*${letter}`).join('')}`, 'iu')
  const findBestMatches = (pattern: RegExp): string[] => {
    const found = paths.values().filter((path) => pattern.test(path) && !(path === query && path.endsWith('/')))
    return fuzzyFilter(found.take(MAX_RANKED).toArray(), query, (path) => path)
  }
  const substringMatches = findBestMatches(substringPattern)
  const all =
    substringMatches.length < MAX_SUGGESTED
      ? new Set([...substringMatches, ...findBestMatches(subsequencePattern)])
      : substringMatches
  return [...all].slice(0, MAX_SUGGESTED)
}
