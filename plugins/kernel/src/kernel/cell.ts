import { stripControlCharacters } from '@reins/base'
import type { ToolCall, ToolResult } from '@reins/core'
import { assertSandboxUnchanged, prepareLaunch } from '../launch.ts'
import { getProcesses } from '../processes.ts'
import { listCallableTools } from './api.ts'
import { ToolCallScheduler } from './calls.ts'
import { getRunnerArgv, type Language, toShellCommand } from './languages.ts'
import { Kernel, withSigintRelay } from './process.ts'

/** The time that interrupted code has to stop before its kernel is killed. */
const GRACE_MS = 2000
const TICK_MS = 50

export async function runCell(
  call: ToolCall<object>,
  { language, code, timeoutMs }: { language: Language; code: string; timeoutMs: number },
): Promise<ToolResult> {
  const { conversation, signal } = call
  const { kernel, notices } = await ensureKernel(call, language)
  signal.throwIfAborted()
  const timeoutController = new AbortController()
  const abortSignal = AbortSignal.any([signal, timeoutController.signal])
  const calls = new ToolCallScheduler(conversation, abortSignal)

  // The timeout is paused while a tool runs, since that includes waiting for user approval.
  let elapsedMs = 0
  const timer = setInterval(() => {
    if (!calls.isBusy && (elapsedMs += TICK_MS) >= timeoutMs) timeoutController.abort()
  }, TICK_MS)
  let killTimer: NodeJS.Timeout | undefined
  const interrupt = (): void => {
    kernel.interrupt()
    killTimer = setTimeout(() => void kernel.stop(), GRACE_MS)
  }
  abortSignal.addEventListener('abort', interrupt)
  const succeeded = await kernel.runCell({
    code,
    cwd: conversation.cwd,
    toolNames: listCallableTools(conversation).map(({ name }) => name),
    onToolCall: (tool, input) => calls.scheduleCall(tool, input),
  })
  abortSignal.removeEventListener('abort', interrupt)
  clearInterval(timer)
  clearTimeout(killTimer)
  await calls.abortPending()

  if (kernel.exitReason) getProcesses(conversation).kernels.delete(language)
  const abortReason = timeoutController.signal.aborted
    ? `Timed out after ${timeoutMs} ms.`
    : abortSignal.aborted && 'Interrupted.'
  const kernelStatus = kernel.exitReason ? formatExitNotice(kernel) : abortReason && 'The variables are kept.'
  // The model is not shown the result of a call that the user interrupted.
  if (signal.aborted && kernel.exitReason) conversation.remind(formatExitNotice(kernel))
  const parts = [
    ...notices,
    stripControlCharacters(kernel.takeOutput()).trimEnd(),
    abortReason,
    kernelStatus,
    ...kernel.sandboxDenials,
  ].filter(Boolean)
  return { content: parts.join('\n') || 'No output.', isError: !succeeded || abortSignal.aborted }
}

const formatExitNotice = ({ exitReason }: Kernel): string =>
  `The kernel ended (${exitReason}), and its variables are lost.`

/** Returns the running kernel or starts one. `notices` tell the model about a newly started kernel. */
async function ensureKernel(
  call: ToolCall<object>,
  language: Language,
): Promise<{ kernel: Kernel; notices: string[] }> {
  const { conversation } = call
  const { kernels } = getProcesses(conversation)
  const last = kernels.get(language)
  if (last && !last.exitReason) {
    assertSandboxUnchanged(call, last.launch, 'Use the action restart, which loses the variables.')
    return { kernel: last, notices: [] }
  }
  const argv = withSigintRelay(getRunnerArgv(language, conversation.project.env))
  const kernel = new Kernel(await prepareLaunch(call, { command: toShellCommand(language), argv }))
  kernels.set(language, kernel)
  await last?.stop()
  const exitNotices = last ? [`${formatExitNotice(last)} This ran in a new one.`, ...last.sandboxDenials] : []
  return {
    kernel,
    notices: kernel.launch.isConfined ? [...exitNotices, '[This kernel runs in the sandbox.]'] : exitNotices,
  }
}
