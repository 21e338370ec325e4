const [QUOTE, BACKSLASH, COMMA, LETTER_U] = [0x22, 0x5c, 0x2c, 0x75]
const [OPEN_BRACKET, CLOSE_BRACKET, OPEN_BRACE, CLOSE_BRACE] = [0x5b, 0x5d, 0x7b, 0x7d]

/** More than any tool result that a model receives. Longer strings are images, or copies of files that are not sent. */
const MAX_STRING_BYTES = 256 * 1024
/** After this much output, each array ends at its next comma. */
const ARRAY_CUTOFF_BYTES = 2 * 1024 * 1024
const MAX_OUTPUT_BYTES = 8 * 1024 * 1024
const MAX_DEPTH = 1000

/**
 * Copies a line of JSON that arrives in chunks, truncating its long strings and arrays. Its IDs and token counts are
 * intact. If the line is invalid, or still exceeds `MAX_OUTPUT_BYTES`, the copy is invalid JSON.
 */
export class LineShortener {
  readonly #output = Buffer.allocUnsafeSlow(MAX_OUTPUT_BYTES)
  /** The opening byte of each enclosing array or object. */
  readonly #containers = new Uint8Array(MAX_DEPTH)
  #state = createState()

  append(chunk: Buffer): void {
    const output = this.#output
    const containers = this.#containers
    let { length, depth, skippedArrayDepth, stringBytes, escapeBytes, isEscaped } = this.#state
    for (let index = 0; index < chunk.length; index++) {
      const byte = chunk[index] ?? 0
      let isKept = true
      if (stringBytes >= 0) {
        if (byte === QUOTE && !isEscaped) stringBytes = -1
        else {
          // An escape sequence is kept or dropped as a unit.
          isKept = stringBytes < MAX_STRING_BYTES || escapeBytes > 0
          if (isKept) {
            stringBytes++
            escapeBytes = isEscaped
              ? byte === LETTER_U
                ? 4
                : 0
              : byte === BACKSLASH
                ? 1
                : Math.max(0, escapeBytes - 1)
          }
          isEscaped = !isEscaped && byte === BACKSLASH
        }
      } else if (byte === QUOTE) stringBytes = 0
      else if (byte === OPEN_BRACKET || byte === OPEN_BRACE) containers[++depth] = byte
      else if (byte === CLOSE_BRACKET || byte === CLOSE_BRACE) {
        if (depth-- === skippedArrayDepth) skippedArrayDepth = 0
      } else if (byte === COMMA && length > ARRAY_CUTOFF_BYTES && containers[depth] === OPEN_BRACKET)
        skippedArrayDepth ||= depth
      if (isKept && skippedArrayDepth === 0 && length < MAX_OUTPUT_BYTES) output[length++] = byte
    }
    this.#state = { length, depth, skippedArrayDepth, stringBytes, escapeBytes, isEscaped }
  }

  /** Returns the shortened line, and starts the next one. */
  finish(): string {
    const { length } = this.#state
    this.#state = createState()
    return this.#output.toString('utf8', 0, length)
  }
}

interface State {
  length: number
  depth: number
  /** The depth of the array whose remaining elements are dropped, or 0. */
  skippedArrayDepth: number
  /** The bytes kept of the current string, or -1 outside a string. */
  stringBytes: number
  /** The bytes that remain of a kept escape sequence. */
  escapeBytes: number
  isEscaped: boolean
}

function createState(): State {
  return { length: 0, depth: 0, skippedArrayDepth: 0, stringBytes: -1, escapeBytes: 0, isEscaped: false }
}
