import { createHash } from 'node:crypto'
import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { getErrorMessage, readText, replaceFile } from '@reins/base'
import { parseLooseJson } from '@reins/compat/json'
import type { Project } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import type { PastePlaceholders } from './placeholders.ts'

const FORMAT_VERSION = 1
const MAX_ENTRIES = 1000
const MAX_ENTRY_BYTES = 32 * 1024
const MAX_FILE_BYTES = 64 * 1024 * 1024

const StoredEntry = z.object({
  version: z.literal(FORMAT_VERSION),
  text: z.string(),
  pastes: z.record(z.string(), z.string()),
})

/** The prompt history of this directory, across runs. The file is read lazily. */
export class History {
  /** False for an ephemeral conversation. */
  isSaved = true

  readonly #project: Project
  readonly #placeholders: PastePlaceholders
  readonly #file: string
  #drafts: string[] | undefined
  /** Entries are buffered until a conversation is attached, because it provides the API keys to mask. */
  readonly #unsaved: z.infer<typeof StoredEntry>[] = []
  #conversation: Conversation | undefined

  constructor(project: Project, placeholders: PastePlaceholders) {
    this.#project = project
    this.#placeholders = placeholders
    const digest = createHash('sha256').update(project.directory).digest('hex').slice(0, 16)
    this.#file = join(project.paths.reinsHome, 'history', `${digest}.jsonl`)
  }

  /** Unique drafts, most recent first. */
  get drafts(): string[] {
    return (this.#drafts ??= this.#reportErrors(() => this.#readDrafts()) ?? [])
  }

  add(draft: string): void {
    if (!draft.trim() || draft === this.drafts[0]) return
    this.#drafts = [draft, ...this.drafts.filter((other) => other !== draft)].slice(0, MAX_ENTRIES)
    if (this.isSaved)
      this.#unsaved.push({ version: FORMAT_VERSION, text: draft, pastes: this.#placeholders.getPastes(draft) })
    this.#flush()
  }

  attachConversation(conversation: Conversation): void {
    this.#conversation = conversation
    this.#flush()
  }

  #flush(): void {
    if (!this.#conversation) return
    const { ctx, project } = this.#conversation
    for (const entry of this.#unsaved.splice(0)) {
      const line = JSON.stringify(ctx.models.mask(project, entry))
      if (!this.isSaved || Buffer.byteLength(line) > MAX_ENTRY_BYTES) continue
      this.#reportErrors(() => {
        mkdirSync(dirname(this.#file), { recursive: true, mode: 0o700 })
        // Write the newline first, so that a line truncated by a crash does not corrupt the next one.
        appendFileSync(this.#file, `\n${line}`, { mode: 0o600 })
      })
    }
  }

  #readDrafts(): string[] {
    const lines = readText(this.#file, MAX_FILE_BYTES)?.split('\n').filter(Boolean) ?? []
    const kept = lines.slice(-MAX_ENTRIES)
    if (lines.length > MAX_ENTRIES * 1.5) replaceFile(this.#file, `${kept.join('\n')}\n`)
    const entries = kept.flatMap((line) => StoredEntry.safeParse(parseLooseJson(line).value).data ?? [])
    return [...new Set(entries.map(({ text, pastes }) => this.#placeholders.importDraft(text, pastes)).toReversed())]
  }

  /** Runs `work` and reports any error, so that a history failure does not block the prompt. */
  #reportErrors<Value>(work: () => Value): Value | undefined {
    try {
      return work()
    } catch (error) {
      this.#project.report({ kind: 'ignored', file: this.#file, message: getErrorMessage(error) })
      return undefined
    }
  }
}
