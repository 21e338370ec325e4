import { print } from '@reins/base'
import { type Launch, Project, toLaunchOptions } from '@reins/config'
import { disablePreset, enablePreset, listPresets, type Scope } from '@reins/mcp/subcommands'
import { formatCommandResult } from '@reins/runtime'
import type { Command } from 'commander'
import { createScopeOption } from './mcp.ts'

export function defineCommand(command: Command, launch: Launch): void {
  const openProject = (): Project => new Project(toLaunchOptions(launch, command.optsWithGlobals()))
  command
    .command('list', { isDefault: true })
    .description('list presets')
    .action(() => print(formatCommandResult(listPresets(openProject())).text))
  command
    .command('enable')
    .description('enable a preset for every conversation')
    .argument('<name>')
    .addOption(createScopeOption().default('user'))
    .action(async (name: string, { scope }: { scope: Scope }) => print(await enablePreset(openProject(), name, scope)))
  command
    .command('disable')
    .description('disable a preset')
    .argument('<name>')
    .addOption(createScopeOption())
    .action(async (name: string, { scope }: { scope?: Scope }) =>
      print(await disablePreset(openProject(), name, scope)),
    )
}
