// Bundles Reins into packages/launcher/dist. docs/performance.md explains the layout.
import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'rolldown'
import { createCompositionPlugin } from './bundling/composition.ts'
import { formatProgramNotices } from './bundling/licences.ts'
import { COMMON_OPTIONS } from './bundling/options.ts'
import { requireSingleHarnessCopy } from './bundling/single-copy.ts'
import { buildWebIfStale } from './bundling/web.ts'
import { DIST, PROGRAM } from './checkout.js'

await buildWebIfStale()

rmSync(DIST, { recursive: true, force: true })

const { output } = await build({
  ...COMMON_OPTIONS,
  input: { main: 'packages/launcher/src/main.ts' },
  plugins: [createCompositionPlugin(), requireSingleHarnessCopy()],
  preserveEntrySignatures: 'allow-extension',
  transform: { target: 'node26' },
  output: {
    dir: join(DIST, 'chunks'),
    format: 'cjs',
    entryFileNames: '[name]-[hash:16].js',
    chunkFileNames: '[name]-[hash:16].js',
    dynamicImportInCjs: false,
    strict: true,
    // One character outside Latin-1 would make V8 store the entire chunk at two bytes per character.
    minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
    comments: false,
  },
})
writeFileSync(join(DIST, 'chunks/empty.yml'), '[]\n')
writeFileSync(join(DIST, 'THIRD-PARTY-LICENCES.txt'), formatProgramNotices(output))
// A CommonJS entry starts sooner, since Node then never sets up its loader of ES modules.
writeFileSync(join(DIST, 'package.json'), '{ "type": "commonjs" }\n')

// Scripts that Reins runs as separate processes or threads.
const helpers = {
  'sandbox-helper.mjs': 'packages/tools/src/shell/sandbox/helper/helper-process.ts',
  'pdf-worker.mjs': 'packages/tools/src/files/read/pdf-worker.ts',
  'code-index.mjs': 'plugins/code-intel/src/indexer/worker.ts',
}
for (const [file, input] of Object.entries(helpers)) {
  await build({ ...COMMON_OPTIONS, input, output: { file: join(DIST, file), codeSplitting: false, comments: false } })
}

// dsh's workflow runtime runs this file in a worker thread, and expects it beside its own code.
await build({
  ...COMMON_OPTIONS,
  input: 'packages/runtime/node_modules/@deepseek-ai/dsh-workflow-worker-thread/lib/worker.cjs',
  output: { file: join(DIST, 'chunks/worker.cjs'), format: 'cjs', codeSplitting: false, comments: false },
})

await build({
  ...COMMON_OPTIONS,
  input: 'packages/launcher/src/entry/index.ts',
  // An older Node must be able to parse the entry, which tells its user to upgrade.
  transform: { target: 'node20', define: { MAIN_CHUNK: JSON.stringify(output[0].fileName) } },
  output: { file: PROGRAM, format: 'cjs', strict: true, comments: false },
})
chmodSync(PROGRAM, 0o755)
