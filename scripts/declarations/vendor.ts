// Cordis and dsh augment each other's modules, so their declarations cannot be bundled. They are copied file by file.
import { readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { dirname, relative } from 'node:path'
import { ResolverFactory } from 'rolldown/experimental'

/** A block comment, which is skipped, or the module specifier of an import, an export or an augmentation. */
const COMMENT_OR_SPECIFIER = /\/\*[^]*?\*\/|(\b(?:from|import|declare module)[ (]*)(['"])([\w@./:-]+)\2/g

/** Collects declaration files and everything that they import, with each specifier rewritten to a relative path. */
export class DeclarationSet {
  /** The text of each file, by its path in the output directory. */
  readonly files = new Map<string, string>()
  /** The output path of each package that was imported by name. */
  readonly entryPaths = new Map<string, string>()
  /** The directories of the packages that files were copied from. */
  readonly packageDirectories = new Set<string>()
  readonly #resolver = new ResolverFactory({ conditionNames: ['types', 'import'] })

  /** Adds `text` as `outputPath`. Each of its imports is resolved from the first of `importers` that can resolve it. */
  addFile(outputPath: string, text: string, importers: string[]): void {
    // Registered before its imports, which may be circular.
    this.files.set(outputPath, '')
    const rewritten = text.replaceAll(COMMENT_OR_SPECIFIER, (match, prefix, quote, specifier?: string) => {
      if (specifier === undefined || isBuiltin(specifier) || specifier === `./${toModulePath(outputPath)}`) return match
      const target = this.#addDependency(specifier, importers)
      const path = toModulePath(relative(dirname(outputPath), target))
      return `${prefix}${quote}${path.startsWith('../') ? path : `./${path}`}${quote}`
    })
    this.files.set(outputPath, rewritten)
  }

  #addDependency(specifier: string, importers: string[]): string {
    const file = importers.map((importer) => this.#resolver.resolveDtsSync(importer, specifier).path).find(Boolean)
    const [, nodeModules, name, path] =
      /^(.*\/node_modules)\/((?:@[^/]+\/)?[^/]+)\/(.+\.d\.[cm]?ts)$/.exec(file ?? '') ?? []
    if (!file || !path) throw new Error(`Found no declarations for ${specifier}, imported by ${importers[0]}.`)
    const outputPath = `vendor/${name}/${path}`
    this.packageDirectories.add(`${nodeModules}/${name}`)
    if (!specifier.startsWith('.')) this.entryPaths.set(specifier, outputPath)
    if (!this.files.has(outputPath)) {
      this.addFile(outputPath, readFileSync(file, 'utf8').replace(/^\/\/# sourceMappingURL=.*/m, ''), [file])
    }
    return outputPath
  }
}

const toModulePath = (declarationPath: string): string => declarationPath.replace(/\.d\.([cm]?)ts$/, '.$1js')
