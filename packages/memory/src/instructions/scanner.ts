import { relative } from 'node:path'
import { resolveRealPath, stateFor } from '@reins/base'
import { createGlobMatcher } from '@reins/compat/markdown'
import type { Project } from '@reins/config'
import { isLoadDenied, listAddedDirectories } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { type Instruction, type InstructionFile, InstructionReader } from './reader.ts'
import { SourceLocator } from './sources.ts'

const getGlobMatcher = stateFor(({ globs = [] }: InstructionFile) => createGlobMatcher(globs))

/** One scan of the disk: the instructions that apply from the start, and then those that accessed files trigger. */
export class InstructionScanner {
  /** The rules with globs that no file has matched yet. */
  readonly pendingRules = new Set<InstructionFile>()
  readonly reader: InstructionReader
  readonly project: Project

  readonly #addedDirectories: string[]
  readonly #sources: SourceLocator

  /** A project represents a new conversation in it. */
  constructor(scope: Conversation | Project) {
    this.project = 'project' in scope ? scope.project : scope
    this.reader = new InstructionReader(this.project, (path) => isLoadDenied(scope, path))
    this.#addedDirectories = listAddedDirectories(scope)
    this.#sources = new SourceLocator(this.project, scope.directory)
  }

  async scanStartup(): Promise<Instruction[]> {
    const files = await this.reader.readSources(this.#sources.listStartupSources(this.#addedDirectories))
    return [...getManagedInstructions(this.project), ...(await this.reader.expandImports(this.#deferGlobRules(files)))]
  }

  async scanForFile(path: string): Promise<Instruction[]> {
    const realPath = resolveRealPath(path)
    const applicable = this.#deferGlobRules(await this.reader.readSources(this.#sources.listSourcesForFile(realPath)))
    for (const rule of this.pendingRules) {
      const matches = await getGlobMatcher(rule)
      const isMatched = [path, realPath].some((each) => matches(relative(rule.source.base, each)))
      if (isMatched && this.pendingRules.delete(rule)) applicable.push(rule)
    }
    return this.reader.expandImports(applicable)
  }

  #deferGlobRules(files: InstructionFile[]): InstructionFile[] {
    for (const file of files) if (file.globs) this.pendingRules.add(file)
    return files.filter(({ globs }) => !globs)
  }
}

function getManagedInstructions({ settings, options, report }: Project): Instruction[] {
  return settings.listValues('claudeMd').flatMap(({ value, layer: { scope, file } }) => {
    if (scope === 'managed') return options.bare || !value.trim() ? [] : { file, scope: 'Managed', text: value.trim() }
    report({ kind: 'ignored', file, message: '"claudeMd" applies only in managed settings.', fix: 'Use a CLAUDE.md.' })
    return []
  })
}
