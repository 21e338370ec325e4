import type { Stats } from 'node:fs'
import { watchPaths } from '@reins/base'
import type { Project } from '@reins/config'

/** Batches change events, because a git checkout changes many files at once. */
const BATCH_DELAY_MS = 250

/** A skill can contain thousands of files, and each watched file uses a handle. */
const isIrrelevant = (path: string, stats?: Stats): boolean =>
  /\/(node_modules|\.git|\.venv)$/.test(path) || (stats?.isFile() === true && !/\.md$/i.test(path))

/** Watches a catalog's directories while at least one conversation is subscribed. */
export class CatalogWatcher {
  readonly #project: Project
  readonly #onChange: () => void
  readonly #onSettled: () => void
  #paths: string[] = []
  #subscriberCount = 0
  #stop: (() => Promise<void>) | undefined
  #timer: NodeJS.Timeout | undefined

  constructor(project: Project, onChange: () => void, onSettled: () => void) {
    this.#project = project
    this.#onChange = onChange
    this.#onSettled = onSettled
  }

  get paths(): readonly string[] {
    return this.#paths
  }

  async setPaths(paths: string[]): Promise<void> {
    if (paths.join('\0') === this.#paths.join('\0')) return
    this.#paths = paths
    await this.#restart()
  }

  subscribe(): () => Promise<void> {
    if (++this.#subscriberCount === 1) void this.#restart()
    return async () => {
      if (--this.#subscriberCount === 0) await this.#restart()
    }
  }

  async #restart(): Promise<void> {
    const stop = this.#stop
    clearTimeout(this.#timer)
    this.#timer = undefined
    this.#stop =
      this.#subscriberCount > 0
        ? watchPaths(this.#project, this.#paths, () => this.#handleChange(), isIrrelevant)
        : undefined
    await stop?.()
  }

  #handleChange(): void {
    this.#onChange()
    // Later changes do not reset the timer; otherwise a continuously written file would block every reload.
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined
      this.#onSettled()
    }, BATCH_DELAY_MS).unref()
  }
}
