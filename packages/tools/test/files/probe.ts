import type { TestEnvironment } from '@reins/testkit'

/**
 * A plugin that simulates a front end and other features. It approves every call, logs the events that it receives, and
 * triggers an action when the model reads a file with a special name.
 */
const PLUGIN = `
import { appendFileSync, existsSync, readFileSync } from 'node:fs'
const log = (entry) => appendFileSync(new URL('probe.log', import.meta.url), JSON.stringify(entry) + '\\n')
export function apply(ctx) {
  ctx.on('reins/open', (conversation) => {
    conversation.host = { ask: async () => {}, approve: async ({ preview }) => (log({ preview }), { kind: 'allow' }) }
  })
  ctx.on('reins/file-changing', (_, path) => log({ changing: existsSync(path) ? readFileSync(path, 'utf8') : null }))
  ctx.on('reins/event', (conversation, event) => {
    if (event.type === 'tool-end' && event.display) log({ display: event.display })
    if (event.tool === 'Sleep') setImmediate(() => conversation.wake('NEWS'))
  })
  ctx.on('reins/file-read', async (conversation, path) => {
    if (path.endsWith('/compact')) await ctx.serial('reins/compacted', conversation)
    if (path.endsWith('/delegate')) {
      const child = await conversation.ctx.conversations.open({ project: conversation.project, parent: conversation })
      await child.submit('CHILD')
      await child.close()
    }
  })
}
`

export const PROBE_FILES = { '~/probe.mjs': PLUGIN, compact: '', delegate: '' }

export function createProbeArgs(testEnv: TestEnvironment): string[] {
  testEnv.write({ '~/probe.yml': [{ insert: [{ id: 'probe', name: testEnv.resolvePath('~/probe.mjs') }] }] })
  return ['--patch', testEnv.resolvePath('~/probe.yml')]
}

export function readProbeLog(testEnv: TestEnvironment): object[] {
  return testEnv
    .read('~/probe.log')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
}
