import type { FormField } from '@reins/runtime'
import { TextBox } from '../widgets/text-box.ts'
import { dispatchKey } from '../screen/keys.ts'
import type { RenderContext } from '../screen/render-context.ts'
import { MARGIN } from '../text/layout.ts'
import { escapeToSingleLine } from '../text/escape.ts'
import { searchItems } from '../text/search.ts'
import { type Option, OptionList } from '../widgets/option-list.ts'

const MAX_NUMBERED = 9
const MAX_ROWS = 12

export type FieldValue = string | string[]

/** The input control for one form field. */
export interface FieldInput {
  readonly hints: string[]
  /** Returns the field's value if this key submits it. */
  handleKey(input: string): FieldValue | undefined
  draw(renderContext: RenderContext, height: number): string[]
}

type ChoiceField = Extract<FormField, { kind: 'choice' }>

export const createFieldInput = (field: FormField): FieldInput =>
  field.kind === 'choice' ? new ChoiceInput(field) : createTextInput(field)

const isEnter = (input: string): boolean => dispatchKey(input, { enter: () => true })

function createTextInput({ kind, initial, placeholder, optional }: Exclude<FormField, ChoiceField>): FieldInput {
  const box = new TextBox(initial)
  return {
    hints: [optional ? 'Enter to continue (optional)' : 'Enter to continue'],
    handleKey(input) {
      if (isEnter(input)) return box.text.trim() || (optional ? '' : undefined)
      return void box.handleKey(input)
    },
    draw(renderContext) {
      const prefix = `${renderContext.style('accent', '›')} `
      return kind === 'secret'
        ? box.drawMasked(renderContext, prefix)
        : box.draw(renderContext, prefix, escapeToSingleLine(placeholder ?? ''))
    },
  }
}

/** An item without a `value` represents the free-text answer. */
interface Item extends Option {
  value?: string
}

/** A short list of options is numbered; a longer one is filtered by typing. */
class ChoiceInput implements FieldInput {
  readonly #field: ChoiceField
  readonly #items: Item[]
  readonly #query: TextBox | undefined
  #list: OptionList<Item>
  #freeTextInput: FieldInput | undefined

  constructor(field: ChoiceField) {
    const items: Item[] = field.options.map(({ value, label = value, detail }) => ({ value, label, detail }))
    if (field.other) items.push({ label: 'Other…' })
    const isShort = items.length <= MAX_NUMBERED
    this.#field = field
    this.#items = isShort ? items.map((item, index) => ({ ...item, key: String(index + 1) })) : items
    this.#query = isShort ? undefined : new TextBox()
    this.#list = new OptionList(this.#items)
  }

  get hints(): string[] {
    return (
      this.#freeTextInput?.hints ??
      (this.#field.multiple ? ['Space to select', 'Enter to continue'] : ['↑↓ to navigate', 'Enter to select'])
    )
  }

  handleKey(input: string): FieldValue | undefined {
    const { multiple, optional } = this.#field
    if (this.#freeTextInput) return this.#handleFreeTextKey(input, this.#freeTextInput)
    if (this.#list.handleKey(input)) return undefined
    const { selected } = this.#list
    if (isEnter(input)) {
      if (!selected || selected.value === undefined) return this.#selectItem(selected)
      return multiple
        ? this.#checkedValues.length > 0 || optional
          ? this.#checkedValues
          : [selected.value]
        : selected.value
    }
    const chosen = multiple && dispatchKey(input, { space: () => true }) ? selected : this.#list.selectByDigit(input)
    if (chosen || !this.#query) return this.#selectItem(chosen)
    this.#query.handleKey(input)
    const others = this.#items.filter(({ value }) => value === undefined)
    this.#list = new OptionList([...new Set([...searchItems(this.#items, this.#query.text), ...others])])
    return undefined
  }

  draw(renderContext: RenderContext, height: number): string[] {
    if (this.#freeTextInput) return this.#freeTextInput.draw(renderContext, height)
    const hasCheckboxes = this.#field.multiple
    if (!this.#query) return this.#list.drawWrapped(renderContext, height, { hasCheckboxes })
    const rows = Math.min(MAX_ROWS, height - 1)
    const list = hasCheckboxes
      ? this.#list.drawWrapped(renderContext, rows, { hasCheckboxes })
      : this.#list.drawRows(renderContext, rows)
    return [...this.#query.draw(renderContext, MARGIN, 'Type to search'), ...list]
  }

  get #checkedValues(): string[] {
    return this.#items.flatMap(({ value, current }) => (current && value !== undefined ? [value] : []))
  }

  #selectItem(item: Item | undefined): FieldValue | undefined {
    if (!item) return undefined
    if (item.value === undefined) {
      const placeholder = 'Type your answer, or ↑ to go back'
      this.#freeTextInput = createTextInput({
        kind: 'text',
        name: '',
        label: '',
        initial: this.#query?.text,
        placeholder,
      })
    } else if (this.#field.multiple) item.current = !item.current
    return this.#field.multiple ? undefined : item.value
  }

  #handleFreeTextKey(input: string, freeTextInput: FieldInput): FieldValue | undefined {
    if (dispatchKey(input, { up: () => (this.#freeTextInput = undefined) })) return undefined
    const text = freeTextInput.handleKey(input)
    return text !== undefined && this.#field.multiple ? [...this.#checkedValues, text].flat() : text
  }
}
