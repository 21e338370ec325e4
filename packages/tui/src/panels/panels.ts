import type { Frame } from '../screen/canvas.ts'
import type { RenderContext } from '../screen/render-context.ts'
import type { Screen } from '../screen/screen.ts'
import { drawRule, joinSegments, MARGIN, measureWidth } from '../text/layout.ts'
import { escapeToSingleLine } from '../text/escape.ts'

/** How long the keyboard must be idle before an unsolicited dialog accepts keys. */
const INPUT_DELAY_MS = { afterOpening: 350, afterKey: 900 }
/** The title, the hints and the blank line before them. */
const CHROME_ROWS = 3

export interface Panel {
  readonly title: string
  readonly fullScreen?: boolean
  /** Key hints, least important first. Those that do not fit are dropped. */
  readonly hints: string[]
  draw(renderContext: RenderContext, height: number): string[]
  handleKey(input: string): void
}

/** Closes the panel. An undefined `answer` means that it was dismissed. */
export type DoneCallback<Answer> = (answer?: Answer) => void

interface OpenPanel {
  panel: Panel
  isUnsolicited: boolean
}

/** The stack of open dialogs. The top one replaces the editor and receives its keys. */
export class PanelStack {
  readonly #screen: Screen
  readonly #isTyping: () => boolean
  readonly #stack: OpenPanel[] = []
  #activePanel: OpenPanel | undefined
  #activationTimer: NodeJS.Timeout | undefined

  constructor(screen: Screen, isTyping: () => boolean) {
    this.#isTyping = isTyping
    this.#screen = screen
  }

  get isOpen(): boolean {
    return this.#stack.length > 0
  }

  /** False briefly after an unsolicited dialog opens, so that text being typed cannot answer it. */
  get acceptsInput(): boolean {
    const top = this.#stack.at(-1)
    return top !== undefined && (!top.isUnsolicited || top === this.#activePanel)
  }

  /** Opens a panel that the user requested. */
  open<Answer>(create: (done: DoneCallback<Answer>) => Panel): Promise<Answer | undefined> {
    return this.#addPanel(create, false)
  }

  /** Queues an unsolicited dialog, which is shown once the open ones have closed. */
  enqueue<Answer>(create: (done: DoneCallback<Answer>) => Panel, signal?: AbortSignal): Promise<Answer | undefined> {
    return this.#addPanel(create, true, signal)
  }

  handleKey(input: string): boolean {
    if (!this.acceptsInput) {
      this.#deactivate()
      return false
    }
    this.#stack.at(-1)?.panel.handleKey(input)
    return true
  }

  draw(renderContext: RenderContext, height: number): Frame | undefined {
    const top = this.#stack.at(-1)
    if (!top) return undefined
    const { panel } = top
    if (!this.acceptsInput) this.#scheduleActivation(top)
    const hasPendingDialog = !top.isUnsolicited && this.#stack.some(({ isUnsolicited }) => isUnsolicited)
    const title = renderContext.style(
      'bold',
      escapeToSingleLine(joinSegments([panel.title, hasPendingDialog && 'a question is pending'])),
    )
    const body = panel.draw(renderContext, height - CHROME_ROWS)
    const hints = this.acceptsInput ? [...panel.hints] : ['…']
    while (hints.length > 1 && measureWidth(MARGIN + joinSegments(hints)) > renderContext.width) hints.shift()
    const lines = [
      drawRule(renderContext, 'accent', title),
      ...body,
      '',
      MARGIN + renderContext.style('dim', joinSegments(hints)),
    ]
    return { lines, fullScreen: panel.fullScreen }
  }

  #addPanel<Answer>(
    create: (done: DoneCallback<Answer>) => Panel,
    isUnsolicited: boolean,
    signal?: AbortSignal,
  ): Promise<Answer | undefined> {
    const { promise, resolve } = Promise.withResolvers<Answer | undefined>()
    const dismiss = (): void => done()
    const done: DoneCallback<Answer> = (answer) => {
      const index = this.#stack.indexOf(opened)
      if (index < 0) return
      if (index === this.#stack.length - 1) this.#deactivate()
      this.#stack.splice(index, 1)
      signal?.removeEventListener('abort', dismiss)
      this.#screen.redraw()
      resolve(answer)
    }
    const opened = { panel: create(done), isUnsolicited }
    if (isUnsolicited) this.#stack.unshift(opened)
    else this.#stack.push(opened)
    signal?.addEventListener('abort', dismiss)
    if (signal?.aborted) dismiss()
    this.#screen.redraw()
    return promise
  }

  /** The delay starts at the first draw. Keys already in the input buffer are read before the panel is activated. */
  #scheduleActivation(opened: OpenPanel): void {
    const sinceKey = performance.now() - this.#screen.lastKeyAt
    const delayMs = Math.max(INPUT_DELAY_MS.afterOpening, this.#isTyping() ? INPUT_DELAY_MS.afterKey - sinceKey : 0)
    const timer: NodeJS.Timeout = (this.#activationTimer ??= setTimeout(() => {
      setImmediate(() => {
        if (this.#activationTimer !== timer) return
        this.#activePanel = opened
        this.#screen.redraw()
      })
    }, delayMs))
  }

  #deactivate(): void {
    clearTimeout(this.#activationTimer)
    this.#activationTimer = this.#activePanel = undefined
  }
}
