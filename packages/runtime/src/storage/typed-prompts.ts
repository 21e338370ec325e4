import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import * as z from 'zod/mini'
import { readText } from '@reins/base'

const FILE_NAME = 'typed-prompts.v1'

const Line = z.tuple([z.string(), z.string()])

/**
 * What the user typed, by message ID, for each prompt whose message has a different text, such as an expanded slash
 * command. The file is append-only, with one `[messageId, text]` JSON array per line.
 */
export class TypedPrompts {
  readonly #path: string
  #texts: Map<string, string> | undefined
  #unsavedLines = ''

  constructor(recordDirectory: string) {
    this.#path = join(recordDirectory, FILE_NAME)
  }

  get(messageId: string): string | undefined {
    return this.#load().get(messageId)
  }

  /** The entry reaches the disk with the next `flush`. */
  set(messageId: string, text: string): void {
    this.#load().set(messageId, text)
    // The leading line break separates this line from one that a crash or a full disk truncated.
    this.#unsavedLines += `\n${JSON.stringify([messageId, text])}`
  }

  flush(): void {
    if (!this.#unsavedLines) return
    mkdirSync(dirname(this.#path), { recursive: true, mode: 0o700 })
    appendFileSync(this.#path, this.#unsavedLines, { mode: 0o600 })
    this.#unsavedLines = ''
  }

  #load(): Map<string, string> {
    // The file has no size limit, since it is read together with the log, which has none.
    return (this.#texts ??= new Map(readText(this.#path, Infinity)?.split('\n').flatMap(parseLine)))
  }
}

/** Returns no entry for an empty or truncated line. */
function parseLine(line: string): [string, string][] {
  try {
    return line ? [Line.parse(JSON.parse(line))] : []
  } catch {
    return []
  }
}
