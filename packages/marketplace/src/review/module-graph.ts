import { relative } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { statIfPresent } from '@reins/base'
import { getLineNumber, getNodeName, listExportedNames, listImportedNames } from '@reins/base/javascript'
import type { Report } from '@reins/compat/diagnostics'
import * as core from '@reins/core'
import type { AnyNode } from 'acorn'
import { simple } from 'acorn-walk'
import { hasNpmLockFile } from '../store/digest.ts'
import { isScriptFile, type ParsedModule, parseModuleFile } from './module-parser.ts'
import { isDependency, isResolvable } from './packages.ts'

const CORE = '@reins/core'

/** A plugin's modules. Each is parsed once, and its problems go to `report`. */
export class ModuleGraph {
  readonly #root: string
  readonly #report: Report
  readonly #modules = new Map<string, ParsedModule | undefined>()
  readonly #checkedFiles = new Set<string>()

  constructor(root: string, report: Report) {
    this.#root = root
    this.#report = report
  }

  getModule(file: string): ParsedModule | undefined {
    if (!this.#modules.has(file)) {
      const isReadable = isScriptFile(file) && isFile(file)
      this.#modules.set(file, isReadable ? parseModuleFile(file, this.#report) : undefined)
    }
    return this.#modules.get(file)
  }

  /** Checks the syntax and the imports of `file`, and of every module that it imports by a relative path. */
  checkModule(file: string): void {
    if (this.#checkedFiles.has(file)) return
    this.#checkedFiles.add(file)
    if (/\.[jt]sx$/.test(file)) this.#report({ kind: 'broken', file, message: 'Node cannot load JSX files.' })
    const program = this.getModule(file)?.program
    if (!program) return
    for (const statement of program.body) {
      if ('source' in statement && statement.source) this.#checkImport(file, statement, getNodeName(statement.source))
    }
    // A dynamic import may be optional, so a missing target is not an error.
    simple(program, {
      ImportExpression: ({ source }) => {
        const target = resolveRelativeImport(file, getNodeName(source))
        if (target !== undefined && isFile(target)) this.checkModule(target)
      },
    })
  }

  /** Lists the exports of `file`. Returns undefined if only running it would tell, as with CommonJS. */
  listExports(file: string, visited = new Set<string>()): string[] | undefined {
    if (visited.has(file)) return []
    visited.add(file)
    const parsed = this.getModule(file)
    if (!parsed || parsed.isCommonJs) return undefined
    const names = parsed.program.body.flatMap(listExportedNames)
    for (const statement of parsed.program.body) {
      if (statement.type !== 'ExportAllDeclaration' || statement.exported) continue
      const target = resolveRelativeImport(file, getNodeName(statement.source))
      const inherited = target === undefined ? undefined : this.listExports(target, visited)
      if (!inherited) return undefined
      names.push(...inherited.filter((name) => name !== 'default'))
    }
    return names
  }

  #checkImport(file: string, statement: AnyNode, specifier: string): void {
    const reportError = (message: string, fix?: string): void =>
      this.#report({ kind: 'broken', file, line: getLineNumber(statement), message, fix })
    const target = resolveRelativeImport(file, specifier)
    let exported = specifier === CORE ? Object.keys(core) : undefined
    if (target !== undefined) {
      if (!isFile(target)) {
        const message = `It imports ${relative(this.#root, target)}, which is not a file.`
        return reportError(message, "An import must name the file with its real extension, such as './util.ts'.")
      }
      this.checkModule(target)
      exported = this.listExports(target)
    } else if (specifier.startsWith('@reins/') && specifier !== CORE) {
      return reportError(`It imports ${specifier}, which is internal to Reins. A plugin can import only ${CORE}.`)
    } else if (isPackageSpecifier(specifier) && !isResolvable(specifier, file)) {
      if (isDependency(this.#root, specifier) && hasNpmLockFile(this.#root)) return
      const message = `It imports ${specifier}, which is not installed.`
      return reportError(message, 'Add its package with `npm install`, and commit package.json and package-lock.json.')
    }
    const fix = file.endsWith('ts') ? 'If it is a type, use `import type`.' : undefined
    for (const name of listImportedNames(statement)) {
      if (exported && !exported.includes(name)) reportError(`${specifier} exports no value named "${name}".`, fix)
    }
  }
}

export const isFile = (path: string): boolean => statIfPresent(path)?.isFile() ?? false

const isPackageSpecifier = (specifier: string): boolean => /^[@\w]/.test(specifier) && !URL.canParse(specifier)

/** Returns undefined unless `specifier` is relative. */
function resolveRelativeImport(importer: string, specifier: string): string | undefined {
  if (!/^\.\.?(\/|$)/.test(specifier)) return undefined
  // A stray "%" or an encoded slash makes `fileURLToPath` throw.
  return fileURLToPath(new URL(specifier.replaceAll(/%(?![\da-f]{2})|%(?=2f)/gi, '%25'), pathToFileURL(importer)))
}
