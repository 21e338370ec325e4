import type { HereDoc, SyntaxNode } from 'unbash'
import type { VariableTracker } from './variable-tracker.ts'
import { Budget } from './budget.ts'
import type { Script } from '../command.ts'
import { evaluatesText } from '../variables.ts'

/**
 * In arithmetic and in a subscript, quotes and braces that stop the parser do not prevent bash from running a `$(…)`.
 */
function hasQuotedCommand(node: SyntaxNode): boolean {
  if (node.type === 'ArithmeticCommandExpansion') return false
  const text = 'text' in node ? node.text : node.type === 'ArithmeticWord' ? node.value : ''
  const isAmbiguous =
    /'|(?<!\$)\{/.test(text) || (node.type === 'ParameterExpansion' && node.operation?.type === 'Unknown')
  return text.includes("$'") || (isAmbiguous && /\$\(|`/.test(text))
}

/** Bash treats `x=(a)b` as a plain string and runs its substitutions, which the parser misses. */
function isMalformedArray(node: SyntaxNode): boolean {
  if (node.type !== 'Assignment') return false
  const { value, text, pos } = node
  if (value.type === 'Word') return value.text.startsWith('(')
  const ends = [value.pos, ...value.elements.map(({ end }) => end)]
  const gaps = ends.map((end, index) => text.slice(end - pos, (value.elements[index]?.pos ?? value.end) - pos))
  return !/^[^)]*\)$/.test(gaps.join('')) || !text.endsWith(')')
}

/** Whether bash may take other lines for the body than the parser does. */
function isAmbiguousHereDocument({ operator, body, closing }: HereDoc): boolean {
  // After `$(cat <<END)`, bash 5.2 reads the body from the lines that follow the substitution.
  if (!closing && body.text === '') return true
  // Bash strips the tabs first, which can terminate a here-document inside a substitution.
  return operator === '<<-' && (body.parts ?? []).some(({ type, text }) => type !== 'Literal' && /<<.*\n\t/s.test(text))
}

/** The results of one script analysis so far, and the reason why they may be incomplete. */
export class AnalysisState {
  readonly script: Script = { commands: [], wrappers: [], assignments: [], redirects: [], hidesCommand: false }
  /** The script evaluates text as arithmetic or as a variable name. */
  evaluates = false
  readonly budget = new Budget()
  readonly #variables: VariableTracker

  constructor(variables: VariableTracker) {
    this.#variables = variables
  }

  markUnparsable(reason: string): void {
    this.script.unparsableReason = reason
    this.script.hidesCommand = true
  }

  markTooLarge(): void {
    this.markUnparsable('it is too large')
    this.script.isTooLarge = true
    // The script may still fit if its loops are not unrolled.
    this.#variables.recordDynamicAssignment()
  }

  /** Records anything in `node` that prevents a complete analysis. */
  checkNode(node: SyntaxNode): void {
    if (evaluatesText(node)) {
      this.evaluates = true
      this.#variables.recordDynamicAssignment()
      this.script.unparsableReason ??= 'it evaluates the text of a variable'
      if (hasQuotedCommand(node)) this.markUnparsable('it may evaluate text as a command')
    }
    const isUnparsed = 'script' in node && node.script === undefined
    if (isUnparsed || isMalformedArray(node) || (node.type === 'Script' && node.errors?.length))
      this.markUnparsable('its syntax is not valid')
    // Within double quotes, bash treats the single quotes in `${x:-'$(y)'}` as literal characters.
    if (node.type === 'ParameterExpansion' && /^[^']*'.*(?:\$[({]|`)/s.test(node.text))
      this.markUnparsable('its quoting is ambiguous')
    // Within double quotes, bash decodes the `$'\x24(y)'` in `${x:-…}` and then expands the result.
    if (node.type === 'ParameterExpansion' && node.text.includes("$'") && /\\[^ntr]/.test(node.text))
      this.markUnparsable('its quoting is ambiguous')
    if (node.type === 'HereDoc' && isAmbiguousHereDocument(node))
      this.markUnparsable('the end of its here-document is ambiguous')
    // Bash pairs the braces of a list with those inside a `${…}`, where the parser does not.
    if (node.type === 'ParameterExpansion' && node.text.split('{').length > node.text.split('}').length)
      this.markUnparsable('its braces are ambiguous')
    // `${ cd x; }` runs in the current shell.
    if (node.type === 'CommandExpansion' && node.text.startsWith('${')) this.markUnparsable('it uses ${ …; }')
  }
}
