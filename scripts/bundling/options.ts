import type { BuildOptions } from 'rolldown'
import manifest from '../../package.json' with { type: 'json' }
import { ROOT } from '../checkout.js'

/** The root package's dependencies are installed beside Reins and loaded from there. Everything else is bundled. */
const installed = Object.keys(manifest.dependencies)

export const isInstalled = (id: string): boolean => installed.some((name) => id === name || id.startsWith(`${name}/`))

export const COMMON_OPTIONS = {
  cwd: ROOT,
  platform: 'node',
  tsconfig: false,
  external: isInstalled,
  resolve: { mainFields: ['module', 'main'] },
  // pi-tui does not declare `sideEffects`, so its unused components and their copy of marked would be bundled.
  treeshake: {
    moduleSideEffects: [{ test: /\/node_modules\/(@earendil-works\/pi-tui|marked)\//, sideEffects: false }],
  },
  experimental: { attachDebugInfo: 'none' },
  onLog(level, log, report) {
    // An import that is not found would otherwise be left to fail when the program runs.
    if (log.code === 'UNRESOLVED_IMPORT') report('error', log)
    else if (log.code === 'MISSING_EXPORT') report(level, log)
  },
} satisfies BuildOptions
