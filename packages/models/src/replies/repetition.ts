/** About 4,000 tokens. Shorter repetition may be what the user requested. */
const WINDOW_LENGTH = 16_384
const CHECK_INTERVAL = 2048
/** A model generates a loop token by token, whereas text that arrives in a few deltas is already complete. */
const MIN_DELTA_COUNT = 256
/** A file, a table or test data may repeat itself, so its limit is about the usual output limit. */
const MAX_DATA_LENGTH = 131_072
/** Matches in a row of a table, or of comma-separated or tab-separated values. */
const DATA_SEPARATOR = /\| |\S\t|\w[,;]\w|\d, \d|":/
const MIN_REPETITIONS = 8
const TRUNCATED_WINDOW_LENGTH = 2048

/** Returns the unit that `text` repeats at least `MIN_REPETITIONS` times, if it contains nothing else. */
function findRepeatedUnit(text: string): string | undefined {
  const period = text.indexOf(text.slice(0, text.length - Math.floor(text.length / MIN_REPETITIONS)), 1)
  if (period < 0 || !text.endsWith(text.slice(0, -period))) return undefined
  // `text` starts anywhere in the unit, so the unit is rotated to start with a sentence or a word.
  const head = text.slice(0, period + 1)
  const start = Math.max(0, head.search(/[.!?]\s|\n/) + 1 || head.search(/\s/))
  return text.slice(start, start + period)
}

/** Detects a streamed text that has degenerated into a loop. */
export class RepetitionDetector {
  #window = ''
  #uncheckedLength = 0
  #deltaCount = 0
  /** The length of the repetition before `#window`. */
  #earlierLength = 0

  /** Returns the repeated unit, if the text is in a loop. `isCode` is for a delta in a code block or a tool call. */
  push(delta: string, isCode: boolean): string | undefined {
    this.#window += delta
    this.#uncheckedLength += delta.length
    this.#deltaCount++
    if (this.#uncheckedLength < CHECK_INTERVAL) return undefined
    this.#window = this.#window.slice(-WINDOW_LENGTH)
    const unit = this.#findUnit(WINDOW_LENGTH)
    this.#earlierLength = unit === undefined ? 0 : this.#earlierLength + this.#uncheckedLength
    this.#uncheckedLength = 0
    if (unit === undefined || this.#deltaCount < MIN_DELTA_COUNT) return undefined
    const mayBeData = isCode || DATA_SEPARATOR.test(unit + unit)
    return mayBeData && this.#earlierLength + WINDOW_LENGTH < MAX_DATA_LENGTH ? undefined : unit
  }

  /** Like `push`, for a text that reached the output limit, where less evidence is needed. */
  checkTruncatedText(isCode: boolean): string | undefined {
    const longUnit = this.#findUnit(WINDOW_LENGTH)
    const shortUnit = this.#findUnit(TRUNCATED_WINDOW_LENGTH) ?? ''
    return longUnit ?? (shortUnit && !isCode && !DATA_SEPARATOR.test(shortUnit + shortUnit) ? shortUnit : undefined)
  }

  #findUnit(length: number): string | undefined {
    return this.#window.length >= length ? findRepeatedUnit(this.#window.slice(-length)) : undefined
  }
}
