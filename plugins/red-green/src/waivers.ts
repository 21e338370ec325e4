import { splitSubcommand, truncateToLine, UserError } from '@reins/base'
import { type Command, type CommandResult, type Conversation, defineTool, type Tool } from '@reins/core'
import { exemptConversations, sendFixReminder } from './lifecycle.ts'
import { beginFix, getFix, setFix } from './fix.ts'
import { listFragileFiles } from './fragile.ts'

const HINT = '[status | fix [TASK] | waive [TASK]]'

function formatStatus(conversation: Conversation): CommandResult {
  const fix = getFix(conversation)
  const description = fix?.test
    ? `\`${fix.test.command}\` failed, and ${fix.passed ? 'then passed' : 'has yet to pass'}.`
    : 'Source edits require a failing test.'
  const fragile = [...listFragileFiles(conversation)].map(([file, signal]) => `Fragile: ${file} (${signal.toFixed(1)})`)
  return { kind: 'text', text: [fix ? description : 'No bug fix is open.', ...fragile].join('\n') }
}

async function runRedGreenCommand(args: string, conversation: Conversation): Promise<CommandResult> {
  const [action, task] = splitSubcommand(args)
  const createResult = (text: string): CommandResult => (task ? { kind: 'prompt', text: task } : { kind: 'text', text })
  if (action === '' || action === 'status') return formatStatus(conversation)
  if (action === 'fix') {
    await beginFix(conversation)
    sendFixReminder(conversation)
    return createResult('Source edits now require a failing test.')
  }
  if (action !== 'waive') throw new UserError('bad-usage', `Use /red-green ${HINT}`)
  if (getFix(conversation)) conversation.remind('The user has waived the test for this fix. Source may be edited.')
  setFix(conversation, undefined)
  exemptConversations.add(conversation)
  return createResult('Waived: neither the open fix nor your next prompt needs a test.')
}

export const redGreenCommand: Command = {
  name: 'red-green',
  description: 'Show, start or waive the test of a bug fix',
  hint: HINT,
  run: runRedGreenCommand,
}

/** Uses a form instead of a permission request, which a rule, a mode or a hook could approve instead of the user. */
export const createWaiveTool = (): Tool =>
  defineTool({
    name: 'waive_test',
    description: 'Asks the user to let a bug fix go without a failing test.',
    deferred: true,
    parameters: { reason: { type: 'string', required: true } },
    access: () => ({ kind: 'none' }),
    summary: ({ reason }) => truncateToLine(reason, 80),
    async run({ input, conversation, signal }) {
      const { host } = conversation
      if (!getFix(conversation)) return { content: 'No bug fix is open.' }
      if (!host?.ask) throw new UserError('nobody', 'Only the user can waive the test, and nobody can be asked.')
      const options = [{ value: 'Keep the test' }, { value: 'Waive it' }]
      const field = { name: 'answer', label: 'Fix this bug without a failing test?', kind: 'choice' as const, options }
      const body = `The model says: ${truncateToLine(input.reason, 1000)}`
      const answers = await host.ask({ title: 'red-green', body, fields: [field] }, signal)
      if (answers?.['answer'] !== 'Waive it') throw new UserError('not-waived', 'The user wants the test.')
      setFix(conversation, undefined)
      return { content: 'The user has waived the test. Say in your answer that the fix is unproved.' }
    },
  })
