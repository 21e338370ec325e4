import { shellQuote } from './quote.ts'

/** Text without any of these has the same meaning in every version, so the parser need not be loaded. */
const MAY_DEPEND_ON_VERSION = /[$<>]\(|`|\$'|&>>|\|&/

/** Returns a script that runs `command` as the permission check parsed it, in bash 3.2 and every later version. */
export async function toPortableCommand(command: string): Promise<string> {
  if (!MAY_DEPEND_ON_VERSION.test(command)) return command
  const { rewriteForLegacyBash } = await import('@reins/compat/shell')
  let legacy: string
  try {
    legacy = rewriteForLegacyBash(command)
  } catch (error) {
    if (!(error instanceof RangeError)) throw error
    legacy = `echo 'The command is too large or too deeply nested for a bash older than 5.2.' >&2; exit 2`
  }
  if (legacy === command) return command
  return `case $BASH_VERSION in [34].*|5.[01].*) eval -- ${shellQuote(legacy)};; *) eval -- ${shellQuote(command)};; esac`
}
