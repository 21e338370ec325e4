import { shellQuote, stripControlCharacters, TailBuffer, toPortableCommand } from '@reins/base'
import { resolveShellCommand } from '@reins/permissions'
import { type Conversation, type JobOutcome, registerBackgroundHandler, type ToolResult } from '@reins/runtime'
import { type CommandOutcome, type Confinement, RunningCommand, validateCommand } from './command.ts'
import { assertCwdExists, updateCwd } from './working-directory.ts'
import { canMoveToBackground, explainExitCodeOne } from './analysis.ts'
import { type BashResponse, createBashResult } from './result.ts'
import { buildUserDefinitions } from './user-definitions.ts'

const LIVE_INTERVAL_MS = 100
const MAX_LIVE_LENGTH = 8000
const MAX_NOTICE_LENGTH = 2000

export interface RunRequest {
  conversation: Conversation
  callId: string
  command: string
  /** The input of the tool call, for which the permission check resolved `command`. */
  input?: object
  signal: AbortSignal
  timeoutMs?: number
  inBackground?: boolean | undefined
  confine?: ((conversation: Conversation, command: string) => Promise<Confinement>) | undefined
}

export async function runCommand(request: RunRequest): Promise<ToolResult> {
  const { conversation, signal, timeoutMs } = request
  validateCommand(request.command)
  assertCwdExists(conversation)
  const resolved = await resolveShellCommand(conversation, request.command, request.input)
  const [definitions, portable] = [await buildUserDefinitions(resolved), await toPortableCommand(resolved.executed)]
  const script = definitions.length > 0 ? [...definitions, `eval -- ${shellQuote(portable)}`].join('; ') : portable
  signal.throwIfAborted()
  const command = new RunningCommand(
    conversation,
    resolved,
    script,
    await request.confine?.(conversation, request.command),
  )
  if (request.inBackground) return moveToBackground(conversation, command, 'Running in the background', {})

  const outcome = await waitForCommand(command, request)
  if (typeof outcome === 'object') return completeCommand(conversation, command, outcome)
  if (outcome === 'moved') {
    return moveToBackground(conversation, command, 'The user moved it to the background', { backgroundedByUser: true })
  }
  const timeoutMessage = `Command did not complete within its ${(timeoutMs ?? 0) / 1000}s timeout`
  if (
    outcome === 'timed-out' &&
    conversation.jobs.isEnabled &&
    (await canMoveToBackground(resolved.expanded, conversation))
  ) {
    return moveToBackground(conversation, command, `${timeoutMessage} and was moved to the background`, {
      timedOutAfterMs: timeoutMs,
    })
  }
  await command.stop()
  const { notes } = await command.done
  const stopReason = outcome === 'timed-out' ? `${timeoutMessage} and was stopped.` : 'Interrupted.'
  return createBashResult(command, [stopReason, ...notes], { isError: true, interrupted: true })
}

/** Streams a command's output until it exits, times out, is interrupted or is moved to the background. */
async function waitForCommand(
  command: RunningCommand,
  request: RunRequest,
): Promise<CommandOutcome | 'timed-out' | 'interrupted' | 'moved'> {
  const { conversation, callId, signal, timeoutMs } = request
  const { promise: reason, resolve } = Promise.withResolvers<'timed-out' | 'interrupted' | 'moved'>()
  const interrupt = (): void => resolve('interrupted')
  const deadline = timeoutMs === undefined ? undefined : setTimeout(resolve, timeoutMs, 'timed-out')
  const withdrawOffer = registerBackgroundHandler(conversation, () => resolve('moved'))
  signal.addEventListener('abort', interrupt)
  if (signal.aborted) interrupt()

  let pendingOutput = new TailBuffer(MAX_LIVE_LENGTH)
  command.onOutput = (text) => pendingOutput.add(text)
  const liveTimer = setInterval(() => {
    const latest = pendingOutput.toString()
    if (!latest) return
    const text = conversation.ctx.models.mask(conversation.project, stripControlCharacters(latest).toWellFormed())
    conversation.emit({ type: 'tool-output', callId, text })
    pendingOutput = new TailBuffer(MAX_LIVE_LENGTH)
  }, LIVE_INTERVAL_MS)

  try {
    return await Promise.race([command.done, reason])
  } finally {
    command.onOutput = undefined
    clearInterval(liveTimer)
    clearTimeout(deadline)
    withdrawOffer()
    signal.removeEventListener('abort', interrupt)
  }
}

async function completeCommand(
  conversation: Conversation,
  command: RunningCommand,
  commandOutcome: CommandOutcome,
): Promise<ToolResult> {
  const { status, detail } = await classifyOutcome(conversation, command, commandOutcome)
  const code = commandOutcome.exitCode === 0 ? undefined : detail
  const notes = [code, ...commandOutcome.notes, updateCwd(conversation, commandOutcome.cwd)]
  const isError = status !== 'completed'
  const result = createBashResult(command, notes, { isError, returnCodeInterpretation: isError ? undefined : code })
  return { ...result, exitCode: commandOutcome.exitCode }
}

async function classifyOutcome(
  conversation: Conversation,
  { text }: RunningCommand,
  { exitCode }: CommandOutcome,
): Promise<JobOutcome> {
  if (exitCode === undefined) return { status: 'failed', detail: 'Terminated by a signal' }
  const explanation = exitCode === 1 && (await explainExitCodeOne(text, conversation))
  if (explanation) return { status: 'completed', detail: `Exit code 1: ${explanation}` }
  return { status: exitCode === 0 ? 'completed' : 'failed', detail: `Exit code ${exitCode}` }
}

function moveToBackground(
  conversation: Conversation,
  command: RunningCommand,
  statusText: string,
  details: Partial<BashResponse>,
): ToolResult {
  const { id, text, output } = command
  const { ctx, project } = conversation
  const peek = (): string => ctx.models.mask(project, output.peek())
  output.save()
  conversation.jobs.start({
    kind: 'shell',
    id,
    title: text,
    outputFile: output.file,
    done: command.done.then(async (commandOutcome) => {
      const { status, detail } = await classifyOutcome(conversation, command, commandOutcome)
      return { status, detail: [detail, ...commandOutcome.notes].map((text) => text?.replace(/\.$/, '')).join('. ') }
    }),
    read: () => ctx.models.mask(project, output.read()),
    peek,
    notice() {
      const all = peek()
      return all.length > MAX_NOTICE_LENGTH
        ? `[TaskOutput has more.]\n${all.slice(-MAX_NOTICE_LENGTH).toWellFormed()}`
        : all
    },
    stop: () => command.stop(),
  })
  const notes = [
    `${statusText} as task ${id}. You will be told when it ends. TaskOutput reads it, and TaskStop stops it.`,
    output.file && `Output file: ${output.file}`,
    /\b(cd|pushd|popd)\b/.test(text) ? `Session cwd remains ${conversation.cwd}` : undefined,
  ]
  return createBashResult(command, notes, { backgroundTaskId: id, ...details })
}
