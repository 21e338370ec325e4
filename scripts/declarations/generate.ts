import { existsSync, mkdirSync, mkdtempDisposableSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { build } from 'rolldown'
import { dts } from 'rolldown-plugin-dts'
import manifest from '../../package.json' with { type: 'json' }
import { SHARED_PACKAGES } from '../bundling/composition.ts'
import { formatLicenceNotices } from '../bundling/licences.ts'
import { DIST, ROOT } from '../checkout.js'
import { DeclarationSet } from './vendor.ts'

/** Inside the build's output, so that every build invalidates it. */
export const TYPES_DIRECTORY = join(DIST, 'types')

/** Writes the declarations of `@reins/core` to `TYPES_DIRECTORY`, unless the current build already has them. */
export async function buildTypesIfMissing(): Promise<void> {
  if (existsSync(TYPES_DIRECTORY)) return
  const files = await generateFiles()
  using staging = mkdtempDisposableSync(`${TYPES_DIRECTORY}-`)
  const output = join(staging.path, 'types')
  for (const [path, text] of files) {
    mkdirSync(dirname(join(output, path)), { recursive: true })
    writeFileSync(join(output, path), text)
  }
  try {
    renameSync(output, TYPES_DIRECTORY)
  } catch (error) {
    // A concurrent process may have finished first.
    if (!existsSync(TYPES_DIRECTORY)) throw error
  }
}

async function generateFiles(): Promise<Map<string, string>> {
  const { output } = await build({
    cwd: ROOT,
    input: { index: join(import.meta.dirname, 'entry.ts') },
    platform: 'node',
    // No exported type refers to zod's locales, whose CommonJS declarations the plugin cannot bundle.
    external: [/^@deepseek-ai\//, /\/locales\/index\.[cm]?js$/],
    treeshake: { moduleSideEffects: [{ test: /\/locales\//, sideEffects: false }] },
    plugins: [
      dts({
        dtsOnly: true,
        logger: { ...console, info: () => {} },
        generator: 'tsgo',
        cwd: ROOT,
        tsconfig: join(import.meta.dirname, 'tsconfig.json'),
      }),
    ],
    checks: { bundlerTimings: false },
    experimental: { attachDebugInfo: 'none' },
    // Each warning means that a type would be missing or `any`.
    onLog: (level, log, report) => report(level === 'warn' ? 'error' : level, log),
    write: false,
  })
  const declarations = new DeclarationSet()
  const importers = ['runtime', 'bundle'].map((name) => join(ROOT, 'packages', name, 'index.ts'))
  declarations.addFile('index.d.ts', output[0].code, importers)

  const sharedEntries = [...declarations.entryPaths].filter(([name]) => SHARED_PACKAGES.includes(name))
  const paths = Object.fromEntries(
    [['@reins/core', 'index.d.ts'], ...sharedEntries].map(([name, path]) => [name, [`./${path}`]]),
  )
  const { version, license } = manifest
  return new Map([
    ...declarations.files,
    ['package.json', formatJson({ name: '@reins/core', version, license, type: 'module', types: './index.d.ts' })],
    ['tsconfig.json', formatJson({ compilerOptions: { paths } })],
    ['LICENSE', readFileSync(join(ROOT, 'LICENSE'), 'utf8')],
    ['THIRD-PARTY-LICENCES.txt', formatLicenceNotices(output, [...declarations.packageDirectories])],
  ])
}

const formatJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`
