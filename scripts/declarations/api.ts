// Reads the plugin API from the declarations that ship. The reference page and the snapshot test both use it.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../checkout.js'
import { buildTypesIfMissing, TYPES_DIRECTORY } from './generate.ts'
import { type ApiSymbol, parseDeclarations } from './symbols.ts'

interface PluginApi {
  /** The exports of `@reins/core`, except for Cordis's `Context`. */
  sections: { title: string; symbols: ApiSymbol[] }[]
  /** The properties of `Context` whose type is exported. */
  services: ApiSymbol[]
  events: ApiSymbol[]
}

/** A `// Title` comment in the API's index file, and the export statements up to the next one. */
const SECTION = /^\/\/ (.+)\n((?:(?!\/\/ ).*\n)+)/gm
const EXPORTED_NAME = /\w+(?=,| })/g

export async function loadPluginApi(): Promise<PluginApi> {
  await buildTypesIfMissing()
  const { declarations, augmentations } = parseDeclarations(readFileSync(join(TYPES_DIRECTORY, 'index.d.ts'), 'utf8'))
  const getDeclaration = (name: string): ApiSymbol => {
    const symbol = declarations.get(name)
    if (!symbol) throw new Error(`Expected a declaration of ${name} in ${TYPES_DIRECTORY}.`)
    return symbol
  }
  const index = readFileSync(join(ROOT, 'packages/core/src/index.ts'), 'utf8')
  const sections = [...index.matchAll(SECTION)].map(([, title = '', statements = '']) => ({
    title,
    symbols: (statements.match(EXPORTED_NAME) ?? []).filter((name) => name !== 'Context').map(getDeclaration),
  }))
  const exportedNames = new Set(sections.flatMap(({ symbols }) => symbols.map(({ name }) => name)))
  return {
    sections,
    services: (augmentations.get('Context')?.members ?? [])
      .filter(({ type = '' }) => exportedNames.has(type))
      .toSorted(compareNames),
    events: (augmentations.get('Events')?.members ?? []).toSorted(compareNames),
  }
}

export const compareNames = (a: ApiSymbol, b: ApiSymbol): number => a.name.localeCompare(b.name, 'en')
