import { CURSOR_MARKER, Editor, type EditorTheme, ProcessTerminal, TuiMainScreen } from '@earendil-works/pi-tui'
import { parsePaste } from '../screen/keys.ts'
import type { RenderContext } from '../screen/render-context.ts'
import { fitToWidth, measureWidth } from '../text/layout.ts'
import { escapeEditorText } from '../text/escape.ts'

const BACKSPACE = '\x7F'
const MIN_WIDTH = 8
/** The editor wraps the cursor's cell in these markers, for pi-tui's renderer to draw in reverse video. */
const DRAWN_CURSOR = /\x1B_pi:fc\x07(.*?)\x1B_pi:\/fc\x07/

const identity = (text: string): string => text
const UNSTYLED: EditorTheme = {
  borderColor: identity,
  selectList: {
    selectedPrefix: identity,
    selectedText: identity,
    description: identity,
    scrollInfo: identity,
    noMatch: identity,
  },
}

/** pi-tui's editor without its frame, and with the terminal's own cursor, which input methods follow. */
export class TextBox {
  // The editor uses its TUI only for the window height, so this one is never started.
  readonly #editor = new Editor(new TuiMainScreen(new ProcessTerminal()), UNSTYLED)
  #width = 80

  constructor(text = '') {
    this.#editor.focused = true
    this.#editor.disableSubmit = true
    this.text = text
  }

  get text(): string {
    return this.#editor.getText()
  }

  set text(text: string) {
    this.#editor.setText(escapeEditorText(text))
  }

  /** The editor clears its undo stack on submit, which is disabled here. */
  clearUndoStack(): void {
    this.#editor['undoStack'].clear()
  }

  /** The text of the current line before the cursor. */
  get beforeCursor(): string {
    const { line, col } = this.#editor.getCursor()
    return this.#editor.getLines()[line]?.slice(0, col) ?? ''
  }

  /** Whether the cursor is in the first or the last row, after wrapping. */
  get edges(): { isFirst: boolean; isLast: boolean } {
    const { rows, hasAbove, hasBelow } = this.#computeLayout()
    const row = rows.findIndex((text) => text.includes(CURSOR_MARKER))
    return { isFirst: row === 0 && !hasAbove, isLast: row === rows.length - 1 && !hasBelow }
  }

  handleKey(input: string): void {
    const pasted = parsePaste(input)
    if (pasted === undefined) this.#editor.handleInput(input)
    else this.insert(pasted)
  }

  insert(text: string): void {
    this.#editor.insertTextAtCursor(escapeEditorText(text))
  }

  /** Replaces the last `length` code units before the cursor with `text`. */
  replaceBeforeCursor(length: number, text: string): void {
    const start = Math.max(0, this.beforeCursor.length - length)
    while (this.beforeCursor.length > start) this.#editor.handleInput(BACKSPACE)
    this.insert(text)
  }

  draw({ width, style }: RenderContext, prefix: string, placeholder = ''): string[] {
    const margin = measureWidth(prefix)
    this.#width = Math.max(width - margin, MIN_WIDTH)
    if (!this.text) return [prefix + CURSOR_MARKER + style('dim', fitToWidth(placeholder, this.#width))]
    const { rows, hasAbove, hasBelow } = this.#computeLayout()
    return rows.map((row, index) => {
      const isScrolled = (index === 0 && hasAbove) || (index === rows.length - 1 && hasBelow)
      const gutter = isScrolled ? style('dim', (index === 0 ? '↑' : '↓').padEnd(margin)) : ' '.repeat(margin)
      return (index === 0 && !isScrolled ? prefix : gutter) + row.replace(DRAWN_CURSOR, '$1').trimEnd()
    })
  }

  drawMasked({ width }: RenderContext, prefix: string): string[] {
    return [
      prefix + '•'.repeat(Math.max(0, Math.min(this.text.length, width - measureWidth(prefix) - 1))) + CURSOR_MARKER,
    ]
  }

  #computeLayout(): { rows: string[]; hasAbove: boolean; hasBelow: boolean } {
    const [top = '', ...rows] = this.#editor.render(this.#width)
    const bottom = rows.pop() ?? ''
    return { rows, hasAbove: top.includes('↑'), hasBelow: bottom.includes('↓') }
  }
}
