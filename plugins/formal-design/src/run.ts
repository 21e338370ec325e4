import { createInternalEnvironment, readText, runProcess, shellQuote, stripAnsi } from '@reins/base'
import { extractText, type ToolCall } from '@reins/core'
import * as z from 'zod/mini'
import type { Check, CheckerOutput, Input, ShellWord } from './checker.ts'

type Outcome = CheckerOutput | { failure: string }

const DEFAULT_TIMEOUT_MS = 120_000
const MAX_OUTPUT_BYTES = 8 * 1024 * 1024

const BashResponse = z.object({ stdout: z.string(), backgroundTaskId: z.optional(z.string()) })

export async function runCheck(call: ToolCall<Input>, check: Check): Promise<Outcome> {
  const { timeout = DEFAULT_TIMEOUT_MS } = call.input
  const outcome = await (check.mayRunCode
    ? runAsCommand(call, check.command, timeout)
    : runDirectly(call, check.command, timeout))
  call.signal.throwIfAborted()
  return 'failure' in outcome ? outcome : { ...outcome, output: stripAnsi(outcome.output) }
}

async function runDirectly(
  { conversation: { cwd, project }, signal }: ToolCall<Input>,
  [executable = '', ...args]: string[],
  timeoutMs: number,
): Promise<Outcome> {
  const options = { cwd, env: createInternalEnvironment(project), signal, timeoutMs, maxOutput: MAX_OUTPUT_BYTES }
  const { exitCode, stdout, stderr, failure = '' } = await runProcess(executable, args, options)
  return exitCode === undefined ? { failure } : { exitCode, output: stdout + stderr }
}

function formatShellWord(word: ShellWord): string {
  if (typeof word !== 'string') return word.unquoted
  return /^[\w./:+-]+$/.test(word) ? word : shellQuote(word)
}

/** Runs the checker through the Bash tool, so that approval, permission rules, hooks and the sandbox apply. */
async function runAsCommand(
  { id, conversation, signal }: ToolCall<Input>,
  words: ShellWord[],
  timeout: number,
): Promise<Outcome> {
  const command = words.map(formatShellWord).join(' ')
  const result = await conversation.tools.call('Bash', { command, timeout }, signal, `${id}-check`)
  const { exitCode, content, outputFile } = result
  const { stdout = '', backgroundTaskId } = BashResponse.safeParse(result.response).data ?? {}
  if (backgroundTaskId !== undefined) {
    await conversation.jobs.get(backgroundTaskId).stop()
    return { failure: 'It timed out or was sent to the background, and has been stopped.' }
  }
  if (exitCode === undefined) return { failure: extractText(content) }
  return { exitCode, output: (outputFile && readText(outputFile, MAX_OUTPUT_BYTES)) || stdout }
}
