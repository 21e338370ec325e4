const MAX_EXCESS_FACTOR = 4

/** The last `maxLength` characters of a text that arrives in chunks. */
export class TailBuffer {
  readonly #maxLength: number
  #text = ''

  constructor(maxLength: number) {
    this.#maxLength = maxLength
  }

  add(chunk: string): void {
    // Concatenation copies nothing, but a slice of the result does, so the excess is seldom trimmed.
    if (chunk.length >= this.#maxLength) this.#text = chunk
    else if ((this.#text += chunk).length > MAX_EXCESS_FACTOR * this.#maxLength) this.#text = this.toString()
  }

  toString(): string {
    return this.#text.slice(-this.#maxLength)
  }
}

/** The head and the tail of a text of any length, at most `limit` characters in total. */
export class HeadTailBuffer {
  length = 0
  head = ''
  readonly #tail: TailBuffer
  readonly #half: number

  constructor(limit: number) {
    this.#half = Math.ceil(limit / 2)
    this.#tail = new TailBuffer(this.#half)
  }

  get isTruncated(): boolean {
    return this.length > 2 * this.#half
  }

  add(text: string): void {
    const remainingHeadChars = this.#half - this.head.length
    this.length += text.length
    this.head += text.slice(0, remainingHeadChars)
    this.#tail.add(text.slice(remainingHeadChars))
  }

  /** Truncates at nearby line boundaries, and states how many characters were omitted, followed by `note`. */
  toText(note = ''): string {
    const end = this.#tail.toString()
    if (!this.isTruncated) return this.head + end
    const head = this.head.slice(0, this.head.length - getPartialLineLength(this.head.split('\n').at(-1)))
    const tail = end.slice(getPartialLineLength(end.split('\n', 1)[0]))
    const missing = this.length - head.length - tail.length
    return `${head.trimEnd()}\n[${missing} characters omitted.${note}]\n${tail.replace(/^\n/, '')}`
  }
}

const getPartialLineLength = (line = ''): number => (line.length < 200 ? line.length : 0)
