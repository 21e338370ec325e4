/**
 * `quoted` is inside a code block, inline code or a block quote. `boundary` is the start of a line, or directly after
 * the punctuation that ends a sentence, which is where a call starts if the server removed its special tokens.
 */
export type TextPosition = 'quoted' | 'boundary' | 'inline'

const CODE_INDENT = 4
const MIN_FENCE_LENGTH = 3

/** Tracks the Markdown context of a text, one character at a time, so that the chunking of a stream has no effect. */
export class MarkdownTracker {
  /** The delimiter of the open code block or inline code. */
  #delimiter = ''
  #isFence = false
  #isOpeningLine = false
  /** The backticks or tildes that were just read. */
  #run = ''
  #runStartsLine = false
  #indent = 0
  #isLineBlank = true
  #isBlockQuote = false
  #hasText = false
  #isIndentedCode = false
  #previous = ''

  /** Whether the current line has only whitespace so far. */
  get isLineStart(): boolean {
    return this.#isLineBlank
  }

  get isInCodeBlock(): boolean {
    return this.#isFence
  }

  /** Returns the position of `character`, which is the next one, without consuming it. */
  peek(character: string): TextPosition {
    if (this.#run && character !== this.#previous) this.#endRun()
    if (this.#run || this.#delimiter || this.#isBlockQuote) return 'quoted'
    if (this.#isIndentedCode) return 'quoted'
    if (this.#isLineBlank) return 'boundary'
    return '.!:。：'.includes(this.#previous) ? 'boundary' : 'inline'
  }

  advance(character: string): void {
    if (this.#run && character !== this.#previous) this.#endRun()
    this.#previous = character
    if (character === '\n') return this.#endLine()
    if (character === ' ' || character === '\t' || character === '\r') {
      this.#indent += character === '\t' ? CODE_INDENT : 1
      this.#isIndentedCode ||= this.#isLineBlank && this.#hasText && this.#indent >= CODE_INDENT
      return
    }
    if (character === '`' || character === '~') {
      if (!this.#run) this.#runStartsLine = this.#isLineBlank
      this.#run += character
    }
    if (character === '>' && this.#isLineBlank && !this.#isFence) this.#isBlockQuote = true
    this.#isLineBlank = false
    this.#hasText = true
  }

  #endLine(): void {
    // Inline code and block quotes end with their paragraph.
    if (this.#isLineBlank && !this.#isFence) this.#delimiter = ''
    if (this.#isLineBlank) this.#isBlockQuote = false
    this.#isLineBlank = true
    this.#isOpeningLine = this.#isIndentedCode = false
    this.#indent = 0
  }

  #endRun(): void {
    const run = this.#run
    this.#run = ''
    if (this.#isFence) {
      this.#isFence = !(run.startsWith(this.#delimiter) && (this.#runStartsLine || this.#isOpeningLine))
      if (!this.#isFence) this.#delimiter = ''
    } else if (run === this.#delimiter) this.#delimiter = ''
    else if (run.length >= MIN_FENCE_LENGTH && (this.#runStartsLine || (!this.#delimiter && run.startsWith('`')))) {
      this.#delimiter = run
      this.#isFence = this.#isOpeningLine = true
    } else if (run.startsWith('`')) this.#delimiter ||= run
  }
}
