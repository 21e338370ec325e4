// The web profile is built separately, so that no other profile's chunks contain any of it.
import { createHash } from 'node:crypto'
import { cpSync, existsSync, globSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { loadOverlayPatches } from '@deepseek-ai/dsh-app-boot'
import { build, type RolldownOutput } from 'rolldown'
import { ROOT } from '../checkout.js'
import { INTERNAL_PACKAGES, SHARED_PACKAGES } from './composition.ts'
import { formatLicenceNotices } from './licences.ts'
import { COMMON_OPTIONS } from './options.ts'
import { requireSingleHarnessCopy } from './single-copy.ts'

const WEB = join(ROOT, 'packages/web')
const OUTPUT_DIRECTORY = join(WEB, 'dist')
const PATCH = 'packages/bundle/profiles/web.patch.yml'
const INPUTS = [PATCH, 'packages/{web,bundle}/package.json', '{packages/web/{src,client},scripts/bundling}/**/*.*']

/** Optional native add-ons of `ws`, which works without them. */
export const OPTIONAL_ADDONS = ['bufferutil', 'utf-8-validate']

export async function buildWebIfStale(): Promise<void> {
  const stamp = join(OUTPUT_DIRECTORY, '.inputs')
  const hash = createHash('sha256')
  for (const file of globSync([...INPUTS, 'pnpm-lock.yaml'], { cwd: ROOT }).toSorted()) {
    hash.update(file).update(readFileSync(join(ROOT, file)))
  }
  const inputs = hash.digest('hex')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === inputs) return
  rmSync(OUTPUT_DIRECTORY, { recursive: true, force: true })
  await buildWeb()
  writeFileSync(stamp, inputs)
}

async function buildWeb(): Promise<void> {
  const patches = loadOverlayPatches('build', join(ROOT, PATCH))
  const names = patches.flatMap(({ insert = [] }) => insert.map(({ name }) => name))
  const { output } = await buildHost(names, patches)
  await buildPage('@reins/web', join(OUTPUT_DIRECTORY, 'clients/@reins/web/client.js'))
  writeClientManifest('@reins/web', WEB)

  const copied = names.filter(
    (name) => name.startsWith('@deepseek-ai/') && readManifest(getPackageDirectory(name)).dsh?.client,
  )
  for (const name of copied) {
    cpSync(join(getPackageDirectory(name), 'lib/client.js'), join(OUTPUT_DIRECTORY, 'clients', name, 'client.js'))
    writeClientManifest(name, getPackageDirectory(name))
  }
  const site = getPackageDirectory('@deepseek-ai/dsh-web-frontend')
  cpSync(join(site, 'dist'), join(OUTPUT_DIRECTORY, 'site'), { recursive: true })
  cpSync(join(WEB, 'client/favicon.svg'), join(OUTPUT_DIRECTORY, 'site/favicon.svg'))
  writeFileSync(
    join(OUTPUT_DIRECTORY, 'THIRD-PARTY-LICENCES.txt'),
    formatLicenceNotices(output, [site, ...copied.map(getPackageDirectory)]),
  )
}

/** The host is loaded from disk, and gets Cordis, dsh's core and Reins's internal packages from the running program. */
function buildHost(names: string[], patches: unknown): Promise<RolldownOutput> {
  const entry = join(WEB, 'virtual:host')
  const source = [
    ...names.map((name, index) => `import * as row${index} from '${name}'`),
    `export const modules = { ${names.map((name, index) => `'${name}': () => row${index}`).join(', ')} }`,
    `export const layer = ${JSON.stringify({ label: '@reins/bundle/profiles/web.patch.yml', patches })}`,
  ].join('\n')
  return build({
    ...COMMON_OPTIONS,
    input: { host: entry },
    external: [...SHARED_PACKAGES, ...INTERNAL_PACKAGES, ...OPTIONAL_ADDONS],
    plugins: [
      { name: 'host', resolveId: (id) => (id === entry ? id : null), load: (id) => (id === entry ? source : null) },
      requireSingleHarnessCopy(),
    ],
    transform: { target: 'node26' },
    output: { dir: OUTPUT_DIRECTORY, entryFileNames: '[name].mjs', chunkFileNames: '[name].mjs', comments: false },
  })
}

/**
 * Builds our plugin for dsh's page, in the format of its module loader. `id` is the name of the plugin entry that loads
 * it.
 */
export async function buildPage(id: string, file: string): Promise<void> {
  await build({
    ...COMMON_OPTIONS,
    platform: 'browser',
    input: join(WEB, 'client/index.tsx'),
    external: [/^react($|\/)/, /^@deepseek-ai\//],
    moduleTypes: { '.css': 'text' },
    transform: { jsx: 'react-jsx' },
    output: {
      file,
      format: 'cjs',
      comments: false,
      banner: `window.__ModuleLoader__.load({ id: '${id}', factory(require) { const exports = {};`,
      footer: 'return exports } })',
    },
  })
}

function writeClientManifest(name: string, directory: string): void {
  const manifest = { name, dsh: readManifest(directory).dsh, exports: { './client': './client.js' } }
  writeFileSync(join(OUTPUT_DIRECTORY, 'clients', name, 'package.json'), JSON.stringify(manifest))
}

const getPackageDirectory = (name: string): string => join(WEB, 'node_modules', name)

const readManifest = (directory: string): { dsh?: { client?: object } } =>
  JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8'))
