import { print } from '@reins/base'
import type { Command } from 'commander'
import { getCurrentInstallation } from '../release/origin.ts'

export function defineCommand(command: Command): void {
  command.action(async () => print(`Rolled back to Reins ${await getCurrentInstallation().rollBack()}.`))
}
