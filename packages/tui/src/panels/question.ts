import { dispatchKey } from '../screen/keys.ts'
import type { RenderContext } from '../screen/render-context.ts'
import { type Option, OptionList } from '../widgets/option-list.ts'
import { type LayoutFunction, Scroller } from './scroller.ts'

/** A scrollable body above a few numbered answers that stay visible. */
export class Question<Answer extends Option> {
  readonly body: Scroller

  readonly #answers: OptionList<Answer>

  constructor(layOut: LayoutFunction, answers: Answer[]) {
    this.body = new Scroller(layOut)
    this.#answers = new OptionList(answers)
  }

  /** Returns the answer if this key selects one. */
  handleKey(input: string): Answer | undefined {
    if (this.body.handleKey(input) || this.#answers.handleKey(input)) return undefined
    return dispatchKey(input, { enter: () => true }) ? this.#answers.selected : this.#answers.selectByDigit(input)
  }

  /** `below` replaces the answers, for example with a text box that one of them opened. */
  draw(
    renderContext: RenderContext,
    height: number,
    below: string[] = this.#answers.drawWrapped(renderContext, Math.ceil(height * 0.6)),
  ): string[] {
    return [...this.body.draw(renderContext, height - below.length - 1), '', ...below]
  }
}
