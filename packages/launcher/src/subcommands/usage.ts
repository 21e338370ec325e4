import { getErrorMessage, print, printJson, printWarning } from '@reins/base'
import { type Launch, resolveAppPaths } from '@reins/config'
import { formatUsage, loadSavedUsage, syncMirror, toUsageJson } from '@reins/models/subcommands'
import type { Command } from 'commander'

export function defineCommand(command: Command, launch: Launch): void {
  command.option('--json', 'output as JSON').action(async ({ json }: { json?: boolean }) => {
    const paths = resolveAppPaths(launch)
    const usage = loadSavedUsage(paths)
    if (json) printJson(toUsageJson(usage), 2)
    else print(formatUsage(usage))
    try {
      syncMirror(paths).toArray()
    } catch (error) {
      printWarning(`The files for ccusage are out of date: ${getErrorMessage(error)}`)
    }
  })
}
