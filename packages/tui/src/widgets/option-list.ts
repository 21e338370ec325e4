import { parseKey } from '@earendil-works/pi-tui'
import { dispatchKey } from '../screen/keys.ts'
import type { RenderContext } from '../screen/render-context.ts'
import { fitToWidth, MARGIN, measureWidth, padToWidth, wrapText } from '../text/layout.ts'
import { escapeForDisplay, escapeToSingleLine } from '../text/escape.ts'

const MAX_LINE_LENGTH = 500
/** The fraction of a row that a label may use when it competes with its detail. */
const LABEL_WIDTH_RATIO = 0.7

export interface Option {
  label: string
  detail?: string | undefined
  /** The digit that selects it. */
  key?: string | undefined
  /** Whether it is the current value, or is checked. */
  current?: boolean | undefined
  /** It cannot be selected, and only reserves its digit. It is never first or last. */
  isDisabled?: boolean | undefined
}

/** A list of options with one highlighted. */
export class OptionList<Item extends Option> {
  readonly options: Item[]
  index: number

  #top = 0

  constructor(options: Item[]) {
    this.options = options
    this.index = Math.max(
      0,
      options.findIndex(({ current }) => current),
    )
  }

  get selected(): Item | undefined {
    return this.options[this.index]
  }

  /** Moves the highlight. Returns whether the key was handled. */
  handleKey(input: string): boolean {
    const { length } = this.options
    const createMoveHandler = (step: number) => (): void => {
      this.index = (this.index + step + length) % length || 0
      if (this.selected?.isDisabled) this.index += step
    }
    return dispatchKey(input, {
      up: createMoveHandler(-1),
      down: createMoveHandler(1),
      'ctrl+p': createMoveHandler(-1),
      'ctrl+n': createMoveHandler(1),
    })
  }

  /** Highlights and returns the option for this digit. */
  selectByDigit(input: string): Item | undefined {
    const digit = parseKey(input)
    const index = this.options.findIndex(({ key, isDisabled }) => key !== undefined && key === digit && !isDisabled)
    if (index >= 0) this.index = index
    return this.options[index]
  }

  /** Draws one row per option, with the details aligned in a column. */
  drawRows({ width, style }: RenderContext, height: number): string[] {
    const { options, index } = this
    const count = options.length > height ? Math.max(1, height - 1) : options.length
    this.#top = Math.min(Math.max(this.#top, index - count + 1), index)
    const visibleOptions = options.slice(this.#top, this.#top + count).map(({ label, detail = '', current }) => ({
      label: escapeToSingleLine(label.slice(0, MAX_LINE_LENGTH)) + (current ? ' (current)' : ''),
      detail: escapeToSingleLine(detail.slice(0, MAX_LINE_LENGTH)),
    }))
    const getMaxWidth = (key: 'label' | 'detail'): number =>
      Math.max(...visibleOptions.map((row) => measureWidth(row[key])))
    const availableWidth = width - MARGIN.length
    const column = Math.min(
      getMaxWidth('label'),
      Math.max(Math.floor(availableWidth * LABEL_WIDTH_RATIO), availableWidth - getMaxWidth('detail') - 2),
    )
    const rows = visibleOptions.map(({ label, detail }, row) => {
      const text = padToWidth(fitToWidth(label, column), detail ? column + 2 : 0)
      const start = this.#top + row === index ? style('accent', `› ${style('bold', text)}`) : MARGIN + text
      return fitToWidth(start + style('dim', detail), width)
    })
    return count < options.length ? [...rows, style('dim', `${MARGIN}${index + 1} of ${options.length}`)] : rows
  }

  /**
   * Draws each option untruncated, after its digit. If they do not all fit, those around the highlighted one are shown.
   */
  drawWrapped({ width, style }: RenderContext, height: number, { hasCheckboxes = false } = {}): string[] {
    const blocks = this.options.map(({ label, detail, key, current, isDisabled }, index) => {
      const isSelected = index === this.index
      const name = isSelected ? style('accent', style('bold', escapeForDisplay(label))) : escapeForDisplay(label)
      const checkbox = hasCheckboxes ? (current ? '[x] ' : '[ ] ') : ''
      const prefix = `${isSelected ? style('accent', '›') : ' '} ${key ? `${style('dim', key)} ` : ''}${checkbox}`
      const text = detail ? `${name}  ${style('dim', escapeForDisplay(detail))}` : name
      return wrapText(isDisabled ? style('dim', text) : text, width, prefix)
    })
    const start = blocks.slice(0, this.index).flat().length
    const end = start + (blocks[this.index]?.length ?? 0)
    const top = Math.min(start, Math.max(0, end + 1 - height), Math.max(0, blocks.flat().length - height))
    return blocks.flat().slice(top, top + height)
  }
}
