import { formatCount } from '@reins/base'
import { type Command, defineTool, type Tool } from '@reins/core'
import { DEFAULT_BUDGET_USD, type EvalRequest, parseRequest } from './request.ts'

const PAID_ACTIONS = ['run', 'compare']
const names = { type: 'array', items: { type: 'string' } } as const

export const createEvalTool = (): Tool =>
  defineTool({
    name: 'eval_control',
    description:
      'Scores the set-up on tasks with machine checks, each run by a fresh agent in a sandbox. snapshot freezes the ' +
      'set-up. run scores a snapshot. compare with baseline is a diff (did anything regress?); with ablate it runs ' +
      'with and without that ref. show gives a result, a snapshot, or the list. Runs cost tokens.',
    deferred: true,
    parameters: {
      action: { type: 'string', enum: ['snapshot', 'run', 'compare', 'show', 'tasks'], required: true },
      id: { type: 'string', description: 'The snapshot to use (default: the set-up now), or what to show' },
      baseline: { type: 'string', description: 'A snapshot' },
      ablate: { type: 'string', description: 'skill:NAME, plugin:NAME or forged:NAME' },
      tasks: names,
      repeats: { type: 'integer' },
      budget: { type: 'number', description: 'Dollars for one run of one task' },
      model: { type: 'string' },
    },
    isEnabled: ({ parent }) => !parent,
    access: ({ action }) => ({ kind: PAID_ACTIONS.includes(action) ? 'other' : 'none', name: action }),
    summary({ action, id, baseline, ablate, tasks = [], repeats, budget = DEFAULT_BUDGET_USD, model }) {
      const subject = [action, ablate ?? baseline, id, model].filter(Boolean).join(' ')
      if (!PAID_ACTIONS.includes(action)) return subject
      const times = repeats === undefined ? '' : `, ${formatCount(repeats, 'repeat')}`
      return `${subject} on ${tasks.join(', ') || 'every task'}${times}, at most $${budget} a trial`
    },
    async run({ id: callId, input, conversation, signal }) {
      const { action, id, baseline, ablate, tasks = [], repeats, budget, model } = input
      const compared = [...(baseline ? ['diff', baseline] : []), ...(ablate ? ['ablate', ablate] : [])]
      const operands = [...compared, ...(id ? [id] : [])]
      const request: EvalRequest = { action, operands, tasks, repeats, budgetUsd: budget, model, forged: [] }
      const progress = (line: string): void => conversation.emit({ type: 'tool-output', callId, text: `${line}\n` })
      const { handleEvalRequest } = await import('./actions.ts')
      const { ctx, project } = conversation
      const { text } = await handleEvalRequest({ ctx, project, conversation }, request, { signal, progress })
      // The verdict comes first, and a front end would show only the last lines.
      const [verdict = ''] = text.split('\n')
      return { content: text, display: PAID_ACTIONS.includes(action) ? { kind: 'summary', text: verdict } : undefined }
    },
  })

export const evalCommand: Command = {
  name: 'eval',
  description: 'Score the set-up on tasks, and compare two set-ups',
  hint: '[tasks | verify | snapshot | run | compare | show]',
  async run(args, conversation, signal) {
    const request = parseRequest(args.split(/\s+/).filter(Boolean))
    const progress = (line: string): void => conversation.notify('info', line)
    const { handleEvalRequest } = await import('./actions.ts')
    const { ctx, project } = conversation
    return {
      kind: 'text',
      text: (await handleEvalRequest({ ctx, project, conversation }, request, { signal, progress })).text,
    }
  },
}
