import type { Form, FormAnswers } from '@reins/runtime'
import { dispatchKey } from '../screen/keys.ts'
import { reduceWidth, type RenderContext } from '../screen/render-context.ts'
import { fitToWidth, indentLines, MARGIN, wrapText } from '../text/layout.ts'
import { drawMarkdown } from '../text/markdown.ts'
import { escapeForDisplay, escapeToSingleLine } from '../text/escape.ts'
import { createFieldInput, type FieldInput, type FieldValue } from './fields.ts'
import type { DoneCallback, Panel } from './panels.ts'
import { Scroller } from './scroller.ts'

const MAX_ANSWER_ROWS = 4

/** Prompts for one field at a time, below the form's body and the answers so far. */
export class FormPanel implements Panel {
  readonly title: string

  readonly #form: Form
  readonly #done: DoneCallback<FormAnswers>
  readonly #body: Scroller
  readonly #inputs: FieldInput[]
  readonly #values: FieldValue[] = []

  constructor(form: Form, done: DoneCallback<FormAnswers>) {
    this.title = form.title
    this.#form = form
    this.#done = done
    this.#inputs = form.fields.map(createFieldInput)
    this.#body = new Scroller((renderContext) =>
      indentLines(drawMarkdown(form.body ?? '', reduceWidth(renderContext, MARGIN.length * 2))),
    )
  }

  get hints(): string[] {
    const back = this.#values.length > 0 ? ['Shift+Tab to go back'] : []
    return [...back, ...(this.#inputs[this.#values.length]?.hints ?? ['Enter to confirm']), 'Esc to cancel']
  }

  handleKey(input: string): void {
    const values = this.#values
    const current = this.#inputs[values.length]
    const isHandled = dispatchKey(input, {
      escape: () => this.#done(),
      'ctrl+c': () => this.#done(),
      'shift+tab': () => void values.pop(),
      enter: () => !current && this.#done({}),
    })
    const value = isHandled || this.#body.handleKey(input) ? undefined : current?.handleKey(input)
    if (value === undefined || values.push(value) < this.#inputs.length) return
    this.#done(Object.fromEntries(this.#form.fields.map(({ name }, index) => [name, values[index] ?? ''])))
  }

  draw(renderContext: RenderContext, height: number): string[] {
    const { width, style } = renderContext
    const { fields, body } = this.#form
    const step = this.#values.length
    const previousAnswers = this.#values.map((value, index) => {
      const { label = '', kind } = fields[index] ?? {}
      const text = kind === 'secret' ? '••••' : [value].flat().join(', ')
      return fitToWidth(style('dim', MARGIN + escapeToSingleLine(`${label.replace(/[^?]$/, '$&:')} ${text}`)), width)
    })
    const count = fields.length > 1 ? style('dim', ` (${step + 1} of ${fields.length})`) : ''
    const label = wrapText(style('bold', escapeForDisplay(fields[step]?.label ?? '')) + count, width, MARGIN)
    const above = [...previousAnswers.slice(-MAX_ANSWER_ROWS), ...label]
    const availableRows = Math.max(2, Math.floor((height - above.length) / (body ? 2 : 1)))
    const field = [...above, ...(this.#inputs[step]?.draw(renderContext, availableRows) ?? [])]
    return body ? [...this.#body.draw(renderContext, height - field.length - 1), '', ...field] : field
  }
}
