import { globSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { CHECKOUT_ROOT } from '@reins/testkit'
import { build } from 'rolldown'
import { expect, test } from 'vitest'
import { requireSingleHarnessCopy } from '../scripts/bundling/single-copy.ts'
import {
  findFailedPatch,
  getBuildVersions,
  moveDsh,
  pinCordis,
  readHarnessManifests,
  unregisterPatch,
} from '../scripts/pins.ts'

const readManifest = (file) => JSON.parse(readFileSync(join(CHECKOUT_ROOT, file), 'utf8'))

const patchPaths = globSync('patches/*', { cwd: CHECKOUT_ROOT })

test('every patch is registered with pnpm', () => {
  const workspace = readFileSync(join(CHECKOUT_ROOT, 'pnpm-workspace.yaml'), 'utf8')
  expect(workspace.match(/(?<=: )patches\/.*/g).toSorted()).toEqual(patchPaths.toSorted())
})

test('every patch gives its reason in a comment', () => {
  const hasReason = (path) => /^\+\s*(\/\/|<!--) Reins: /m.test(readFileSync(join(CHECKOUT_ROOT, path), 'utf8'))
  expect(patchPaths.filter((path) => !hasReason(path))).toEqual([])
})

test('moving the dsh pin unregisters only the patch that pnpm could not apply', () => {
  const failed = findFailedPatch(
    '╰─▶ Could not apply patch /my checkout/patches/@a__b.patch to /x: error applying hunk #1',
  )
  const others = "patchedDependencies:\n  '@a/b-c': patches/@a__b-c.patch\n"
  expect(unregisterPatch(`${others}  '@a/b': patches/@a__b.patch\n`, failed)).toBe(others)
})

test('two copies of a dsh package fail the build', async () => {
  const [first, second] = ['a', 'b'].map((parent) => `/${parent}/node_modules/@deepseek-ai/dsh-llm/lib/index.js`)
  const modules = { name: 'modules', resolveId: (id) => id, load: () => 'export {}' }
  const building = build({ input: { first, second }, plugins: [modules, requireSingleHarnessCopy()], write: false })
  await expect(building).rejects.toThrow('two copies of dsh-llm')
})

// dependency-cruiser sees only imports. These reach dsh through a conversation or a context, with no import.
const DSH_ACCESS = [
  /\bagent\.(session|inbox|status|whenIdle|runMaintenance|cancel|steer|followup|inject)\b/,
  /\bctx\.(llm|agents|sessions|sessionPersistence|attachments|systemPrompt)\b/,
  /\.(on|once)\(\s*'(agent|llm|session|system-prompt|tools)\//,
]

test("only runtime and web use dsh's agent, services and events", () => {
  const paths = globSync('{packages,plugins}/*/src/**/*.ts', {
    cwd: CHECKOUT_ROOT,
    exclude: ['packages/{runtime,web}/**'],
  })
  const uses = paths.flatMap((path) => {
    const source = readFileSync(join(CHECKOUT_ROOT, path), 'utf8')
    return DSH_ACCESS.flatMap((pattern) => pattern.exec(source)?.[0] ?? []).map((use) => `${path}: ${use}`)
  })
  expect(paths).toContain('packages/models/src/index.ts')
  expect(uses).toEqual([])
})

test('installed runtime dependencies match the versions that the packages declare', () => {
  const installed = readManifest('package.json').dependencies
  const declared = globSync('{packages,plugins}/*/package.json', { cwd: CHECKOUT_ROOT })
    .flatMap((file) => Object.entries(readManifest(file).dependencies ?? {}))
    .filter(([name]) => name in installed)
  expect(declared).toEqual(declared.map(([name]) => [name, installed[name]]))
  expect(new Set(declared.map(([name]) => name))).toEqual(new Set(Object.keys(installed)))
})

test('the program and its archive have the same version, which the changelog lists', () => {
  const { version } = readManifest('package.json')
  expect(readManifest('packages/base/package.json').version).toBe(version)
  expect(readFileSync(join(CHECKOUT_ROOT, 'CHANGELOG.md'), 'utf8')).toContain(`\n## ${version}\n`)
})

test.each([
  ['"@deepseek-ai/dsh-llm": "1.0.0-rc.1",', '"@deepseek-ai/dsh-llm": "2.0.0",'],
  ['dsh `1.0.0-rc.1`, or add @deepseek-ai/dsh@1.0.0-rc.1 there', 'dsh `2.0.0`, or add @deepseek-ai/dsh@2.0.0 there'],
  ['"@deepseek-ai/dsh-held": "1.0.0-rc.10",', '"@deepseek-ai/dsh-held": "1.0.0-rc.10",'],
  ['"other": "1.0.0-rc.1",', '"other": "1.0.0-rc.1",'],
  ['"@deepseek-ai/cordis": "4.0.1",', '"@deepseek-ai/cordis": "4.0.10",'],
  ["'@deepseek-ai/cordis': 4.0.1", "'@deepseek-ai/cordis': 4.0.10"],
  ["'@deepseek-ai/cosmokit': 1.8.2", "'@deepseek-ai/cosmokit': 1.8.2"],
])('moving the dsh pin turns %s into %s', (before, after) => {
  const cordis = getBuildVersions([
    { name: '@deepseek-ai/cordis-plugin-group', peerDependencies: { '@deepseek-ai/cordis': '^4.1.0' } },
    { name: '@deepseek-ai/dsh-llm', peerDependencies: { '@deepseek-ai/cordis': '^4.0.10' } },
    { name: '@deepseek-ai/dsh-agent', dependencies: { '@deepseek-ai/cordis': '^4.0.2', other: 'workspace:*' } },
  ])
  expect(pinCordis(moveDsh(before, '1.0.0-rc.1', '2.0.0'), cordis)).toBe(after)
})

test('Cordis is pinned to the versions that the installed dsh was built with', () => {
  const workspace = readFileSync(join(CHECKOUT_ROOT, 'pnpm-workspace.yaml'), 'utf8')
  const built = getBuildVersions(readHarnessManifests())
  expect(built.has('@deepseek-ai/cordis')).toBe(true)
  expect(pinCordis(workspace, built)).toBe(workspace)
})

test('no workflow interpolates an expression into a shell command, and only releasing and proposing a catalog have write permission', () => {
  const files = globSync('.github/workflows/*', { cwd: CHECKOUT_ROOT }).toSorted()
  const texts = files.map((file) => readFileSync(join(CHECKOUT_ROOT, file), 'utf8'))
  const scripts = texts.flatMap((text) => text.match(/^( *)(?:- | {2})run:.*(?:\n\1 {3}.*)*/gm))
  expect(scripts.join('\n')).toContain('gh release create')
  expect(scripts.filter((script) => script.includes('${{'))).toEqual([])
  for (const text of texts) expect(text).toContain('\npermissions:\n  contents: read\n\n')
  expect(files.filter((_, index) => texts[index].includes(': write'))).toEqual([
    '.github/workflows/model-catalog.yml',
    '.github/workflows/release.yml',
  ])
  // The catalog's generator runs a downloaded package, so it must be in an earlier job than the write permission.
  const catalogWorkflow = texts[files.indexOf('.github/workflows/model-catalog.yml')]
  const [generateJob, proposeJob] = catalogWorkflow.split('\n  propose:\n')
  expect([generateJob.includes(': write'), /\b(?:npm|npx|node) /.test(proposeJob)]).toEqual([false, false])
})

test('the entry script, which has no code cache, bundles no library', () => {
  const { size } = statSync(join(CHECKOUT_ROOT, 'packages/launcher/dist/reins.js'))
  expect(size).toBeLessThan(10_000)
})
