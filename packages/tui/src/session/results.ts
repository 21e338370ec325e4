import { getErrorMessage } from '@reins/base'
import type { CommandResult, FormAnswers, PickerItem } from '@reins/runtime'
import { FormPanel } from '../panels/form.ts'
import { Picker } from '../panels/picker.ts'
import type { Ui } from './ui.ts'

type FinalResult = Exclude<CommandResult, { kind: 'picker' | 'form' }>

interface PromptOptions {
  /** The first panel may open long after its command was typed, while the user is typing something else. */
  isUnsolicited: boolean
  /** Wraps each wait for the command, so that the busy indicator is shown. */
  trackBusy<Value>(work: Promise<Value>): Promise<Value>
}

/** Shows a command's pickers and forms in turn, and returns the final result. */
export async function resolveCommandResult(
  result: CommandResult,
  ui: Ui,
  options: PromptOptions,
): Promise<FinalResult> {
  if (result.kind !== 'picker' && result.kind !== 'form') return result
  const { panels, screen } = ui
  const showPanel = options.isUnsolicited ? panels.enqueue.bind(panels) : panels.open.bind(panels)
  const runNextStep = async (step: () => CommandResult | Promise<CommandResult>): Promise<FinalResult> => {
    const { lastKeyAt } = screen
    const next = await options.trackBusy(Promise.try(step)).catch(toErrorResult)
    return resolveCommandResult(next, ui, { ...options, isUnsolicited: screen.lastKeyAt !== lastKeyAt })
  }
  if (result.kind === 'form') {
    const answers = await showPanel<FormAnswers>((done) => new FormPanel(result.form, done))
    return answers ? runNextStep(() => result.submit(answers)) : { kind: 'none' }
  }
  if (result.items.length === 0) return { kind: 'text', text: result.empty ?? 'No items.' }
  const item = await showPanel<PickerItem>((done) => new Picker(result, done, screen.redraw))
  return item ? runNextStep(() => item.choose()) : { kind: 'none' }
}

function toErrorResult(error: unknown): CommandResult {
  const wasInterrupted = error instanceof Error && error.name === 'AbortError'
  return wasInterrupted ? { kind: 'none' } : { kind: 'text', isError: true, text: getErrorMessage(error) }
}
