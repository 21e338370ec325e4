// A replay is several times slower than parsing, and planning is quadratic in the length of a conversation. To keep the
// time linear, a history that exceeds the work budget is sampled. Work is counted, not timed, so results are repeatable.

/** The work of each operation, in units of about a microsecond. */
export const WORK_UNITS = { request: 100, plannedEntry: 1.5, compressedCharacter: 0.07 }

const INITIAL_WORK = 4e6
/** This much more work is allowed by the end of the first gigabyte, or of a smaller history, and for each further one. */
const WORK_PER_GIGABYTE = 4e6
/** A thread is replayed or skipped in blocks of this many requests, so most threads are one block. */
const BLOCK_REQUEST_COUNT = 1000

interface Costs {
  recordedUsd: number
  estimatedUsd: number
}

/** Selects the requests to replay, and estimates the others from the ratio that the replayed ones have. */
export class ReplaySampler {
  #replayedCount = 0
  #extrapolatedCount = 0
  readonly #workPerByte: number
  #remainingWork = INITIAL_WORK
  readonly #totalCosts: Costs = { recordedUsd: 0, estimatedUsd: 0 }
  readonly #costsByModel = new Map<string, Costs>()

  constructor(totalBytes: number) {
    this.#workPerByte = WORK_PER_GIGABYTE / Math.min(1e9, totalBytes || 1)
  }

  get replayedFraction(): number {
    return 1 - this.#extrapolatedCount / (this.#replayedCount + this.#extrapolatedCount || 1)
  }

  addReadBytes(byteCount: number): void {
    this.#remainingWork += byteCount * this.#workPerByte
  }

  addWork(units: number): void {
    this.#remainingWork -= units
  }

  /** Returns the estimator for one thread. Its `replay` returns the cost in Reins of the thread's next request. */
  createEstimator(): (
    model: string,
    recordedUsd: number | undefined,
    replay: () => number | undefined,
  ) => number | undefined {
    let requestCount = 0
    let isSelected = true
    return (model, recordedUsd, replay) => {
      if (requestCount++ % BLOCK_REQUEST_COUNT === 0) isSelected = this.#remainingWork > 0
      if (!isSelected) {
        if (recordedUsd === undefined) return undefined
        const sample = this.#costsByModel.get(model) ?? this.#totalCosts
        if (sample.recordedUsd > 0) {
          this.#extrapolatedCount++
          return (recordedUsd * sample.estimatedUsd) / sample.recordedUsd
        }
        isSelected = true
      }
      this.#replayedCount++
      const estimatedUsd = replay()
      if (!recordedUsd || estimatedUsd === undefined) return estimatedUsd
      for (const costs of [
        this.#totalCosts,
        this.#costsByModel.getOrInsert(model, { recordedUsd: 0, estimatedUsd: 0 }),
      ]) {
        costs.recordedUsd += recordedUsd
        costs.estimatedUsd += estimatedUsd
      }
      return estimatedUsd
    }
  }
}
