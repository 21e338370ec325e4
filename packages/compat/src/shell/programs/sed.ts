import { UNKNOWN } from '../../rules/index.ts'
import type { Effects, FileUse } from '../command.ts'
import { ParsedOptions } from '../options.ts'

// Some sed versions treat a delimiter inside brackets as literal, so brackets may contain neither a delimiter nor a
// backslash.
const CLASS = String.raw`\[\^?\]?(?:\[:\w+:\]|[^\]\[\\/|#\n])*\]`
const ADDRESS = String.raw`(?:\d+(?:~\d+)?|\$|\+\d+|/(?:\\.|${CLASS}|[^/\\\[\n])*/I?)`
const SUBSTITUTE = String.raw`s([/|#])(?:\\.|${CLASS}|(?!\1)[^\\\[\n])*\1(?:\\.|(?!\1)[^\\\n])*\1[gpiI\d]*`
const STEP = new RegExp(
  String.raw`[\s;{}]*(?:${ADDRESS}(?:,${ADDRESS})? *)?(?:! *)?(?:\{|(?:[pdq=nNPDGhHgx]|${SUBSTITUTE})[ }]*(?:;|\n|$))`,
  'gy',
)

/**
 * Whether `script` only prints, deletes and substitutes. Other sed commands can read and write files or run a command.
 */
function isTextOnlyScript(script: string): boolean {
  return script.length < 4000 && /^[\s;}]*$/.test(script.replace(STEP, ''))
}

export function analyzeSed(args: string[]): Effects {
  const options = new ParsedOptions(args, { valued: '-e -f -l --expression --file --line-length', joined: '-i' })
  const inPlace = options.has('-i -I --in-place')
  // An empty operand is the backup suffix that macOS requires after `-i`.
  const operands = options.operands.filter((operand) => operand !== '')
  const hasScriptFlag = options.has('-e -f --expression --file')
  const scripts = hasScriptFlag ? options.getValues('-e --expression') : operands.slice(0, 1)
  const files = operands.slice(hasScriptFlag ? 0 : 1)
  const suffixes = options.getValues('-i --in-place').filter(Boolean)
  const isSimple =
    options.hasOnly('-n -e -E -r -i -s -u -z --quiet --silent --expression --regexp-extended --in-place') &&
    suffixes.every((suffix) => /^[\w.~]+$/.test(suffix)) &&
    scripts.every(isTextOnlyScript)
  const written = inPlace ? files.flatMap((file) => [file, ...suffixes.slice(-1).map((suffix) => file + suffix)]) : []
  // In a script that is not understood, the text after `r` or `w` is treated as a file name.
  const named = isSimple ? [] : scripts.flatMap((script) => [...script.matchAll(/([rRwW]) +([^\n]+)/g)])
  const accesses: FileUse[] = [
    ...[...files, ...options.getValues('-f --file')].map((path): FileUse => ({ operation: 'read', path })),
    ...written.map((path): FileUse => ({ operation: 'write', path })),
    ...named.map(([, command = '', path = UNKNOWN]): FileUse => ({
      operation: /r/i.test(command) ? 'read' : 'write',
      path,
    })),
  ]
  return { kind: isSimple ? (inPlace ? 'file-edit' : 'read-only') : 'other', accesses }
}
