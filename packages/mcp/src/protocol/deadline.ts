import { MAX_TIMER_MS, UserError } from '@reins/base'

/** A timeout whose `message` tells the user how to change it. Zero disables it. */
export class Deadline implements Disposable {
  readonly #controller = new AbortController()
  readonly #timer: NodeJS.Timeout
  #pauseCount = 0

  constructor(ms: number, message: string) {
    const expire = (): void => {
      if (this.#pauseCount === 0) this.#controller.abort(new UserError('timeout', message))
    }
    this.#timer = setTimeout(expire, Math.min(ms || Infinity, MAX_TIMER_MS))
  }

  get signal(): AbortSignal {
    return this.#controller.signal
  }

  restart(): void {
    this.#timer.refresh()
  }

  /** The timeout restarts once `work` settles. */
  async pauseWhile<Result>(work: Promise<Result>): Promise<Result> {
    this.#pauseCount++
    try {
      return await work
    } finally {
      this.#pauseCount--
      this.restart()
    }
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#timer)
  }
}
