import { findExecutables, toPortableCommand, UserError } from '@reins/base'
import { type Access, type Conversation, defineTool, type Tool, type ToolCall } from '@reins/core'
import { assertSandboxUnchanged, createScriptAccess, prepareLaunch } from '../launch.ts'
import { withBashPolicy } from '../bash-policy.ts'
import { resolveTimeout } from '../limits.ts'
import { getProcesses } from '../processes.ts'
import { encodeKeystrokes, toScript } from './keys.ts'
import type { Terminal } from './terminal.ts'

const DEFAULT_TIMEOUT_MS = 10_000
const MAX_TERMINALS = 8

/**
 * Caches each `send` call's access. Features request it again after the call, when the line has been entered and the
 * terminal may have exited.
 */
const sendAccessCache = new WeakMap<object, Access>()

export const createTerminalTool = (): Tool =>
  withBashPolicy(
    defineTool({
      name: 'terminal',
      description:
        'Drives an interactive program (a REPL, a prompt, a full-screen app) in a PTY, and shows what is new on its screen. ' +
        'send types text, in which a newline is Enter, and then presses keys. For anything else use Bash.',
      deferred: true,
      parameters: {
        action: { type: 'string', enum: ['start', 'send', 'read', 'stop'], required: true },
        command: { type: 'string', description: 'For start' },
        id: { type: 'integer', description: 'Default: the latest' },
        text: { type: 'string' },
        keys: { type: 'array', items: { type: 'string' }, description: 'Such as enter, tab, escape, up, ctrl-c' },
        wait_for: { type: 'string', description: 'Text to wait for. Default: a pause in the output' },
        timeout: { type: 'number', description: 'In ms' },
      },
      access(input, conversation) {
        const { action, command } = input
        if (action === 'start' && command) return createScriptAccess({ input, conversation }, command, command)
        if (action !== 'send') return { kind: 'none' }
        return sendAccessCache.getOrInsertComputed(input, () => createSendAccess({ input, conversation }))
      },
      summary({ action, command = '', id, text, keys = [] }, conversation) {
        if (action === 'start') return command
        const { terminals, lastTerminalId } = getProcesses(conversation)
        const { launch, pendingLine = '' } = terminals.get(id ?? lastTerminalId) ?? {}
        const runningCommand = launch?.command ?? ''
        if (action !== 'send') return `${action} ${runningCommand}`
        return [runningCommand, '←', JSON.stringify(pendingLine + (text ?? '')), ...keys].join(' ')
      },
      async run(call) {
        const { input, conversation, signal } = call
        const { action, command, text, keys, wait_for: expectedText, timeout } = input
        if (action !== 'send' && (text !== undefined || keys !== undefined)) {
          throw new UserError('bad-input', 'Only the action send takes text and keys.')
        }
        const { id, terminal } = getTerminal(
          conversation,
          action === 'start' ? await startTerminal(call, command) : input.id,
        )
        if (action === 'send') {
          assertSandboxUnchanged(call, terminal.launch, 'Stop this terminal, and start another.')
          terminal.sendInput(encodeKeystrokes(text, keys))
        }
        if (action === 'stop') await terminal.stop()
        const hasSettled =
          action === 'stop' ||
          (await terminal.waitForOutput(expectedText, resolveTimeout(timeout, DEFAULT_TIMEOUT_MS), signal))

        const exitStatus = action === 'stop' ? 'it was stopped' : terminal.exitStatus
        if (exitStatus) getProcesses(conversation).terminals.delete(id)
        const sandboxDenials = exitStatus ? await terminal.stop() : []
        const screen = terminal.readNewOutput()
        const isMissed = expectedText !== undefined && !hasSettled
        const state = exitStatus
          ? `has ended (${exitStatus})`
          : `is running${terminal.launch.isConfined ? ' in the sandbox' : ''}`
        const note = `[Terminal ${id} ${state}.${isMissed ? ` ${JSON.stringify(expectedText)} did not appear.` : ''}]`
        const hasFailed = action !== 'stop' && exitStatus !== undefined && exitStatus !== 'exit code 0'
        return {
          content: [screen, note, ...sandboxDenials].join('\n').replace(/^\n+/, ''),
          isError: isMissed || hasFailed,
        }
      },
    }),
  )

function createSendAccess(call: {
  input: { id?: number; text?: string; keys?: string[] }
  conversation: Conversation
}): Access {
  const { id, text, keys } = call.input
  const { pendingLine, launch } = getTerminal(call.conversation, id).terminal
  return createScriptAccess(call, toScript(pendingLine + encodeKeystrokes(text, keys)), launch.command)
}

function getTerminal(conversation: Conversation, requestedId: number | undefined): { id: number; terminal: Terminal } {
  const { terminals, lastTerminalId } = getProcesses(conversation)
  const id = requestedId ?? lastTerminalId
  const terminal = terminals.get(id)
  if (terminal) return { id, terminal }
  const open = [...terminals].map(([other, { launch }]) => `${other} (${launch.command})`)
  throw new UserError('no-terminal', `That terminal is not open. Open: ${open.join(', ') || 'none'}.`)
}

async function startTerminal(call: ToolCall<object>, command: string | undefined): Promise<number> {
  const processes = getProcesses(call.conversation)
  if (!command) throw new UserError('bad-input', 'start needs a command.')
  if (processes.terminals.size >= MAX_TERMINALS) {
    throw new UserError('too-many-terminals', `${MAX_TERMINALS} terminals are open. Stop one first.`)
  }
  const { Terminal } = await import('./terminal.ts')
  const [bash = '/bin/bash'] = findExecutables('bash', call.conversation.project.env)
  const argv = [bash, '-c', await toPortableCommand(command)]
  const launch = await prepareLaunch(call, { command, argv, hasTerminal: true })
  processes.terminals.set(++processes.lastTerminalId, new Terminal(launch))
  return processes.lastTerminalId
}
