import { dirname } from 'node:path'
import { isInside, readMarkdown, resolvePath, stateFor } from '@reins/base'
import { findFilesRecursively, statWalkEntry, type WalkEntry } from '@reins/catalog'
import { LIMITS, type Report } from '@reins/compat/diagnostics'
import { type Import, parseInstructions, parseRule, type Rule } from '@reins/compat/instructions'
import { createGlobMatcher } from '@reins/compat/markdown'
import type { Project } from '@reins/config'
import { getImportApproval } from './approvals.ts'
import type { InstructionScope, InstructionSource } from './sources.ts'

const MAX_HOPS = 4
const MAX_TOTAL_LENGTH = 4 * LIMITS.fileBytes

export const APPROVAL_HINT = 'To approve, run `/instructions allow`.'

/** A file that has been read, but whose imports have not. */
export interface InstructionFile extends Rule {
  found: WalkEntry
  source: InstructionSource
}

export interface Instruction {
  file: string
  scope: InstructionScope
  /** May be empty. */
  text: string
  globs?: string[] | undefined
  /** The file that imports this one. */
  parent?: string | undefined
}

type QueuedFile = InstructionFile & { hops: number; parent?: string }

const getExcludeMatcher = stateFor(async (settings: Project['settings']) => {
  const globs = settings.get('claudeMdExcludes')
  if (globs.length === 0) return () => false
  const matches = await createGlobMatcher(globs)
  return (path: string) => globs.includes(path) || matches(path.slice(1))
})

/** Reads instruction files and their imports. Each real path is returned once. */
export class InstructionReader {
  /** The imported real paths outside the project, and the user's decision on each, if any. */
  readonly externalImports = new Map<string, boolean | undefined>()

  readonly #project: Project
  readonly #isDenied: (path: string) => boolean
  readonly #searchedPaths = new Set<string>()
  readonly #loadedPaths = new Set<string>()
  #totalLength = 0

  constructor(project: Project, isDenied: (path: string) => boolean) {
    this.#project = project
    this.#isDenied = isDenied
  }

  async readSources(sources: InstructionSource[]): Promise<InstructionFile[]> {
    const files: InstructionFile[] = []
    for (const source of sources) {
      if (this.#searchedPaths.has(source.path)) continue
      this.#searchedPaths.add(source.path)
      const { path, rules } = source
      const walk = {
        report: this.#project.report,
        mayFollow: (found: WalkEntry) => this.#isImportAllowed(found, source),
      }
      for (const found of rules ? findFilesRecursively(path, rules.suffix, walk) : [statWalkEntry(path, walk)]) {
        const file = found && (await this.#parseFile(found, source))
        if (file) files.push(file)
      }
    }
    return files
  }

  /** Returns each file, followed by its imports. */
  async expandImports(files: InstructionFile[]): Promise<Instruction[]> {
    const instructions: Instruction[] = []
    for (const first of files.filter(({ found }) => !this.#loadedPaths.has(found.realPath))) {
      const { source, globs } = first
      const queue: QueuedFile[] = [{ ...first, hops: 0 }]
      const visited = new Set([first.found.realPath])
      for (const { found, text, imports, hops, parent } of queue) {
        if (this.#loadedPaths.has(found.realPath)) continue
        this.#loadedPaths.add(found.realPath)
        instructions.push({ file: found.path, scope: source.scope, text, globs, parent })
        for (const each of imports) {
          const target = this.#resolveImport(each, found, source, hops)
          if (!target || visited.has(target.realPath)) continue
          visited.add(target.realPath)
          const file = await this.#parseFile(target, { ...source, rules: undefined })
          if (file) queue.push({ ...file, hops: hops + 1, parent: found.path })
        }
      }
    }
    return instructions
  }

  async #parseFile(found: WalkEntry, source: InstructionSource): Promise<InstructionFile | undefined> {
    if (this.#loadedPaths.has(found.realPath)) return undefined
    const report: Report = (diagnostic) => this.#project.report({ file: found.path, ...diagnostic })
    const skipReason = await this.#getSkipReason(found, source)
    if (skipReason) return void report({ kind: 'ignored', message: `Not loaded, because ${skipReason}.` })
    if (this.#totalLength > MAX_TOTAL_LENGTH) {
      const message = `The instructions are over ${MAX_TOTAL_LENGTH} characters in total, so the rest were skipped.`
      return void this.#project.report({ kind: 'broken', message })
    }
    const text = readMarkdown(found.path, this.#project.report)
    if (text === undefined) return undefined
    this.#totalLength += text.length
    const rule = source.rules ? await parseRule(text, source.rules.dialect, report) : parseInstructions(text)
    return rule && { ...rule, found, source }
  }

  async #getSkipReason({ path, realPath }: WalkEntry, { scope }: InstructionSource): Promise<string | undefined> {
    if (scope === 'Managed') return undefined
    if ([path, realPath].some(await getExcludeMatcher(this.#project.settings))) return 'claudeMdExcludes matches it'
    // A project's deny rules must not suppress the user's own instructions.
    return scope !== 'User' && this.#isDenied(path) ? 'a rule denies reading it' : undefined
  }

  #resolveImport(
    { candidatePaths, line }: Import,
    importer: WalkEntry,
    source: InstructionSource,
    hops: number,
  ): WalkEntry | undefined {
    const { paths, report } = this.#project
    // An import in a symlinked file, as from a dotfiles directory, may be relative to the target or to the symlink.
    const directories = new Set([dirname(importer.realPath), dirname(importer.path)])
    const target = Iterator.from(directories)
      .flatMap((directory) => candidatePaths.map((variant) => resolvePath(variant, directory, paths.home)))
      .map((path) => statWalkEntry(path, { report }))
      .find((found) => found && !found.isDirectory)
    const reportSkipped = (reason: string): undefined =>
      void report({
        kind: 'ignored',
        file: importer.path,
        line,
        message: `The import @${candidatePaths.at(-1)} ${reason}.`,
      })
    if (!target)
      return /^[.~]*\/|\.md$/i.test(candidatePaths.at(-1) ?? '') ? reportSkipped('does not exist') : undefined
    if (hops === MAX_HOPS)
      return this.#loadedPaths.has(target.realPath) ? undefined : reportSkipped(`is over ${MAX_HOPS} hops deep`)
    return this.#isImportAllowed(target, source) ? target : undefined
  }

  #isImportAllowed({ path, realPath }: WalkEntry, { boundary }: InstructionSource): boolean {
    if (boundary === undefined || isInside(boundary, realPath) || this.#loadedPaths.has(realPath)) return true
    const approval = getImportApproval(this.#project, realPath)
    this.externalImports.set(realPath, approval)
    if (approval) return true
    this.#project.report({
      kind: 'ignored',
      file: path,
      message: `Not loaded, because ${path === realPath ? 'it' : realPath} is outside the project.`,
      fix: APPROVAL_HINT,
    })
    return false
  }
}
