import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'
import { parseCLI } from 'vitest/node'

/** A file named `NAME.PROJECT.test.ts` belongs to that project, and any other to `default`. See AGENTS.md. */
const SUFFIX_PROJECTS = ['stress', 'system', 'sandbox', 'browser', 'install', 'interop', 'external']

const SHARED_OPTIONS = {
  // Loading the source and dsh again for each file would cost more than most files' tests.
  isolate: false,
  unstubGlobals: true,
  // These only end a test that hangs, so they allow for a heavily loaded machine.
  testTimeout: 300_000,
  hookTimeout: 300_000,
  expect: { poll: { timeout: 120_000 } },
}

const getTestGlobs = (suffix: string): string[] => [
  `{packages,plugins}/*/test/**/*${suffix}.test.ts`,
  `test/**/*${suffix}.test.ts`,
]

/** Without a path or `--project`, only `default` runs. A directory or a feature's name never selects `external`. */
function isSelectable(project: string): boolean {
  const { filter, options } = parseCLI(['vitest', ...process.argv.slice(2)], { allowUnknownOptions: true })
  if (options.project) return true
  return filter.some((path) => project !== 'external' || path.includes('.external'))
}

export default defineConfig({
  test: {
    globalSetup: 'scripts/test-set-up.js',
    // Tests spend much of their time waiting for the program that they started.
    maxWorkers: availableParallelism() + 2,
    projects: [
      { name: 'default', include: getTestGlobs(''), exclude: [`**/*.{${SUFFIX_PROJECTS.join()}}.test.ts`] },
      ...SUFFIX_PROJECTS.filter(isSelectable).map((name) => ({ name, include: getTestGlobs(`.${name}`) })),
    ].map((project) => ({ test: { ...project, ...SHARED_OPTIONS } })),
  },
})
