import { print, printWarning, UserError } from '@reins/base'
import { type Flags, type Launch, Project, toLaunchOptions } from '@reins/config'
import { type EvalAnswer, findExtension } from '@reins/runtime'
import type { Command } from 'commander'
import { addFlags, createProjectFlags } from '../arguments/flags.ts'
import { toBootOptions } from '../boot-options.ts'
import { withShutdownSignal } from '../shutdown.ts'
import { withHarness } from '../harness.ts'

export function defineCommand(command: Command, launch: Launch): void {
  // The forge plugin parses the action and its options, as it does for `/eval`.
  command.argument('[action...]', 'tasks, verify, snapshot, run, compare, show, or help for their options')
  addFlags(command.allowUnknownOption(), createProjectFlags())
  command.action((words: string[]) =>
    withShutdownSignal(async (signal) => {
      try {
        const { ok, text } = await runEval(launch, command.optsWithGlobals(), words, signal)
        print(text)
        if (!ok) process.exitCode = 1
      } catch (error) {
        if (!signal.aborted) throw error
      }
    }),
  )
}

function runEval(launch: Launch, flags: Flags, words: string[], signal: AbortSignal): Promise<EvalAnswer> {
  const project = new Project(toLaunchOptions(launch, flags))
  return withHarness(toBootOptions(launch, flags, 'headless'), async (ctx) => {
    await ctx.get('pluginService')?.activate(project)
    const evaluate = findExtension(ctx, project, 'runEval')
    if (evaluate) return evaluate(project, { words, signal, progress: printWarning })
    throw new UserError('no-forge', 'Evals require the forge plugin. Run `reins plugin install forge@reins`.')
  })
}
