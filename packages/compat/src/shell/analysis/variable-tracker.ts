import type { SyntaxNode } from 'unbash'
import { UNKNOWN } from '../../rules/index.ts'
import { altersExpansion, isShellManaged, setsVariables } from '../variables.ts'

/** Tracks the variables that a script assigns once, and detects when that assumption is violated. */
export class VariableTracker {
  /** The values that are certain at this point of the script. */
  known = new Map<string, string>()
  /** The script may change how `~`, `cd` or globs work. */
  altersExpansion = false

  readonly isEnabled: boolean
  readonly #assignmentNodes = new Map<string, Set<SyntaxNode>>()
  readonly #trackedNames = new Set<string>()
  #hasDynamicAssignment = false

  constructor(isEnabled: boolean) {
    this.isEnabled = isEnabled
  }

  /** Whether a tracked variable could have had another value. */
  get hasUnreliableValue(): boolean {
    const isUnsure = this.#hasDynamicAssignment || this.#assignmentNodes.has('IFS')
    return this.#trackedNames.values().some((name) => isUnsure || (this.#assignmentNodes.get(name)?.size ?? 0) > 1)
  }

  /** Whether the script has set a variable so far. */
  isSet(name: string): boolean {
    return this.#assignmentNodes.has(name)
  }

  recordAssignment(name: string, node: SyntaxNode | undefined): void {
    if (node) this.#assignmentNodes.getOrInsertComputed(name, () => new Set()).add(node)
    this.altersExpansion ||= altersExpansion(name)
  }

  /** Records that the script can set a variable without naming it in an assignment. */
  recordDynamicAssignment(): void {
    this.#hasDynamicAssignment = true
  }

  recordCommand(words: string[]): void {
    if (setsVariables(words)) this.recordDynamicAssignment()
    const names = words.map((word) => word.replace(/=[^]*/, ''))
    this.altersExpansion ||= words[0] === 'shopt' || (setsVariables(words) && names.some(altersExpansion))
  }

  trackValue(name: string, value: string): void {
    this.known.delete(name)
    if (!this.isEnabled || value.includes(UNKNOWN) || isShellManaged(name)) return
    this.known.set(name, value)
    this.#trackedNames.add(name)
  }

  /** Runs `analyze` for a child shell, which does not inherit the tracked variables. */
  withEmptyScope<Result>(analyze: () => Result): Result {
    const { known } = this
    this.known = new Map()
    const result = analyze()
    this.known = known
    return result
  }
}
