import { createHash } from 'node:crypto'
import { join } from 'node:path'
import {
  getErrorMessage,
  hasCode,
  isDiskFull,
  listDirectory,
  readVersionedJson,
  replaceFile,
  statIfPresent,
  truncateToLine,
} from '@reins/base'
import type { Project } from '@reins/config'
import { TypedPrompts } from './typed-prompts.ts'
import * as z from 'zod/mini'

const FORMAT_VERSION = 1
const FILE_NAME = 'conversation.json'
const MAX_BYTES = 64 * 1024 * 1024

const StoredRecord = z.object({
  title: z.optional(z.string()),
  firstPrompt: z.optional(z.string()),
  /** Only scripts have sent prompts to the conversation. */
  isScripted: z.optional(z.boolean()),
  features: z._default(z.record(z.string(), z.unknown()), {}),
  /** The keys of `features` that store a user choice. */
  choices: z.optional(z.array(z.string())),
})
type StoredRecord = z.infer<typeof StoredRecord>

export interface SavedConversation {
  id: string
  /** The directory that contains the conversation's record. */
  directory: string
  title: string | undefined
  firstPrompt: string | undefined
  isScripted?: boolean | undefined
  updatedAt: Date
}

/** The data that is saved with a conversation, apart from its history: `conversation.record`. */
export class ConversationRecord {
  /** This conversation's private directory. Features store larger files here, and create it on demand. */
  readonly directory: string
  /**
   * For a fork, the directory of the original record.
   * @internal
   */
  readonly forkedFrom: string | undefined
  /**
   * The source record could not be parsed, so this record started empty.
   * @internal
   */
  readonly isDamaged: boolean
  /**
   * Saved together with the record.
   * @internal
   */
  readonly typedPrompts: TypedPrompts
  readonly #stored: StoredRecord
  #isStarted: boolean
  #isDirty = false

  /** `source` is the record directory to load: `directory` itself on resume, or the original's on fork. */
  constructor(directory: string, source?: string) {
    this.directory = directory
    this.typedPrompts = new TypedPrompts(directory)
    this.forkedFrom = source === directory ? undefined : source
    const stored = source === undefined ? { features: {} } : readRecord(source)
    this.isDamaged = stored === undefined
    this.#stored = stored ?? { features: {} }
    this.#isStarted = source === directory
  }

  /** The conversation's title, if it has one. */
  get title(): string | undefined {
    return this.#stored.title
  }

  set title(title: string | undefined) {
    this.#stored.title = title
    this.#save()
  }

  /**
   * Returns the value of `key`, or undefined unless it matches `schema`. Values persist across resume and are copied to
   * a fork.
   */
  get<Value>(key: string, schema: z.ZodMiniType<Value>): Value | undefined {
    const value = this.#stored.features[key]
    return value === undefined ? undefined : schema.safeParse(value).data
  }

  /** Stores the JSON `value` under `key`. A rewind reverts it. */
  set(key: string, value: unknown): void {
    this.#stored.features[key] = value
    this.#save()
  }

  /** Like `set`, for a user choice such as the model. A rewind does not revert it. */
  setChoice(key: string, value: unknown): void {
    this.#stored.choices = [...new Set(this.#stored.choices).add(key)]
    this.set(key, value)
  }

  /**
   * The values derived from the history, which a rewind reverts.
   * @internal
   */
  get progress(): Record<string, unknown> {
    const { features, choices } = this.#stored
    return Object.fromEntries(Object.entries(features).filter(([key]) => !choices?.includes(key)))
  }

  /** @internal */
  set progress(progress: Record<string, unknown>) {
    const { features, choices = [] } = this.#stored
    this.#stored.features = { ...progress, ...Object.fromEntries(choices.map((key) => [key, features[key]])) }
    this.#save()
  }

  /**
   * Records whether a script drives the conversation. Once used interactively, it is never marked as scripted.
   * @internal
   */
  setScripted(isScript: boolean): void {
    if (!isScript) this.#stored.isScripted = undefined
    else if (!this.#isStarted) this.#stored.isScripted = true
  }

  /** @internal */
  recordPrompt(input: string): void {
    this.#stored.firstPrompt ??= truncateToLine(input.slice(0, 1000), 200)
    this.start()
  }

  /**
   * Starts persisting the record, which lists the conversation as the most recent.
   * @internal
   */
  start(): void {
    this.#isStarted = true
    this.#save()
  }

  /**
   * Writes any unsaved changes, and throws if that fails.
   * @internal
   */
  flush(): void {
    if (!this.#isDirty) return
    this.typedPrompts.flush()
    replaceFile(join(this.directory, FILE_NAME), JSON.stringify({ version: FORMAT_VERSION, ...this.#stored }))
    this.#isDirty = false
  }

  #save(): void {
    this.#isDirty = this.#isStarted
    try {
      this.flush()
    } catch (error) {
      // The change was already applied, so its tool must not fail. The next step fails if the disk is still full.
      if (!isDiskFull(error)) throw error
    }
  }
}

/** Returns the directory that contains one subdirectory per conversation started in the project directory. */
export function getRecordsDirectory({ paths, directory }: Project): string {
  const digest = createHash('sha256').update(directory).digest('hex').slice(0, 8)
  return join(
    paths.reinsHome,
    'conversations',
    `${directory.replace(/[^a-zA-Z0-9]+/g, '-').slice(-60)}-${digest}`.replace(/^-/, ''),
  )
}

/** Yields the project's conversations, newest first. Records are read lazily. */
export function* iterateSavedConversations(project: Project): Generator<SavedConversation> {
  const parent = getRecordsDirectory(project)
  const dated = listDirectory(parent).flatMap((id) => {
    const stats = statIfPresent(join(parent, id, FILE_NAME))
    return stats ? [{ id, directory: join(parent, id), updatedAt: stats.mtime }] : []
  })
  for (const entry of dated.toSorted((a, b) => b.updatedAt.getTime() - a.updatedAt.getTime())) {
    const { title, firstPrompt, isScripted } = readRecordOrReport(entry.directory, project) ?? {}
    yield { ...entry, title, firstPrompt, isScripted }
  }
}

/** Returns the record directory of conversation `id`, searching all projects. */
export function findRecordDirectory(project: Project, id: string): string | undefined {
  if (!/^[\w-]+$/.test(id)) return undefined
  const conversationsRoot = join(project.paths.reinsHome, 'conversations')
  const containsRecord = (parent: string): boolean => statIfPresent(join(parent, id, FILE_NAME)) !== undefined
  const projectRecords = getRecordsDirectory(project)
  const parent = containsRecord(projectRecords)
    ? projectRecords
    : listDirectory(conversationsRoot)
        .map((name) => join(conversationsRoot, name))
        .find(containsRecord)
  return parent && join(parent, id)
}

/** Returns undefined for a corrupt record, so the history still opens. Throws for a record from a newer version. */
function readRecord(directory: string): StoredRecord | undefined {
  try {
    return StoredRecord.safeParse(readVersionedJson(join(directory, FILE_NAME), FORMAT_VERSION, MAX_BYTES)).data
  } catch (error) {
    if (hasCode(error, 'broken-json')) return undefined
    throw error
  }
}

function readRecordOrReport(directory: string, { report }: Project): StoredRecord | undefined {
  try {
    return readRecord(directory)
  } catch (error) {
    report({ kind: 'ignored', message: getErrorMessage(error) })
    return undefined
  }
}
