import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { type Conversation, extractText, mcpServers } from '@reins/runtime'
import type { TestEnvironment } from '@reins/testkit'

export const createFixtureConfig = (mode = 'plain', ...words: string[]) => ({
  command: process.execPath,
  args: [join(import.meta.dirname, 'fixtures/server.mjs'), mode, ...words],
})

export const createLoggedConfig = (testEnv: TestEnvironment, mode?: string, ...words: string[]) => ({
  ...createFixtureConfig(mode, ...words),
  env: { LOG: testEnv.resolvePath('~/log') },
})

const serializeConfig = (mcpServers: object) => JSON.stringify({ mcpServers })

export const createMcpArgs = (servers: object) => [
  '--mcp-config',
  serializeConfig(servers),
  '--allowedTools',
  ...listAllowRules(servers),
]

export const createMcpOptions = (servers: object) => ({
  mcpConfig: [serializeConfig(servers)],
  allowedTools: listAllowRules(servers),
})

const listAllowRules = (servers: object) => Object.keys(servers).map((name) => `mcp__${name}`)

export const readLoggedPids = (testEnv: TestEnvironment) =>
  testEnv.exists('~/log') ? [...testEnv.read('~/log').matchAll(/^pid (\d+)/gm)].map(([, pid]) => pid) : []

export function listRunningPids(testEnv: TestEnvironment) {
  const processTable = execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' })
  return readLoggedPids(testEnv).filter((pid) => new RegExp(`^ *${pid} +[^Z ]`, 'm').test(processTable))
}

const NEVER = new AbortController().signal

export async function callToolText(conversation: Conversation, tool: string, input = {}, signal = NEVER) {
  const { content } = await conversation.tools.call(tool, input, signal)
  return typeof content === 'string' ? content : extractText(content)
}

export const getServersService = async ({ ctx }: Conversation) => (await mcpServers(ctx))!

export async function getServerStates(conversation: Conversation) {
  const servers = await (await getServersService(conversation)).list(conversation)
  return Object.fromEntries(servers.filter(({ scope }) => scope !== 'preset').map(({ name, state }) => [name, state]))
}

/** An interactive host whose user fills in forms with `ask`. */
export const createInteractiveHost = (ask = async (_form, _signal) => undefined) => ({
  approve: async () => ({ kind: 'deny' }),
  ask,
})

export const createHook = (command: string, matcher?: string) => [{ matcher, hooks: [{ type: 'command', command }] }]
