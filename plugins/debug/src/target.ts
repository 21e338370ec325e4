import { readlinkSync } from 'node:fs'
import { runProcess, statIfPresent, UserError } from '@reins/base'
import type { Conversation } from '@reins/core'
import { isInWorkspace } from './workspace.ts'

const INSPECT_TIMEOUT_MS = 10_000

/** Identifies a process, to detect PID reuse. */
export interface AttachTarget {
  command: string
  started: string
  cwd: string
}

/** Describes process `pid`. Throws if it is Reins itself, or if its working directory is outside the workspace. */
export async function getAttachTarget(conversation: Conversation, pid: number): Promise<AttachTarget> {
  const inspectProcess = async (executable: string, ...args: string[]): Promise<string> => {
    const options = { cwd: '/', env: conversation.project.env, timeoutMs: INSPECT_TIMEOUT_MS }
    return (await runProcess(executable, [...args, '-p', String(pid)], options)).stdout.trim()
  }
  if (pid === process.pid) throw new UserError('outside', `Process ${pid} is Reins itself.`)
  const [command, started] = await Promise.all([
    inspectProcess('ps', '-ww', '-o', 'args='),
    inspectProcess('ps', '-o', 'lstart='),
  ])
  if (!command) throw new UserError('missing', `ps found no process ${pid}.`)
  const directory = statIfPresent('/proc/self')
    ? readlinkSync(`/proc/${pid}/cwd`)
    : /^n(.+)/m.exec(await inspectProcess('lsof', '-a', '-d', 'cwd', '-Fn'))?.[1]
  if (directory && isInWorkspace(conversation, directory)) return { command, started, cwd: directory }
  throw new UserError('outside', `The working directory of process ${pid} is outside the workspace.`)
}
