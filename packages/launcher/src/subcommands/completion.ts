import { readFileSync } from 'node:fs'
import { getAssetPath, print } from '@reins/base'
import { Argument, type Command } from 'commander'

export function defineCommand(command: Command): void {
  command.addArgument(new Argument('<shell>', 'shell to generate the script for').choices(['bash', 'zsh', 'fish']))
  command.action((shell: string) =>
    print(readFileSync(getAssetPath(`packages/launcher/assets/completions/reins.${shell}`), 'utf8').trimEnd()),
  )
}
