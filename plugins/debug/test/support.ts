import { extractText } from '@reins/runtime'
import { CHECKOUT_ROOT } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'

export const PLUGIN = `${CHECKOUT_ROOT}/plugins/debug`
const PROGRAM = `import os, vault
def total(prices):
    sum = 0
    for price in prices:
        sum += price
    return sum
print("pid", os.getpid())
total([3, 4, 5])
vault.open()
raise ValueError("boom")
`
export const FILES = {
  'app.py': PROGRAM,
  'vault.py': 'def open(key="SECRET"):\n    return key\n',
  '.claude/settings.json': {
    permissions: { deny: ['Read(vault.py)'] },
    debugAdapters: {
      fake: { command: process.execPath, args: [`${PLUGIN}/test/fixtures/adapter.mjs`], extensions: ['.md'] },
    },
  },
}
export const isRunning = (testEnv, pid) => !/^(Z|$)/.test(testEnv.runShell(`ps -o stat= -p ${pid} || true`))

/** `decide` receives each approval request and returns the decision. */
export async function startDebugConversation(testEnv, decide = (_request) => ({ kind: 'allow' })) {
  const host = { approve: async (request) => decide(request) }
  const conversation = await openInProcess(testEnv, { host, pluginDirs: [PLUGIN] })
  const runAction = async (action, input = {}) => {
    const { signal } = new AbortController()
    const { content, isError } = await conversation.tools.call('debug_control', { action, ...input }, signal)
    return `${isError ? 'ERROR ' : ''}${typeof content === 'string' ? content : extractText(content)}`
  }
  return { conversation, runAction }
}
