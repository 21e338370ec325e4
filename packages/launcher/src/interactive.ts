import { UserError } from '@reins/base'
import { type Flags, type Launch, Project, readEnv, toLaunchOptions } from '@reins/config'
import { toOpenOptions } from '@reins/runtime'
import { toBootOptions } from './boot-options.ts'
import { withHarness } from './harness.ts'
import { withShutdownSignal } from './shutdown.ts'

const PRINT_ONLY_FLAGS = {
  '--json-schema': 'jsonSchema',
  '--permission-prompt-tool': 'permissionPromptTool',
  '--permission-prompts': 'permissionPrompts',
  '--resume-session-at': 'resumeSessionAt',
  '--include-partial-messages': 'includePartialMessages',
  '--include-hook-events': 'includeHookEvents',
  '--forward-subagent-text': 'forwardSubagentText',
  '--replay-user-messages': 'replayUserMessages',
} as const satisfies Record<string, keyof Flags>

/** Runs the interactive mode (no `-p`). This is the only importer of the terminal UI. */
export async function runInteractive(launch: Launch, prompt: string, flags: Flags): Promise<void> {
  const printOnlyFlag = Object.entries(PRINT_ONLY_FLAGS).find(([, key]) => flags[key] !== undefined)
  if (printOnlyFlag) throw new UserError('usage', `${printOnlyFlag[0]} works only with -p.`)
  if (!process.stdin.isTTY || !process.stdout.isTTY || launch.env['TERM'] === 'dumb') {
    throw new UserError(
      'no-terminal',
      'Interactive mode requires a terminal. Pass -p and a prompt, as in `reins -p "fix the test"`.',
    )
  }
  const project = new Project(toLaunchOptions(launch, flags))
  const showResumePicker = flags.resume === true
  const open = toOpenOptions(project, showResumePicker ? { ...flags, resume: undefined, continue: true } : flags)
  const { runTerminal } = await import('@reins/tui')
  await withShutdownSignal((shutdownSignal) =>
    runTerminal({
      open,
      showResumePicker,
      prompt,
      verbose: flags.verbose ?? false,
      shutdownSignal,
      withHarness: (work) =>
        withHarness(toBootOptions(launch, flags, 'tui'), async (ctx) => {
          if (flags.debug || flags.debugFile || readEnv(launch.env, 'DEBUG')) {
            const { startDebugLog } = await import('@reins/runtime/debug-log')
            startDebugLog(ctx, project, flags)
          }
          await work(ctx)
        }),
    }),
  )
}
