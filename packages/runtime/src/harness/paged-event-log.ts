import type { Context } from '@deepseek-ai/cordis'
import { deepFreeze } from '@deepseek-ai/dsh-llm'
import type { Session, SessionEvent } from '@deepseek-ai/dsh-session'
import { spillToDisk, stateFor } from '@reins/base'
import type { Conversation } from '../conversation/conversation.ts'

// dsh keeps every session entry in memory, including each streamed chunk. It reads its private `log` array only at the
// end and at the model's messages, so other elements can be deleted as long as the `events` getter restores them.

const PAGE_SIZE = 500

const getRawLog = (session: Session): SessionEvent[] => session['log']

/** Returns the entries in memory, which include the model's messages, every prompt and the latest turn boundary. */
export const getResidentEvents = (session: Session): SessionEvent[] => getRawLog(session).filter(() => true)

export const isTurnBoundary = ({ type }: SessionEvent): boolean => type === 'turn/start' || type === 'turn/end'

/** Evicts old log entries from memory after each pruning or compaction. */
export function attachLogPaging(ctx: Context): void {
  const evictEntries = (conversation: Conversation): void => {
    const { agent, project } = conversation
    const isSaved = conversation.ctx.conversations.isSaved(conversation)
    getPagedLog(agent.session).evictEntries(isSaved ? project.paths.reinsHome : undefined)
  }
  ctx.on('reins/pruned', evictEntries)
  ctx.on('reins/compacted', evictEntries)
}

const getPagedLog = stateFor((session: Session) => new PagedEventLog(session))

class PagedEventLog {
  readonly #session: Session
  readonly #pages: (() => SessionEvent[])[] = []
  /** Old entries are read sequentially, so caching one page is enough. */
  #cachedPage: { number: number; entries: SessionEvent[] } | undefined

  constructor(session: Session) {
    this.#session = session
    Object.defineProperty(session, 'events', { get: () => this.#createEventsView() })
    session['eventsSnapshot'] = undefined
  }

  evictEntries(directory: string | undefined): void {
    const session = this.#session
    const log = getRawLog(session)
    // These scan the log incrementally, so advance them before entries are evicted.
    session.requestHeader()
    session.requestContext()
    for (let start = this.#pages.length * PAGE_SIZE; start + PAGE_SIZE <= log.length; start += PAGE_SIZE) {
      this.#pages.push(spillToDisk(log.slice(start, start + PAGE_SIZE), directory))
    }
    const entries = getResidentEvents(session)
    const needed = new Set([...session.surface.nodes, entries.findLast(isTurnBoundary)?.seq])
    for (const entry of entries) {
      const isPrompt = entry.type === 'user/message' && entry.data.source.kind === 'user'
      if (entry.seq < this.#pages.length * PAGE_SIZE && !needed.has(entry.seq) && !isPrompt) {
        Reflect.deleteProperty(log, entry.seq)
      }
    }
  }

  /** Returns a read-only view that behaves like dsh's snapshot of the log, without copying. */
  #createEventsView(): readonly SessionEvent[] {
    const { length } = getRawLog(this.#session)
    const parseSeq = (key: string | symbol): number => (typeof key === 'string' ? Number(key) : Number.NaN)
    const isInRange = (seq: number): boolean => Number.isInteger(seq) && seq >= 0 && seq < length
    return new Proxy<SessionEvent[]>([], {
      has: (array, key) => isInRange(parseSeq(key)) || key in array,
      get: (array, key) => {
        const seq = parseSeq(key)
        if (isInRange(seq)) return this.#getEntry(seq)
        return key === 'length' ? length : Reflect.get(array, key)
      },
      set: () => false,
    })
  }

  #getEntry(seq: number): SessionEvent | undefined {
    const resident = getRawLog(this.#session)[seq]
    if (resident) return resident
    const number = Math.floor(seq / PAGE_SIZE)
    if (this.#cachedPage?.number !== number) this.#cachedPage = { number, entries: this.#pages[number]?.() ?? [] }
    return deepFreeze(this.#cachedPage.entries[seq % PAGE_SIZE])
  }
}
