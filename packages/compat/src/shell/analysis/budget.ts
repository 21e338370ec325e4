/** The limits on one analysis of a script. */
const LIMITS = {
  characters: 200_000,
  /** Commands and loop iterations. */
  parts: 2000,
  depth: 120,
  /** Counts every node of the syntax tree, of which one level of `depth` has several. */
  syntaxDepth: 1000,
  wrappers: 24,
  wordsInCommand: 20_000,
  /** The parser's time is quadratic in their number. */
  hereDocuments: 5000,
  /** In characters. Variables, braces and loops can expand a short script enormously. */
  work: 4_000_000,
} as const

/** The fixed cost of a word or a syntax node, in addition to its text. */
export const ITEM_COST = 20

/** Aborts the analysis with a `RangeError`, as a stack overflow in the parser does. */
export function checkLimit(limit: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[limit]) throw new RangeError(`The script exceeds the limit on ${limit}.`)
}

/** Counts the work of one analysis. */
export class Budget {
  #parts = 0
  #work = 0

  countPart(): void {
    checkLimit('parts', ++this.#parts)
  }

  addWork(work: number): void {
    checkLimit('work', (this.#work += work))
  }
}
