import { randomUUID } from 'node:crypto'
import { UserError } from '@reins/base'
import type { Answer, Card, CardArea, CardContent } from './wire.ts'

export interface CardHandlers {
  onAnswer?(answer: Answer): void
  preview?(index: number): string | Promise<string> | undefined
}

/** The cards of one conversation. They are stored on the server, so they survive a page close or reload. */
export class CardStore {
  readonly #entries = new Map<string, { card: Card; handlers: CardHandlers }>()
  readonly #onChange: () => void

  constructor(onChange: () => void) {
    this.#onChange = onChange
  }

  get all(): Card[] {
    return [...this.#entries.values()].map(({ card }) => card)
  }

  add(area: CardArea, content: CardContent, handlers: CardHandlers = {}): string {
    const id = randomUUID()
    this.#entries.set(id, { card: { ...content, id, area }, handlers })
    this.#onChange()
    return id
  }

  /** Shows a question and waits for the user's answer. If `signal` aborts first, the question is dismissed. */
  async ask(content: CardContent, signal: AbortSignal): Promise<Answer> {
    if (signal.aborted) return { kind: 'dismiss' }
    const { promise, resolve } = Promise.withResolvers<Answer>()
    const id = this.add('question', content, { onAnswer: resolve })
    const withdraw = (): void => this.dismiss((card) => card.id === id)
    signal.addEventListener('abort', withdraw)
    return promise.finally(() => signal.removeEventListener('abort', withdraw))
  }

  /** A card accepts one answer, so a second tab or a double click cannot answer the next question. */
  answer(id: string, answer: Answer): void {
    const handlers = this.#getHandlers(id)
    this.#entries.delete(id)
    this.#onChange()
    handlers.onAnswer?.(answer)
  }

  async preview(id: string, index: number): Promise<string> {
    return (await this.#getHandlers(id).preview?.(index)) ?? ''
  }

  dismiss(matches: (card: Card) => boolean): void {
    for (const { id } of this.all.filter(matches)) this.answer(id, { kind: 'dismiss' })
  }

  #getHandlers(id: string): CardHandlers {
    const entry = this.#entries.get(id)
    if (entry) return entry.handlers
    throw new UserError('answered', 'This prompt was already answered or withdrawn.')
  }
}
