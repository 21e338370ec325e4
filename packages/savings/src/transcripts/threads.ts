// Assembles the lines of one file into requests. Older files interleave the main conversation with its subagents.
import { countContentTokens } from '@reins/context/simulation'
import type { ContentBlock } from '@reins/runtime'
import type { TranscriptRecord, Usage } from './record.ts'

const MAX_OPEN_THREADS = 16
/** A line's parent is found if it is among this many of the latest lines. */
const REMEMBERED_LINE_COUNT = 4096
/** No request adds more than this, so further content is not kept in memory. */
const MAX_PENDING_TOKENS = 1_000_000
const MAX_PENDING_BLOCKS = 2000

/** What happened between two requests of a thread. */
interface Interval {
  inputs: Pick<TranscriptRecord, 'content' | 'isPrompt'>[]
  /** Set if Claude Code compacted the conversation. */
  compaction: 'manual' | 'auto' | undefined
  /** Set if a prompt continued from an earlier reply than the last: the number of that reply. */
  parentReplyCount: number | undefined
}

export interface RecordedRequest extends Interval {
  key: string | undefined
  model: string
  usage: Usage
  time: number
  version: string | undefined
  replyContent: ContentBlock[]
}

export type RequestListener = (request: RecordedRequest) => void

const createInterval = (): Interval => ({ inputs: [], compaction: undefined, parentReplyCount: undefined })

class Thread {
  readonly isSidechain: boolean
  sessionId: string | undefined
  replyCount = 0
  /** Undefined once the thread is closed, which frees its history. */
  #listener: RequestListener | undefined
  #interval = createInterval()
  /** The latest request. Its reply may have more lines, between which tool results are saved. */
  #request: RecordedRequest | undefined
  #pendingTokens = 0
  #pendingBlockCount = 0

  constructor(isSidechain: boolean, listener: RequestListener) {
    this.isSidechain = isSidechain
    this.#listener = listener
  }

  addRecord(record: TranscriptRecord, time: number, parentReplyCount: number | undefined): void {
    const { kind, reply, isPrompt, version } = record
    this.sessionId = record.sessionId ?? this.sessionId
    if (reply && (reply.key === undefined || reply.key !== this.#request?.key)) {
      const { inputs, compaction, parentReplyCount: branchPoint } = this.#interval
      const { key, model, usage } = reply
      this.#flush()
      this.#request = {
        inputs,
        compaction,
        parentReplyCount: branchPoint,
        key,
        model,
        usage,
        time,
        version,
        replyContent: [],
      }
      this.replyCount++
    }
    this.#pendingTokens += countContentTokens(record.content)
    this.#pendingBlockCount += record.content.length
    const isKept = this.#pendingTokens <= MAX_PENDING_TOKENS && this.#pendingBlockCount <= MAX_PENDING_BLOCKS
    const content = isKept ? record.content : []
    if (reply && this.#request) {
      this.#request.replyContent.push(...content)
      // An earlier line has the output count at the start of the stream.
      if (reply.usage.outputTokens >= this.#request.usage.outputTokens) this.#request.usage = reply.usage
    }
    if (kind === 'input' && content.length > 0) this.#interval.inputs.push({ content, isPrompt })
    if (kind === 'manual-compaction') this.#interval.compaction = 'manual'
    if (kind === 'auto-compaction' || kind === 'summary') this.#interval.compaction ??= 'auto'
    if (isPrompt && parentReplyCount !== undefined && parentReplyCount < this.replyCount)
      this.#interval.parentReplyCount = parentReplyCount
  }

  close(): void {
    this.#flush()
    this.#listener = undefined
  }

  #flush(): void {
    if (this.#request) this.#listener?.(this.#request)
    this.#request = undefined
    this.#interval = createInterval()
    this.#pendingTokens = this.#pendingBlockCount = 0
  }
}

/** Passes each request to the listener of its thread, in order. */
export class ThreadSplitter {
  readonly #createListener: (isSidechain: boolean) => RequestListener
  /** In order of last use. */
  #threads: Thread[] = []
  #positions = new Map<string | undefined, { thread: Thread; replyCount: number }>()
  #olderPositions = new Map(this.#positions)
  #time: number

  /** `defaultTime` applies until a line has a timestamp. */
  constructor(defaultTime: number, createListener: (isSidechain: boolean) => RequestListener) {
    this.#time = defaultTime
    this.#createListener = createListener
  }

  addRecord(record: TranscriptRecord): void {
    const { uuid, parentUuid, kind } = record
    const parent = this.#positions.get(parentUuid) ?? this.#olderPositions.get(parentUuid)
    if (kind === 'other' && !parent) return
    this.#time = record.time ?? this.#time
    const isOpen = parent?.thread.isSidechain === record.isSidechain && this.#threads.includes(parent.thread)
    const position = isOpen ? parent : undefined
    if (kind === 'other') return position && this.#rememberPosition(uuid, position.thread, position.replyCount)

    const thread = position?.thread ?? this.#selectThread(record)
    if (thread !== this.#threads.at(-1)) this.#threads = [...this.#threads.filter((other) => other !== thread), thread]
    if (this.#threads.length > MAX_OPEN_THREADS) this.#threads.shift()?.close()
    thread.addRecord(record, this.#time, position?.replyCount)
    this.#rememberPosition(uuid, thread, thread.replyCount)
  }

  close(): void {
    for (const thread of this.#threads.splice(0)) thread.close()
  }

  /** Returns the thread of a line with no known parent. */
  #selectThread({ isSidechain, isPrompt, parentUuid, sessionId, uuid }: TranscriptRecord): Thread {
    const latest = this.#threads.findLast((thread) => thread.isSidechain === isSidechain)
    const isRoot = isPrompt && parentUuid === undefined
    const startsThread = isRoot && (isSidechain ? uuid !== undefined : sessionId !== latest?.sessionId)
    if (latest && !startsThread) return latest
    if (!isSidechain) this.close()
    return new Thread(isSidechain, this.#createListener(isSidechain))
  }

  #rememberPosition(uuid: string | undefined, thread: Thread, replyCount: number): void {
    if (uuid !== undefined) this.#positions.set(uuid, { thread, replyCount })
    if (this.#positions.size < REMEMBERED_LINE_COUNT) return
    this.#olderPositions = this.#positions
    this.#positions = new Map()
  }
}
