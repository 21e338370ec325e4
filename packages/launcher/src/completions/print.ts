import { print } from '@reins/base'
import type { Command } from 'commander'
import { suggestCompletions } from './suggest.ts'

/**
 * Prints the output that the `reins completion` scripts read on each Tab: the kind, then one word and its description
 * per line.
 */
export async function printCompletions(
  program: Command,
  words: string[],
  loadSubcommand: (command: Command) => Promise<void>,
): Promise<void> {
  const suggestions = await suggestCompletions(program, words, loadSubcommand)
  const lines = suggestions.kind === 'words' ? suggestions.words.map((pair) => pair.filter(Boolean).join('\t')) : []
  print([suggestions.kind, ...lines].join('\n'))
}
