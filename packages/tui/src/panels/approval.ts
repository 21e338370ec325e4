import { getErrorMessage } from '@reins/base'
import { type Approval, type ApprovalRequest, createDenialWithFeedback, formatModeName } from '@reins/runtime'
import { editExternally } from '../editor/external.ts'
import { TextBox } from '../widgets/text-box.ts'
import { dispatchKey } from '../screen/keys.ts'
import { reduceWidth, type RenderContext } from '../screen/render-context.ts'
import type { Screen } from '../screen/screen.ts'
import { abbreviatePath, indentLines, joinSegments, MARGIN, wrapText } from '../text/layout.ts'
import { escapeForDisplay } from '../text/escape.ts'
import { drawDisplay } from '../transcript/display.ts'
import type { Option } from '../widgets/option-list.ts'
import type { DoneCallback, Panel } from './panels.ts'
import { Question } from './question.ts'

const PLAN_TOOL = 'ExitPlanMode'
const MAX_ALWAYS_LENGTH = 200

/** An answer without an `approval` prompts for a message first. */
interface Answer extends Option {
  approval?: Extract<Approval, { kind: 'allow' }>
}

/**
 * Shows a tool call or plan in full, and why it requires approval. Each digit always selects the same kind of answer.
 */
export class ApprovalPanel implements Panel {
  readonly #screen: Screen
  readonly #done: DoneCallback<Approval>
  #request: ApprovalRequest
  #question: Question<Answer>
  #message: TextBox | undefined
  #updatedInput: Record<string, unknown> | undefined

  constructor(request: ApprovalRequest, screen: Screen, done: DoneCallback<Approval>) {
    this.#request = request
    this.#screen = screen
    this.#done = done
    this.#question = createQuestion(request)
  }

  get title(): string {
    const { tool, conversation } = this.#request
    const requester = conversation.parent && `for the ${conversation.agentType ?? 'general'} subagent`
    return joinSegments([this.#isPlan ? 'Review the plan' : tool, requester])
  }

  get hints(): string[] {
    if (this.#message) return ['Enter to send', 'Esc to go back']
    return [...(this.#isPlan ? ['Ctrl+G to edit'] : []), '1-3 or Enter to select', 'Esc to deny and stop']
  }

  handleKey(input: string): void {
    if (this.#message) return this.#handleMessageKey(input, this.#message)
    const stop = (): void => this.#done({ kind: 'deny', interrupt: true })
    if (dispatchKey(input, { escape: stop, 'ctrl+c': stop, 'ctrl+g': () => this.#isPlan && void this.#editPlan() }))
      return
    const answer = this.#question.handleKey(input)
    if (answer?.approval) this.#done({ ...answer.approval, updatedInput: this.#updatedInput })
    else if (answer) this.#message = new TextBox()
  }

  draw(renderContext: RenderContext, height: number): string[] {
    const placeholder = this.#isPlan ? 'What should change?' : 'What should it do instead?'
    return this.#question.draw(
      renderContext,
      height,
      this.#message?.draw(renderContext, `${renderContext.style('accent', '›')} `, placeholder),
    )
  }

  get #isPlan(): boolean {
    return this.#request.tool === PLAN_TOOL
  }

  #handleMessageKey(input: string, box: TextBox): void {
    const goBack = (): void => void (this.#message = undefined)
    const send = (): void => this.#done(createDenialWithFeedback(box.text))
    if (!this.#question.body.handleKey(input) && !dispatchKey(input, { escape: goBack, 'ctrl+c': goBack, enter: send }))
      box.handleKey(input)
  }

  async #editPlan(): Promise<void> {
    const { input, conversation } = this.#request
    try {
      const plan = await editExternally(this.#screen, String(input['plan']))
      this.#updatedInput = { ...input, plan }
      this.#request = { ...this.#request, input: this.#updatedInput, preview: { kind: 'markdown', text: plan } }
      this.#question = createQuestion(this.#request)
      this.#screen.redraw()
    } catch (error) {
      conversation.notify('error', getErrorMessage(error))
    }
  }
}

function createQuestion(request: ApprovalRequest): Question<Answer> {
  const isPlan = request.tool === PLAN_TOOL
  const always = describeAlways(request)
  // Rules too long for the option's line are shown in the scrollable body.
  const rulesText = always && always.length > MAX_ALWAYS_LENGTH ? `Always allow adds ${always}` : undefined
  const [onceLabel, alwaysLabel, denyLabel] = isPlan
    ? ['Approve', 'Approve', 'Keep planning, with feedback']
    : ['Allow once', request.always && 'mode' in request.always ? 'Allow' : 'Always allow', 'Deny, with feedback']
  return new Question<Answer>(
    (renderContext) => [
      ...indentLines(drawRequest(request, reduceWidth(renderContext, MARGIN.length * 2))),
      ...(rulesText ? ['', ...wrapText(escapeForDisplay(rulesText), renderContext.width, MARGIN)] : []),
    ],
    [
      { key: '1', label: onceLabel, approval: { kind: 'allow' } },
      always
        ? {
            key: '2',
            label: alwaysLabel,
            detail: rulesText ? 'with the rules listed above' : always,
            approval: { kind: 'allow', always: true },
          }
        : { key: '2', label: 'Always allow (not available)', isDisabled: true },
      { key: '3', label: denyLabel },
    ],
  )
}

function describeAlways({ always, conversation: { project } }: ApprovalRequest): string | undefined {
  if (!always) return undefined
  if ('mode' in always) return `and switch to ${formatModeName(always.mode)}`
  return `${always.rules.join(', ')} in ${abbreviatePath(always.file, project.paths.home, project.root)}`
}

function drawRequest(
  { tool, input, summary, reason, preview }: ApprovalRequest,
  renderContext: RenderContext,
): string[] {
  const { width, style } = renderContext
  if (tool === PLAN_TOOL && preview) return drawDisplay(preview, renderContext)
  // Without a preview, only the input describes the effect, so all of it is shown.
  const rest = Object.entries(preview ? {} : input)
    .filter(([, value]) => value !== summary)
    .map(([key, value]) => `${key}: ${typeof value === 'string' ? value : JSON.stringify(value, null, 2)}`)
  return [
    ...wrapText(style('dim', escapeForDisplay(reason)), width),
    '',
    ...wrapText(style('bold', escapeForDisplay(summary)), width),
    ...(preview
      ? drawDisplay(preview, renderContext)
      : rest.flatMap((line) => wrapText(style('dim', escapeForDisplay(line)), width))),
  ]
}
