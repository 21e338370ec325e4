import { UserError } from '@reins/base'

/** Shorter names are within one edit of too many real words. */
const MIN_NAME_LENGTH = 5

const listSingleDeletions = (word: string): string[] => [
  word,
  ...Array.from(word, (_, index) => word.slice(0, index) + word.slice(index + 1)),
]

/**
 * Throws if `word` is a likely typo of a subcommand. `reins udpate` would otherwise start a conversation and pay for a
 * request.
 */
export function rejectSubcommandTypo(word: string, subcommands: string[]): void {
  // Two words share a single-character deletion if they differ by one insertion, deletion, substitution or
  // transposition.
  const isWithinOneEdit = (name: string): boolean =>
    name.length >= MIN_NAME_LENGTH &&
    word.length <= name.length + 1 &&
    listSingleDeletions(word).some((part) => listSingleDeletions(name).includes(part))
  const suggestion = word === 'help' ? '--help' : subcommands.find(isWithinOneEdit)
  if (!suggestion) return
  throw new UserError(
    'usage',
    `Did you mean \`reins ${suggestion}\`? To send it as a prompt, use \`reins -- ${word}\`.`,
  )
}
