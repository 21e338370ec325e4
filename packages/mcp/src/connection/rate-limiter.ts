const WINDOW_MS = 1000

/** Limits a server-triggered action to `burst` times per second, so that a faulty server cannot cause a busy loop. */
export class RateLimiter {
  readonly #burst: number
  #windowStart = 0
  #count = 0

  constructor(burst: number) {
    this.#burst = burst
  }

  /** Counts one action and returns its required delay in milliseconds. */
  acquireDelay(): number {
    const now = performance.now()
    if (now - this.#windowStart > WINDOW_MS) [this.#windowStart, this.#count] = [now, 0]
    return ++this.#count > this.#burst ? WINDOW_MS : 0
  }
}
