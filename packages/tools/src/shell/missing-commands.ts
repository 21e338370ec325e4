import { findExecutables } from '@reins/base'
import type { ResolvedCommand, ShellSnapshot } from '@reins/permissions'

const NOT_FOUND_EXIT_CODE = 127
const NOT_FOUND_BY_PROGRAM = /: [\w.-]+: (?:command )?not found$|^(?:env|nohup|timeout|xargs): [^/]*No such file/m
/** What conda, mamba, pyenv and rbenv print when their executable runs in place of their function. */
const NEEDS_FUNCTION = /Run 'conda init' before|Shell not initialized|shell integration not enabled/

/** Returns the notes that say why a command, or the user's function of that name, was not found. */
export function explainMissingCommands(
  { snapshot, missingNames }: ResolvedCommand,
  output: string,
  exitCode: number | undefined,
): string[] {
  const isReported = (name: string): boolean => output.includes(`${name}: command not found`)
  const names = missingNames.filter(isReported)
  if (snapshot && names.length > 0) return names.map((name) => explainMissingName(name, snapshot))
  if (exitCode === NOT_FOUND_EXIT_CODE && NOT_FOUND_BY_PROGRAM.test(output))
    return [
      "Scripts, and programs such as timeout and xargs, find only what is on PATH, not the user's aliases or functions.",
    ]
  if (exitCode !== 0 && NEEDS_FUNCTION.test(output))
    return [
      'The program on PATH ran, not its shell function. Load that in the same command, as with eval "$(conda shell.bash hook)".',
    ]
  // The shell's message may be translated or redirected.
  return snapshot && exitCode === NOT_FOUND_EXIT_CODE
    ? missingNames.map((name) => explainMissingName(name, snapshot))
    : []
}

function explainMissingName(name: string, { shell, directory, limitations, path, aliases }: ShellSnapshot): string {
  const files = `the start-up files of ${shell} in ${directory}, such as .${shell}rc`
  const [program] = findExecutables(name, { PATH: path })
  if (program) return `${name} is not on the PATH that Reins was started with. Only ${files}, add it: run ${program}.`
  if (aliases.has(name)) return `${name} is an alias, which is not expanded in quotes or in its own text.`
  return [`${name} is not on PATH, and is not a function or alias in ${files}.`, ...limitations].join(' ')
}
