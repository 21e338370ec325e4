import { stateFor } from '@reins/base'
import type { Conversation } from '@reins/core'
import type { Language } from './kernel/languages.ts'
import type { Kernel } from './kernel/process.ts'
import type { Terminal } from './terminal/terminal.ts'

/** Returns a conversation's kernels and terminals. A subagent has its own. */
export const getProcesses = stateFor((_: Conversation) => ({
  kernels: new Map<Language, Kernel>(),
  terminals: new Map<number, Terminal>(),
  lastTerminalId: 0,
}))

export async function stopAllProcesses(conversation: Conversation): Promise<void> {
  const { kernels, terminals } = getProcesses(conversation)
  const processes = [...kernels.values(), ...terminals.values()]
  kernels.clear()
  terminals.clear()
  await Promise.all(processes.map((entry) => entry.stop()))
}
