import type { Context } from '@deepseek-ai/cordis'
import type { SessionProjectionsBlock } from '@deepseek-ai/dsh-host-apiproxy'
import type {} from '@deepseek-ai/dsh-session-title'
import { truncateToLine } from '@reins/base'
import type { Conversation } from '@reins/runtime'

const MAX_LENGTH = 80

/** Copies titles from our record, which the terminal reads, to the log, which dsh's page reads. */
export function mirrorTitles(ctx: Context): void {
  const mirrored = new WeakSet<Conversation>()
  const mirror = (conversation: Conversation): void => {
    const [first] = conversation.listPrompts()
    const title = conversation.record.title ?? first?.text
    if (first && title?.trim()) ctx.sessionTitle.rename(conversation.agent.session, truncateToLine(title, MAX_LENGTH))
  }
  ctx.on('reins/event', (conversation, event) => {
    const shouldMirror =
      event.type === 'changed' ? event.what === 'title' : event.type === 'prompt' && !mirrored.has(conversation)
    if (!shouldMirror || conversation.parent) return
    mirrored.add(conversation)
    // The log cannot be appended to from inside one of its listeners.
    Promise.resolve(conversation).then(mirror).catch(ctx.logger.warn)
  })
}

/** Adds `title` to the projections of a log that only the terminal has written, which has no title. */
export function withTitle(block: SessionProjectionsBlock | undefined, title: string): SessionProjectionsBlock {
  return { asOfSeq: block?.asOfSeq ?? 0, values: { ...block?.values, title: truncateToLine(title, MAX_LENGTH) } }
}
