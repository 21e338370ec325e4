import { type Flags, type Launch, toLaunchOptions } from '@reins/config'
import type { Command } from 'commander'
import { addFlags, createProjectFlags } from '../arguments/flags.ts'
import { toBootOptions } from '../boot-options.ts'
import { withShutdownSignal } from '../shutdown.ts'
import { withHarness } from '../harness.ts'

export function defineCommand(command: Command, launch: Launch): void {
  addFlags(command, createProjectFlags())
  command.option('--login', 'connect a model in the terminal, and exit')
  command.action(async ({ login }: { login?: boolean }) => {
    const flags: Flags = command.optsWithGlobals()
    const options = toLaunchOptions(launch, flags)
    if (login) {
      const { runLogin } = await import('../login.ts')
      return withHarness(toBootOptions(launch, flags, 'headless'), (ctx) => runLogin(ctx, options))
    }
    const { serveEditor } = await import('@reins/acp')
    await withShutdownSignal((shutdownSignal) =>
      withHarness(toBootOptions(launch, flags, 'headless'), (ctx) => serveEditor(ctx, options, shutdownSignal)),
    )
  })
}
