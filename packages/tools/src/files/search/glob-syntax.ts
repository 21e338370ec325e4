import { getErrorMessage, UserError } from '@reins/base'

/** The regular expression backtracks, and each further star can multiply its time by a name's length. */
const MAX_STARS = 6

/** An escaped character, or a bracket expression. `[[...slug]]` is one expression. */
const BRACKETS = /\\.|\[\[[^[\]/{},\\]+\]\]|\[[^[\]/{},\\]+\]/g

/** Makes each `[id]` in `glob` match that literal text too, because web frameworks name routes so. */
export function allowLiteralBrackets(glob: string): string {
  return glob.replace(BRACKETS, (expression) => {
    if (/^\\|^\[\[:/.test(expression)) return expression
    const literal = expression.replace(/[[\]*?]/g, String.raw`\$&`)
    // `[user-id]` has the reversed range `r-i`, so it is not a character class.
    const hasReversedRange = expression
      .slice(1, -1)
      .matchAll(/(.)-(.)/g)
      .some(([, low = '', high = '']) => low > high)
    return hasReversedRange || expression.startsWith('[[') ? literal : `{${literal},${expression}}`
  })
}

/** Ripgrep's `--glob` overrides `.gitignore`, so it cannot tell which matches are ignored. */
export async function compileGlob(pattern: string): Promise<RegExp> {
  for (const segment of pattern.split('/')) {
    // Only one alternative of a brace list is matched at a time.
    const starCount = segment.replace(/\{[^{}]*\*[^{}]*\}/g, '*_').match(/\*+/g)?.length ?? 0
    if (starCount > MAX_STARS)
      throw new UserError('bad-input', `pattern has ${starCount} "*" in "${segment}", and the limit is ${MAX_STARS}.`)
  }
  const { default: picomatch } = await import('picomatch')
  // Picomatch differs from ripgrep: it reads these characters as regex syntax or a range, and `{ts}` as literal text.
  const escaped = allowLiteralBrackets(pattern)
    .replace(/\\.|\[[^\]]*\]|[()|+".]/g, (text) => (text.length > 1 ? text : `[${text}]`))
    .replace(/(?<!\\)\{([^{},]+)\}/g, '$1')
    // It also reads `\d` as a regex class, and requires a directory for a `**/` that starts an alternative.
    .replace(/\\(.)/g, (escape, character: string) => (/\w/.test(character) ? character : escape))
    .replace(/(?<=[{,])\*\*\//g, '{**/,}')
  const options = {
    dot: true,
    posix: true,
    nonegate: true,
    noextglob: true,
    literalBrackets: false,
    strictBrackets: true,
    fastpaths: false,
    flags: 's',
  }
  try {
    return picomatch.makeRe(escaped, options)
  } catch (cause) {
    throw new UserError('bad-input', `pattern is not a valid glob. ${getErrorMessage(cause)}`, { cause })
  }
}
