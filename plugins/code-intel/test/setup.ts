import { join } from 'node:path'
import { extractText } from '@reins/runtime'
import { createTestEnvironment } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { onTestFinished } from 'vitest'

export const PLUGIN = join(import.meta.dirname, '..')
const SERVER_BIN_DIRECTORY = join(PLUGIN, 'node_modules/.bin')

/**
 * Opens a conversation with the plugin enabled and a long diagnostics timeout. `user.answer` decides approval prompts.
 */
export async function startConversation(files, { settings = {}, trusted = true, servers = true, plugins = [] } = {}) {
  const codeIntel = { diagnosticsWaitMs: 60_000, ...settings.codeIntel }
  const testEnv = await createTestEnvironment(
    { '~/.reins/settings.json': { ...settings, codeIntel }, ...files },
    { trusted },
  )
  onTestFinished(() => testEnv[Symbol.dispose]())
  testEnv.env.PATH = [
    testEnv.resolvePath('~/bin'),
    ...(servers ? [SERVER_BIN_DIRECTORY] : []),
    '/usr/bin',
    '/bin',
  ].join(':')
  const user = { requests: [], answer: () => ({ kind: 'allow' }) }
  const host = { approve: async (request) => (user.requests.push(request), user.answer(request)) }
  const conversation = await openInProcess(testEnv, {
    host,
    pluginDirs: [PLUGIN, ...plugins.map((item) => testEnv.resolvePath(item))],
  })
  onTestFinished(() => conversation.close())
  const runTool = async (name, input) => {
    const sent = JSON.parse(JSON.stringify(input))
    const { content, isError } = await conversation.tools.call(name, sent, new AbortController().signal)
    const text = typeof content === 'string' ? content : extractText(content)
    return isError ? text.replace(/^(Error: )?/, 'ERROR ') : text
  }
  return { testEnv, conversation, user, runTool }
}

/** Returns the files of a plugin whose server for `.fake` files responds as `~/script.json` specifies. */
export const createFakeServerFiles = (options = {}) => ({
  '~/fake/.claude-plugin/plugin.json': { name: 'fake' },
  '~/fake/.lsp.json': {
    fake: {
      command: process.execPath,
      args: [join(import.meta.dirname, 'fixtures/server.mjs')],
      extensionToLanguage: { '.fake': 'fake' },
      ...options,
    },
  },
  '~/script.json': {},
})
