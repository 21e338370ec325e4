import { join } from 'node:path'
import { extractText } from '@reins/runtime'
import { mockToolCall, waitUntil } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'

export const createTidesServer = (testEnv) => ({
  command: process.execPath,
  args: [join(import.meta.dirname, 'fixtures/server.mjs'), testEnv.resolvePath('~/pids')],
})

export const writeCursorConfig = (testEnv, overrides = {}) =>
  testEnv.write({ '~/.cursor/mcp.json': { mcpServers: { tides: { ...createTidesServer(testEnv), ...overrides } } } })

export const listStartedPids = (testEnv) => (testEnv.exists('~/pids') ? testEnv.read('~/pids').trim().split('\n') : [])

export function listRunningPids(testEnv) {
  const processTable = testEnv.runShell('ps -A -o pid=,stat=')
  return listStartedPids(testEnv).filter((pid) => new RegExp(`^ *${pid} +[^Z ]`, 'm').test(processTable))
}

export const parseProposalId = (text) => /Prepared proposal (\S+):/.exec(text)?.[1] ?? text

export const START = mockToolCall('mcp_control', { action: 'start', name: 'tides' })
export const APPLY = ({ lastResult }) =>
  mockToolCall('proposal_control', { action: 'apply', id: parseProposalId(lastResult.text) })

/** Opens a conversation whose host answers each approval request with `user.answer`. */
export async function openWithUser(testEnv, options = {}) {
  const user = { requests: [], answer: { kind: 'allow' } }
  const host = { approve: async (request) => (user.requests.push(request), user.answer) }
  const conversation = await openInProcess(testEnv, { host, ...options })
  const runTool = async (tool, input) => {
    const { content } = await conversation.tools.call(tool, input, new AbortController().signal)
    return typeof content === 'string' ? content : extractText(content)
  }
  const applyPrepared = (prepared) => runTool('proposal_control', { action: 'apply', id: parseProposalId(prepared) })
  const runCommand = async (line) => (await conversation.submit(line)).result
  return {
    conversation,
    user,
    runTool,
    applyPrepared,
    runCommand,
    proposeAndApply: async (tool, input) => applyPrepared(await runTool(tool, input)),
  }
}

/** Runs a turn under an SDK host that approves the first permission request. */
export async function approveAsSdk(testEnv, options = {}) {
  const formats = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose']
  const { child, output, done } = testEnv.spawn(['-p', ...formats, '--permission-prompt-tool', 'stdio'], options)
  const sendMessage = (message) => child.stdin.write(`${JSON.stringify(message)}\n`)
  sendMessage({ type: 'user', message: { role: 'user', content: 'go' } })
  const line = await waitUntil(() => /^.*"can_use_tool".*\n/m.exec(output.stdout)?.[0], 'the question')
  const { request_id, request } = JSON.parse(line)
  sendMessage({
    type: 'control_response',
    response: { subtype: 'success', request_id, response: { behavior: 'allow' } },
  })
  return { request, child, done }
}
