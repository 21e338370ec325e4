import { getErrorMessage } from '@reins/base'
import { TextBox } from '../widgets/text-box.ts'
import { dispatchKey } from '../screen/keys.ts'
import { reduceWidth, type RenderContext } from '../screen/render-context.ts'
import { indentLines, MARGIN } from '../text/layout.ts'
import { drawMarkdown } from '../text/markdown.ts'
import { searchItems } from '../text/search.ts'
import { type Option, OptionList } from '../widgets/option-list.ts'
import type { DoneCallback, Panel } from './panels.ts'
import { Scroller } from './scroller.ts'

const MAX_ROWS = 11
const PREVIEW_ROWS = 12
/** Debounces previews, so that holding an arrow key down does not load each one. */
const PREVIEW_DELAY_MS = 60

export interface Pickable extends Option {
  /** Markdown. */
  preview?(): string | Promise<string>
}

/** A list that is filtered as the user types, with a preview of the highlighted item. */
export class Picker<Item extends Pickable> implements Panel {
  readonly title: string
  readonly hints = ['↑↓ to navigate', 'Enter to select', 'Esc to close']

  readonly #items: Item[]
  readonly #done: DoneCallback<Item>
  readonly #redraw: () => void
  readonly #query = new TextBox()
  readonly #previews = new Map<Item, Scroller>()
  #list: OptionList<Item>
  #previewTimer: NodeJS.Timeout | undefined

  constructor({ title, items }: { title: string; items: Item[] }, done: DoneCallback<Item>, redraw: () => void) {
    this.title = title
    this.#items = items
    this.#done = done
    this.#redraw = redraw
    this.#list = new OptionList(items)
    this.#loadPreview()
  }

  handleKey(input: string): void {
    const { selected, options } = this.#list
    const choose = (): void => selected && this.#done(selected)
    const isHandled =
      this.#list.handleKey(input) ||
      (selected && this.#previews.get(selected)?.handleKey(input)) ||
      dispatchKey(input, {
        enter: choose,
        tab: choose,
        // Ctrl+R opens the history search, and pressing it again moves to the next match.
        'ctrl+r': () => (this.#list.index = Math.min(this.#list.index + 1, options.length - 1)),
        escape: () => this.#done(),
        'ctrl+c': () => this.#done(),
      })
    if (!isHandled) {
      this.#query.handleKey(input)
      this.#list = new OptionList(searchItems(this.#items, this.#query.text))
      if (this.#query.text) this.#list.index = 0
    }
    this.#loadPreview()
  }

  draw(renderContext: RenderContext, height: number): string[] {
    const { selected } = this.#list
    const query = [...this.#query.draw(renderContext, MARGIN, 'Type to search'), '']
    if (!selected) return [...query, renderContext.style('dim', `${MARGIN}No matches.`)]
    const availableRows = height - query.length
    const rows = this.#list.drawRows(
      renderContext,
      Math.min(MAX_ROWS, selected.preview ? Math.floor(availableRows / 2) : availableRows),
    )
    const preview =
      this.#previews.get(selected)?.draw(renderContext, Math.min(PREVIEW_ROWS, availableRows - rows.length - 1)) ?? []
    return [...query, ...rows, ...(preview.length > 0 ? ['', ...preview] : [])]
  }

  #loadPreview(): void {
    const item = this.#list.selected
    clearTimeout(this.#previewTimer)
    if (!item?.preview || this.#previews.has(item)) return
    const showPreview = (text = ''): void => {
      const layOut = (renderContext: RenderContext): string[] =>
        indentLines(
          drawMarkdown(text, reduceWidth(renderContext, 4)).map(
            (line) => `${renderContext.style('line', '│')} ${line}`,
          ),
        )
      this.#previews.set(item, new Scroller(layOut))
      this.#redraw()
    }
    const load = async (): Promise<string | undefined> => item.preview?.()
    this.#previewTimer = setTimeout(() => void load().catch(getErrorMessage).then(showPreview), PREVIEW_DELAY_MS)
  }
}
