import { canSendToBackground, type Conversation, type ConversationEvent, type ConversationEvents } from '@reins/runtime'
import type { RenderContext } from '../screen/render-context.ts'
import { fitToWidth, formatDuration, joinSegments, MARGIN, measureWidth, wrapText } from '../text/layout.ts'
import { escapeToSingleLine } from '../text/escape.ts'

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'
const TICK_MS = { spinning: 100, redraw: 60, still: 500 }
const FAILURE_LENGTH = 300

/**
 * The spinner line that shows the current activity. Its timer runs only while it is drawn, so an idle process has no
 * wake-ups.
 */
export class ActivityIndicator {
  readonly #conversation: Conversation
  readonly #redraw: () => void
  readonly #hooks = new Map<string, string>()
  #label = 'Working'
  #retry: (ConversationEvents['retry'] & { at: number }) | undefined
  #startedAt: number | undefined
  #tick: NodeJS.Timeout | undefined

  constructor(conversation: Conversation, redraw: () => void) {
    this.#conversation = conversation
    this.#redraw = redraw
  }

  onEvent(event: ConversationEvent): void {
    if (event.type === 'turn-start') this.#startedAt = performance.now()
    if (event.type === 'hook-start') this.#hooks.set(event.id, event.statusMessage ?? `Running the ${event.name} hook`)
    if (event.type === 'hook-end') this.#hooks.delete(event.id)
    if (event.type === 'retry') this.#retry = { ...event, at: performance.now() + event.delayMs }
    if (event.type === 'reply' || event.type === 'turn-end') {
      this.#label = 'Working'
      this.#retry = undefined
    }
    if (event.type !== 'chunk') return
    const { chunk } = event
    if (chunk.type === 'reasoning-delta') this.#label = 'Thinking'
    if (chunk.type === 'text-delta') this.#label = 'Writing'
    if (chunk.type === 'tool-call-delta' && chunk.name) this.#label = `Preparing ${chunk.name}`
  }

  draw({ width, style, animates }: RenderContext, { isBusy, isOpen }: { isBusy: boolean; isOpen: boolean }): string[] {
    // While a conversation opens, its hooks run and nothing can interrupt them.
    const isShown = isBusy || (!isOpen && this.#hooks.size > 0)
    const now = performance.now()
    this.#startedAt = isShown ? (this.#startedAt ?? now) : undefined
    if (this.#startedAt === undefined) return []
    clearTimeout(this.#tick)
    this.#tick = setTimeout(this.#redraw, animates ? TICK_MS.redraw : TICK_MS.still).unref()
    const spinner = animates ? SPINNER.charAt(Math.floor(now / TICK_MS.spinning) % SPINNER.length) : '•'
    const retry = this.#retry && this.#retry.at > now ? this.#retry : undefined
    const label = retry ? formatRetryCountdown(retry, now) : ([...this.#hooks.values()].at(-1) ?? this.#label)
    const suffix = ` · ${formatDuration(now - this.#startedAt)}${isBusy ? ' · Esc to interrupt' : ''}`
    const line = `${style('accent', spinner)} ${fitToWidth(escapeToSingleLine(label), width - suffix.length - 2)}${style('dim', suffix)}`
    const backgroundHint = canSendToBackground(this.#conversation) ? ' · Ctrl+B to run in background' : ''
    const failure = retry && style('warning', escapeToSingleLine(retry.failure.message.slice(0, FAILURE_LENGTH)))
    return [
      '',
      measureWidth(line + backgroundHint) <= width ? line + style('dim', backgroundHint) : line,
      ...(failure ? wrapText(failure, width, MARGIN) : []),
    ]
  }
}

function formatRetryCountdown(
  { at, attempt, maxAttempts }: ConversationEvents['retry'] & { at: number },
  now: number,
): string {
  return `Retry ${joinSegments([String(attempt), maxAttempts?.toString()], ' of ')} in ${Math.ceil((at - now) / 1000)}s`
}
