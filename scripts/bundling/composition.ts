import { existsSync, globSync, readFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { composeEntries, loadOverlayPatches } from '@deepseek-ai/dsh-app-boot'
import type { Plugin } from 'rolldown'
import marketplace from '../../marketplace.json' with { type: 'json' }
import bundle from '../../packages/bundle/package.json' with { type: 'json' }
import { ROOT } from '../checkout.js'

const BUNDLE = join(ROOT, 'packages/bundle')
const PROFILES = ['headless', 'tui']

/** The packages that the running program provides to every plugin on disk. */
export const SHARED_PACKAGES = [
  '@reins/core',
  ...Object.keys(bundle.dependencies).filter((name) => name.startsWith('@deepseek-ai/')),
]

/** The packages that the running program provides only to the web profile's bundle. */
export const INTERNAL_PACKAGES = ['base', 'catalog', 'config', 'permissions', 'runtime'].map((name) => `@reins/${name}`)

/** Derives from the bundle's patch files the modules that `packages/launcher/src/boot/built.d.ts` declares. */
export function createCompositionPlugin(): Plugin {
  // The IDs are under the bundle's directory, so that imports resolve among its dependencies.
  const sources = new Map([
    [join(BUNDLE, 'virtual:profiles'), generateProfilesModule()],
    [join(BUNDLE, 'virtual:shared'), generateSharedModule()],
  ])
  return {
    name: 'composition',
    resolveId: { filter: { id: /^virtual:/ }, handler: (id) => join(BUNDLE, id) },
    load: { filter: { id: /\/virtual:/ }, handler: (id) => sources.get(id) },
  }
}

function loadProfile(name: string) {
  const layers = ['cordis.patch.yml', `profiles/${name}.patch.yml`]
    .filter((file) => existsSync(join(BUNDLE, file)))
    .map((file) => ({ label: `@reins/bundle/${file}`, patches: loadOverlayPatches('build', join(BUNDLE, file)) }))
  const rows = composeEntries(
    layers.map(({ patches }) => patches),
    (problem) => {
      throw new Error(`In the ${name} profile, ${problem}`)
    },
  )
  return { layers, rows }
}

/** Plugin entries that every profile mounts go into the start-up chunk. Every other module gets its own chunk. */
function generateProfilesModule(): string {
  const profiles = PROFILES.map((name) => [name, loadProfile(name)] as const)
  const rows = profiles.flatMap(([, profile]) => profile.rows)
  const isAlwaysOn = (name: string): boolean =>
    profiles.every(([, profile]) => profile.rows.some((row) => row.name === name && row.disabled !== true))
  const names = [...new Set(rows.map(({ name }) => name))]
  const plugins = listOfficialPlugins()
  const modules = [...names.map((name) => ({ name, source: name, isEager: isAlwaysOn(name) })), ...plugins]
  const eager = modules.filter(({ isEager }) => isEager)
  const lazy = modules.filter(({ isEager }) => !isEager)
  return [
    ...eager.map(({ source }, index) => `import * as row${index} from ${quoteString(source)}`),
    `export const profiles = ${serializeTable(profiles)}`,
    `export const pluginRows = ${serializeTable(plugins.map((plugin) => [plugin.directory, plugin.rows]))}`,
    'export const modules = {',
    ...lazy.map(({ name, source }) => `${quoteString(name)}: () => import(${quoteString(source)}),`),
    ...eager.map(({ name }, index) => `${quoteString(name)}: () => row${index},`),
    '}',
  ].join('\n')
}

/** Lists the official plugins with code. Those that are enabled by default load in every run, so they are eager too. */
export function listOfficialPlugins() {
  const entries: { name: string; onByDefault?: boolean }[] = marketplace.plugins
  return globSync(join(ROOT, 'plugins/*/src/index.ts'))
    .toSorted()
    .map((source) => {
      const root = dirname(dirname(source))
      const directory = basename(root)
      const name: string = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).name
      const rows = composeEntries([loadOverlayPatches('build', join(root, 'cordis.patch.yml'))])
      const isEager = entries.some((entry) => entry.name === directory && entry.onByDefault)
      return { name, source, directory, rows, isEager }
    })
}

const serializeTable = (entries: (readonly [string, unknown])[]): string =>
  `{ __proto__: null, ...${JSON.stringify(Object.fromEntries(entries))} }`

function generateSharedModule(): string {
  const names = [...SHARED_PACKAGES, ...INTERNAL_PACKAGES]
  return [
    ...names.map((name, index) => `import * as module${index} from ${quoteString(name)}`),
    `export const shared = { ${names.map((name, index) => `${quoteString(name)}: module${index}`).join(', ')} }`,
  ].join('\n')
}

const quoteString = (text: string | undefined): string => JSON.stringify(text)
