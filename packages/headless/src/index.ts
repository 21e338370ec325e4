import { UserError } from '@reins/base'
import { type Flags, Project, toLaunchOptions } from '@reins/config'
import { getChangedFilesAtLaunch, runPendingHookTurn } from '@reins/runtime'
import type { Invocation } from './print/invocation.ts'
import { PrintSession } from './print/session.ts'
import { readPipedText } from './print/stdin.ts'

const CONTINUE_PROMPT = 'Continue the work from where it stopped.'

export { ProgressPrinter } from './print/progress.ts'

/** The Agent SDK passes only the format flags, without -p. */
export function isPrintMode({ print, initOnly, inputFormat, outputFormat }: Flags): boolean {
  return Boolean(print ?? initOnly ?? inputFormat ?? outputFormat)
}

export async function runPrintMode(invocation: Invocation, argument: string): Promise<void> {
  validateFlagCombination(argument, invocation.flags)
  if (invocation.flags.inputFormat !== 'stream-json') return runSinglePrompt(invocation, argument)
  const { serveControlProtocol } = await import('./control/serve.ts')
  return serveControlProtocol(invocation)
}

async function runSinglePrompt(invocation: Invocation, argument: string): Promise<void> {
  const { launch, flags, signal: shutdownSignal } = invocation
  const project = new Project(toLaunchOptions(launch, flags))
  // A resumed conversation keeps the git status that it started with.
  if (!flags.continue && !flags.resume) void getChangedFilesAtLaunch(project)
  const piped = flags.initOnly ? '' : await readPipedText(argument !== '' || !!flags.fromClaude, shutdownSignal)
  const prompt = [argument, piped].filter((part) => part.trim()).join('\n\n')
  if (shutdownSignal.aborted) return

  await invocation.withHarness((ctx) =>
    PrintSession.run({ ctx, project, flags, shutdownSignal }, async (session) => {
      if (flags.initOnly) return
      // The prompt is optional if a hook deferred a tool call, or if a hook or agent supplies an initial message.
      const hadTurn = await runPendingHookTurn(session.conversation)
      if (prompt || session.conversation.queue.initialPrompt) await session.submit(prompt)
      else if (!hadTurn && flags.fromClaude) await session.submit(CONTINUE_PROMPT)
      else if (!hadTurn) throw new UserError('usage', invocation.missingPromptMessage)
      await session.waitForBackgroundWork()
      await session.reportResult()
    }),
  )
}

function validateFlagCombination(argument: string, flags: Flags): void {
  const isStreamingInput = flags.inputFormat === 'stream-json'
  const isStreamingOutput = flags.outputFormat === 'stream-json'
  const checks: [applies: unknown, message: string][] = [
    [
      flags.includePartialMessages && !isStreamingOutput,
      '--include-partial-messages requires --output-format stream-json.',
    ],
    [flags.includeHookEvents && !isStreamingOutput, '--include-hook-events requires --output-format stream-json.'],
    [flags.forwardSubagentText && !isStreamingOutput, '--forward-subagent-text requires --output-format stream-json.'],
    [
      flags.replayUserMessages && !(isStreamingInput && isStreamingOutput),
      '--replay-user-messages requires stream-json input and output.',
    ],
    [
      flags.permissionPromptTool === 'stdio' && !(isStreamingInput && isStreamingOutput),
      '--permission-prompt-tool stdio requires stream-json input and output.',
    ],
    [argument && isStreamingInput, 'With --input-format stream-json, pass prompts on stdin, not as an argument.'],
    [
      flags.initOnly && (argument || isStreamingInput),
      '--init-only takes no prompt. Use -p --init to run a prompt after the hooks.',
    ],
  ]
  const failedCheck = checks.find(([applies]) => applies)
  if (failedCheck) throw new UserError('usage', failedCheck[1])
}
