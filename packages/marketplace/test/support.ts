import type { FileContents, TestEnvironment } from '@reins/testkit'
import { expect } from 'vitest'

export const formatMarkdown = (frontMatter: string, body = 'BODY') => `---\n${frontMatter}\n---\n${body}\n`

export const prefixPaths = (directory: string, files: FileContents): FileContents =>
  Object.fromEntries(Object.entries(files).map(([name, value]) => [`${directory}/${name}`, value]))

export const createHooksFile = (event: string, command: string, matcher?: string) => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command }] }] },
})

/** Creates the files of a plugin whose only skill has the description NAME-MARK. */
export const createPluginFiles = (name = 'kit', manifest: object = {}, mark = 'MARK'): FileContents => ({
  '.claude-plugin/plugin.json': { name, version: '1.0.0', ...manifest },
  'skills/greet/SKILL.md': formatMarkdown(`description: ${name}-${mark}`),
})

/** Creates in-process code with a tool, a command, and listeners that append their events to `log`. */
export const createCodeFiles = (log: string): FileContents => ({
  'cordis.patch.yml': `- insert:\n    - { id: main, name: ./main.mjs, config: { log: '${log}' } }\n`,
  'main.mjs': `
import { appendFileSync } from 'node:fs'
export const inject = ['tools', 'slashCommands']
export async function apply(ctx, { log }) {
  const { defineTool, registerTools } = globalThis.coreForTest ?? (await import('@reins/core'))
  const note = (text) => appendFileSync(log, text + '\\n')
  const where = ({ project }) => project.directory.split('/').at(-1)
  registerTools(ctx, defineTool({
    name: 'Ping', description: 'Pings.', parameters: {},
    access: () => ({ kind: 'none' }), summary: () => '', run: () => ({ content: 'PONG' }),
  }))
  ctx.slashCommands.register({ name: 'ping', description: 'Pings', run: () => ({ kind: 'text', text: 'pong' }) })
  ctx.on('reins/open', (conversation) => note('open ' + where(conversation)))
  ctx.on('reins/prompt', (conversation) => note('prompt ' + where(conversation)))
  ctx.on('agent/pre-step', (_, next) => (note('step'), next()))
  ctx.on('reins/close', (conversation) => note('close ' + where(conversation)))
  ctx.effect(() => () => note('unmounted'))
}`,
})

/**
 * Writes the marketplace `shop` next to the project. `plugins` has each plugin's files, and `entries` any extra entry
 * fields.
 */
export function writeMarketplace(
  testEnv: TestEnvironment,
  plugins: Record<string, FileContents>,
  entries: Record<string, object> = {},
  more = {},
) {
  const names = Object.keys({ ...plugins, ...entries })
  const listed = names.map((name) => ({ name, source: `./plugins/${name}`, ...entries[name] }))
  testEnv.write({ '../shop/.claude-plugin/marketplace.json': { name: 'shop', plugins: listed, ...more } })
  for (const [name, files] of Object.entries(plugins)) testEnv.write(prefixPaths(`../shop/plugins/${name}`, files))
  return testEnv.resolvePath('../shop')
}

/** Commits a directory next to the project, and returns its URL and the commit SHA. */
export function commitRepository(testEnv: TestEnvironment, name: string) {
  const sha = testEnv.runShell(
    'git init -q --template= && git add . && git commit -qm release && git rev-parse HEAD',
    `../${name}`,
  )
  return { url: `file://${testEnv.resolvePath(`../${name}`)}`, sha: sha.trim() }
}

export async function runPlugin(testEnv: TestEnvironment, ...args: string[]) {
  const run = await testEnv.run(['plugin', ...args])
  expect(run.code, run.stderr).toBe(0)
  return run.stdout
}

export async function runFailingPlugin(testEnv: TestEnvironment, ...args: string[]) {
  const run = await testEnv.run(['plugin', ...args])
  expect(run.code, run.stdout).toBe(1)
  return run.stdout + run.stderr
}

export const readLockFile = (testEnv: TestEnvironment) => JSON.parse(testEnv.read('~/.reins/plugins/lock.json'))
