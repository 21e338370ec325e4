import { print } from '@reins/base'
import type { Flags, Launch } from '@reins/config'
import { isPrintMode, runPrintMode } from '@reins/headless'
import { formatMissingPromptError, separatePrompt } from './arguments/prompt.ts'
import { toBootOptions } from './boot-options.ts'
import { dumpConfig } from './boot/index.ts'
import { withShutdownSignal } from './shutdown.ts'
import { withHarness } from './harness.ts'

/** The default action of `reins`, when no subcommand is given. */
export async function runDefaultAction(launch: Launch, words: string[], parsedFlags: Flags): Promise<void> {
  const { prompt, flags } = separatePrompt(launch, words, parsedFlags)
  if (flags.dumpConfig || flags.dumpDefaultConfig) {
    const config = await dumpConfig(toBootOptions(launch, flags, 'headless'), { defaultsOnly: !flags.dumpConfig })
    return print(config.trimEnd())
  }
  if (flags.rewindFiles !== undefined) return startPrintMode(launch, `/rewind ${flags.rewindFiles} code`, flags)
  if (isPrintMode(flags)) return startPrintMode(launch, prompt, flags)
  const { runInteractive } = await import('./interactive.ts')
  return runInteractive(launch, prompt, flags)
}

function startPrintMode(launch: Launch, prompt: string, flags: Flags): Promise<void> {
  return withShutdownSignal((signal) =>
    runPrintMode(
      {
        launch,
        flags,
        signal,
        missingPromptMessage: formatMissingPromptError(flags),
        withHarness: (run) => withHarness(toBootOptions(launch, flags, 'headless'), run),
      },
      prompt,
    ),
  )
}
