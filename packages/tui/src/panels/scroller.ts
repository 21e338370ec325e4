import { dispatchKey } from '../screen/keys.ts'
import type { RenderContext } from '../screen/render-context.ts'
import { joinSegments, MARGIN } from '../text/layout.ts'

const MIN_ROWS = 3

export type LayoutFunction = (renderContext: RenderContext) => string[]

/** A scrollable view of text. It is laid out once per width, and shows how many lines are hidden. */
export class Scroller {
  /** The index of the first visible line. It is clamped at the next draw. */
  top = 0

  readonly #parts: LayoutFunction[]
  readonly #earlier: LayoutFunction[]
  #cachedLayout: { width: number; lines: string[] } | undefined
  #pageSize = 1

  /** The `earlier` parts come before `layOut`, and are laid out only when scrolled into view. */
  constructor(layOut: LayoutFunction, earlier: LayoutFunction[] = []) {
    this.#parts = [layOut]
    this.#earlier = [...earlier]
  }

  handleKey(input: string): boolean {
    return dispatchKey(input, {
      pageUp: () => this.scrollPages(-1),
      pageDown: () => this.scrollPages(1),
      'shift+up': () => this.top--,
      'shift+down': () => this.top++,
    })
  }

  scrollPages(pages: number): void {
    this.top += pages * this.#pageSize
  }

  draw(renderContext: RenderContext, availableRows: number): string[] {
    const height = Math.max(availableRows, MIN_ROWS)
    const lines = this.#getLines(renderContext, height)
    if (lines.length <= height) return lines
    this.#pageSize = height - 1
    this.top = Math.max(0, Math.min(this.top, lines.length - this.#pageSize))
    const below = lines.length - this.top - this.#pageSize
    const above = this.#earlier.length > 0 ? '↑ more (PgUp)' : this.top > 0 && `↑ ${this.top} more (PgUp)`
    const position = joinSegments([above, below > 0 && `↓ ${below} more (PgDn)`])
    return [...lines.slice(this.top, this.top + this.#pageSize), MARGIN + renderContext.style('warning', position)]
  }

  #getLines(renderContext: RenderContext, height: number): string[] {
    const { width } = renderContext
    if (this.#cachedLayout?.width !== width)
      this.#cachedLayout = { width, lines: this.#parts.flatMap((part) => part(renderContext)) }
    const pieces = [this.#cachedLayout.lines]
    let { length } = this.#cachedLayout.lines
    while (this.top < 0 || length <= height) {
      const part = this.#earlier.pop()
      if (!part) break
      const lines = part(renderContext)
      this.#parts.unshift(part)
      pieces.unshift(lines)
      this.top += lines.length
      length += lines.length
    }
    if (pieces.length > 1) this.#cachedLayout.lines = pieces.flat()
    return this.#cachedLayout.lines
  }
}
