// `npm run bundle`: builds packages/bundle into a package that a stock dsh can install. docs/web.md has the steps.
import { cpSync, globSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import root from '../package.json' with { type: 'json' }
import bundle from '../packages/bundle/package.json' with { type: 'json' }
import web from '../packages/web/package.json' with { type: 'json' }
import { formatProgramNotices } from './bundling/licences.ts'
import { COMMON_OPTIONS, isInstalled } from './bundling/options.ts'
import { buildStockPatch } from './bundling/stock-patch.ts'
import { buildPage, OPTIONAL_ADDONS } from './bundling/web.ts'
import { resolveCallerPath, ROOT } from './checkout.js'

const outputDirectory = process.argv[2]
  ? join(resolveCallerPath(process.argv[2]), 'reins-bundle')
  : join(ROOT, 'packages/bundle/dist')
// At the same depth as the program's own chunks, since `getAssetPath` resolves relative to that depth.
const CODE_DIRECTORY = 'packages/launcher/dist/rows'
const DATA_GLOBS = [
  'packages/*/assets',
  'packages/launcher/dist/*.mjs',
  'plugins/*/{.claude-plugin,*}',
  'marketplace.json',
  'LICENSE',
]

const { patches, sources } = buildStockPatch()
rmSync(outputDirectory, { recursive: true, force: true })

// Cordis and dsh are external, and are provided by the dsh that loads the bundle.
const { output } = await build({
  ...COMMON_OPTIONS,
  input: sources,
  external: (id) => id.startsWith('@deepseek-ai/') || isInstalled(id) || OPTIONAL_ADDONS.includes(id),
  transform: { target: 'node26' },
  output: { dir: join(outputDirectory, CODE_DIRECTORY), comments: false },
})
await buildPage(bundle.name, join(outputDirectory, 'client.js'))
for (const path of globSync(DATA_GLOBS, { cwd: ROOT, exclude: ['plugins/*/{src,test,node_modules}'] })) {
  cpSync(join(ROOT, path), join(outputDirectory, path), { recursive: true })
}

const { name, version, description, license, type } = bundle
const exports = {
  '.': `./${CODE_DIRECTORY}/reins-web.js`,
  './client': './client.js',
  './package.json': './package.json',
  './*': `./${CODE_DIRECTORY}/*.js`,
}
const manifest = { name, version, description, license, type, exports, dsh: { ...bundle.dsh, ...web.dsh } }
writeFileSync(
  join(outputDirectory, 'package.json'),
  JSON.stringify({ ...manifest, dependencies: root.dependencies }, null, 2),
)
writeFileSync(join(outputDirectory, bundle.dsh.bundle.patch), JSON.stringify(patches, null, 2))
writeFileSync(join(outputDirectory, 'THIRD-PARTY-LICENCES.txt'), formatProgramNotices(output))
console.log(outputDirectory)
