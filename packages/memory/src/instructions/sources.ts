import { basename, dirname, join } from 'node:path'
import { findRepository, indexNamesByLowerCase, isInside, listAncestorDirectories, resolvePath } from '@reins/base'
import { statWalkEntry } from '@reins/catalog'
import type { RuleDialect } from '@reins/compat/instructions'
import { type Project, readEnv } from '@reins/config'

/** The values that hooks receive as `memory_type`. */
export type InstructionScope = 'Managed' | 'User' | 'Project' | 'Local'

/** A path that may contain instructions. */
export interface InstructionSource {
  path: string
  scope: InstructionScope
  /** The directory that a rule's globs are relative to. */
  base: string
  /** The directory from which the file may import without approval. The user's own files have no such limit. */
  boundary?: string
  /** Set if `path` is a directory of rules. */
  rules?: { dialect: RuleDialect; suffix: string }
}

type SourcePattern = Pick<InstructionSource, 'path' | 'rules'> & { isLocal?: true }

const RULES = { dialect: 'claude', suffix: '.md' } as const
const MAIN_FILES: SourcePattern[] = [{ path: 'CLAUDE.md' }, { path: '.claude/CLAUDE.md' }, { path: 'AGENTS.md' }]
const SUPPLEMENTARY_FILES: SourcePattern[] = [
  { path: '.claude/rules', rules: RULES },
  { path: 'CLAUDE.local.md', isLocal: true },
]
const OTHER_TOOL_FILES: SourcePattern[] = [
  { path: 'GEMINI.md' },
  { path: '.cursorrules' },
  { path: '.cursor/rules', rules: { dialect: 'cursor', suffix: '.mdc' } },
  { path: '.github/copilot-instructions.md' },
  { path: '.github/instructions', rules: { dialect: 'copilot', suffix: '.instructions.md' } },
]

/** Lists the instruction sources for one working directory: the project's, or a worktree. */
export class SourceLocator {
  readonly #project: Project
  readonly #root: string
  readonly #mainRoot: string
  readonly #ancestors: string[]
  readonly #patterns: SourcePattern[]
  readonly #listings = new Map<string, ReadonlyMap<string, string[]>>()

  constructor(project: Project, directory: string) {
    const repository = directory === project.directory ? project.repository : findRepository(directory)
    this.#project = project
    this.#root = repository?.root ?? directory
    this.#mainRoot = repository?.mainRoot ?? directory
    this.#ancestors = listAncestorDirectories(directory).toReversed()
    const hasMainFile = this.#ancestors
      .filter((other) => isInside(this.#root, other))
      .some((other) => MAIN_FILES.some(({ path }) => this.#findFiles(join(other, path)).length > 0))
    this.#patterns = [...MAIN_FILES, ...(hasMainFile ? [] : OTHER_TOOL_FILES), ...SUPPLEMENTARY_FILES]
  }

  /** Ordered from the broadest to the most specific, since the model gives the most weight to what it reads last. */
  listStartupSources(addedDirectories: readonly string[]): InstructionSource[] {
    const { options, env } = this.#project
    const added = readEnv(env, 'CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD') ? addedDirectories : []
    const found = options.bare
      ? []
      : [...this.#listGlobalSources(), ...this.#ancestors.flatMap((each) => this.#listDirectorySources(each))]
    return this.#selectEnabled([
      ...found,
      ...added.flatMap((directory) =>
        this.#createSources(directory, directory, [...MAIN_FILES, ...SUPPLEMENTARY_FILES]),
      ),
    ])
  }

  /** Lists the sources in the directories between the working directory and `file`, except inside `node_modules`. */
  listSourcesForFile(file: string): InstructionSource[] {
    const directories = listAncestorDirectories(file)
      .slice(1)
      .filter((directory) => isInside(this.#root, directory) && !this.#ancestors.includes(directory))
      .filter((directory) => !directory.slice(this.#root.length).split('/').includes('node_modules'))
    return this.#project.options.bare
      ? []
      : this.#selectEnabled(directories.toReversed().flatMap((directory) => this.#listDirectorySources(directory)))
  }

  #listGlobalSources(): InstructionSource[] {
    const { paths, env } = this.#project
    const base = this.#root
    const codex = resolvePath(env['CODEX_HOME'] || '~/.codex', base, paths.home)
    const personal = [join(paths.claudeHome, 'CLAUDE.md'), join(codex, 'AGENTS.override.md'), join(codex, 'AGENTS.md')]
    const first = personal.find((path) => this.#findFiles(path).length > 0)
    return [
      { path: join(paths.managed, 'CLAUDE.md'), scope: 'Managed', base },
      { path: join(paths.managed, '.claude/rules'), scope: 'Managed', base, rules: RULES },
      ...(first ? [{ path: first, scope: 'User' as const, base }] : []),
      { path: join(paths.claudeHome, 'rules'), scope: 'User', base, rules: RULES },
    ]
  }

  #listDirectorySources(directory: string): InstructionSource[] {
    if (isInside(this.#root, directory)) return this.#createSources(directory, this.#root, this.#patterns)
    // A worktree inside the main checkout has its own copy of whatever is checked in.
    const isMainCheckout = isInside(this.#mainRoot, directory)
    return this.#createSources(
      directory,
      directory,
      [...MAIN_FILES, ...SUPPLEMENTARY_FILES].filter(({ isLocal }) => isLocal || !isMainCheckout),
    )
  }

  #createSources(base: string, boundary: string, patterns: SourcePattern[]): InstructionSource[] {
    return patterns
      .map(({ path, rules, isLocal }): InstructionSource => {
        return { path: join(base, path), scope: isLocal ? 'Local' : 'Project', base, boundary, rules }
      })
      .filter(({ path }) => base !== this.#project.paths.home || !isInside(join(base, '.claude'), path))
  }

  #selectEnabled(sources: InstructionSource[]): InstructionSource[] {
    const enabledScopes: string[] | undefined = this.#project.options.settingSources
    return sources
      .filter(({ scope }) => scope === 'Managed' || (enabledScopes?.includes(scope.toLowerCase()) ?? true))
      .flatMap((source) => (source.rules ? source : this.#findFiles(source.path).map((path) => ({ ...source, path }))))
  }

  /** The files whose name equals that of `path` in any case, as on macOS. */
  #findFiles(path: string): string[] {
    const directory = dirname(path)
    const listing = this.#listings.getOrInsertComputed(directory, () => indexNamesByLowerCase(directory))
    const paths = listing.get(basename(path).toLowerCase())?.map((name) => join(directory, name)) ?? [path]
    // A directory named `agents.md` is not a case variant of an instruction file.
    return paths.filter((candidate) => {
      const found = statWalkEntry(candidate, this.#project)
      return found && (candidate === path || !found.isDirectory)
    })
  }
}
