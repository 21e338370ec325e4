import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

/** A temporary directory for downloads pending review. Nothing is written to the store before the review. */
export class StagingDirectory implements Disposable {
  #root: string | undefined

  /** Creates an empty subdirectory. */
  createSubdirectory(): string {
    this.#root ??= realpathSync(mkdtempSync(join(tmpdir(), 'reins-plugin-')))
    return mkdtempSync(`${this.#root}/`)
  }

  [Symbol.dispose](): void {
    if (this.#root) rmSync(this.#root, { recursive: true, force: true })
  }
}
