import type { ConversationEvents } from '@reins/runtime'
import { reduceWidth, type RenderContext } from '../screen/render-context.ts'
import type { Screen } from '../screen/screen.ts'
import { indentLines, MARGIN } from '../text/layout.ts'
import { MarkdownStream } from '../text/markdown.ts'
import { drawThought } from './entry.ts'
import type { Transcript } from './transcript.ts'

/** A model reply that is being streamed. */
export class StreamingReply {
  readonly #screen: Screen
  readonly #transcript: Transcript
  #thinking = ''
  #answer: { text: string; markdown: MarkdownStream; hasPrinted: boolean } | undefined

  constructor(screen: Screen, transcript: Transcript) {
    this.#screen = screen
    this.#transcript = transcript
  }

  appendChunk(chunk: ConversationEvents['chunk']['chunk']): void {
    if (chunk.type === 'reasoning-delta') {
      this.#endAnswer()
      this.#thinking += chunk.text
    } else if (chunk.type === 'text-delta') {
      this.#endThinking()
      this.#answer ??= { text: '', markdown: new MarkdownStream(), hasPrinted: false }
      this.#answer.text += chunk.text
      this.#print(this.#answer.markdown.push(chunk.text, this.#renderContext))
    }
  }

  end(): void {
    this.#endThinking()
    this.#endAnswer()
  }

  draw(renderContext: RenderContext): string[] {
    if (this.#thinking.trim()) {
      const latest =
        this.#thinking
          .slice(-renderContext.width * 2)
          .trimEnd()
          .split('\n')
          .at(-1) ?? ''
      return ['', drawThought(latest.slice(MARGIN.length - renderContext.width), renderContext)]
    }
    const lines = indentLines(this.#answer?.markdown.drawPreview(this.#renderContext) ?? [])
    return this.#answer?.hasPrinted || lines.length === 0 ? lines : ['', ...lines]
  }

  get #renderContext(): RenderContext {
    return reduceWidth(this.#screen.renderContext, MARGIN.length)
  }

  #print(lines: string[]): void {
    if (!this.#answer || lines.length === 0) return
    this.#transcript.printPartial([...(this.#answer.hasPrinted ? [] : ['']), ...indentLines(lines)])
    this.#answer.hasPrinted = true
  }

  #endThinking(): void {
    if (this.#thinking.trim()) this.#transcript.add({ kind: 'thinking', text: this.#thinking })
    this.#thinking = ''
  }

  #endAnswer(): void {
    if (!this.#answer) return
    const { text, markdown } = this.#answer
    this.#print(markdown.end(this.#renderContext))
    if (text.trim()) this.#transcript.storeEntry({ kind: 'answer', text })
    this.#answer = undefined
  }
}
