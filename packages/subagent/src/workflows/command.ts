import { join } from 'node:path'
import { stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import type { CommandResult, Conversation } from '@reins/runtime'
import { createDefinition } from '../support/definition-file.ts'
import { getFinishedWorkflow, getWorkflow, launchWorkflow } from './launch.ts'
import { getWorkflows, Workflow } from './workflow.ts'

const toTextResult = (text: string): CommandResult => ({ kind: 'text', text })

const ACTIONS = new Map<string, (workflow: Workflow) => Promise<CommandResult> | CommandResult>([
  ['show', showWorkflow],
  ['stop', stopWorkflow],
  ['resume', resumeWorkflow],
  ['save', saveWorkflow],
])

export function runWorkflowCommand(args: string, conversation: Conversation): Promise<CommandResult> | CommandResult {
  const [verb, id] = args.trim().split(/\s+/)
  if (!verb) return listWorkflowRuns(conversation)
  const action = ACTIONS.get(verb)
  const runId = id ?? getWorkflows(conversation).at(-1)?.id
  if (action && runId) return action(getWorkflow(conversation, runId))
  throw new UserError('bad-input', 'Use /workflow, or /workflow with show, stop, resume or save and the id of a run.')
}

function listWorkflowRuns(conversation: Conversation): CommandResult {
  const items = getWorkflows(conversation)
    .toReversed()
    .map((workflow) => ({
      label: `${workflow.script.name} (${workflow.id})`,
      detail: `${workflow.state}, ${workflow.progress}`,
      preview: () => stripControlCharacters(formatPhases(workflow)).replace(/^/gm, '    '),
      choose: () => createActionPicker(workflow),
    }))
  return { kind: 'picker', title: 'Workflows', items, empty: 'No workflow has run. Ask for one in your own words.' }
}

function formatPhases({ steps, script }: Workflow): string {
  const lines = [...Map.groupBy(steps, ({ phase }) => phase ?? 'Agents')].map(([phase, members]) => {
    const finished = members.filter(({ state }) => state !== 'running')
    return `${truncateToLine(phase, 60)}: ${finished.length} of ${members.length}`
  })
  return [truncateToLine(script.description, 200), ...lines].join('\n')
}

function createActionPicker(workflow: Workflow): CommandResult {
  const items = [
    { label: 'Show its agents', choose: () => showWorkflow(workflow) },
    workflow.state === 'running'
      ? { label: 'Stop it', choose: () => stopWorkflow(workflow) }
      : { label: 'Run it again, reusing what finished', choose: () => resumeWorkflow(workflow) },
    { label: 'Save it as a command', choose: () => saveWorkflow(workflow) },
  ]
  return { kind: 'picker', title: workflow.script.name, items }
}

function showWorkflow({ id, script, state, steps, logLines, progress }: Workflow): CommandResult {
  const rows = steps.map((step) =>
    [step.phase ?? '', step.label, step.state, String(step.getToolCallCount()), step.note ?? step.answer ?? ''].map(
      (cell) => truncateToLine(stripControlCharacters(cell), 80),
    ),
  )
  const title = `${script.name} (${id}): ${state}, ${progress}`
  const footer = stripControlCharacters(logLines.slice(-10).join('\n'))
  return { kind: 'table', title, columns: ['Phase', 'Agent', 'State', 'Calls', 'Result'], rows, footer }
}

async function stopWorkflow({ conversation, id, state }: Workflow): Promise<CommandResult> {
  if (state !== 'running') return toTextResult(`${id} has already finished.`)
  conversation.remind(`The user stopped the workflow ${id}.`)
  await conversation.jobs.get(id).stop()
  return toTextResult(`Stopped ${id}. /workflow resume reuses the finished steps.`)
}

/** Needs no approval: the user requests the same script text that was approved before. */
function resumeWorkflow({ conversation, id, script, args }: Workflow): CommandResult {
  const workflow = new Workflow(conversation, script, args, getFinishedWorkflow(conversation, id))
  launchWorkflow(workflow)
  return toTextResult(`Running again as ${workflow.id}.`)
}

function saveWorkflow({ conversation, script }: Workflow): CommandResult {
  const items = (['project', 'user'] as const).map((scope) => ({
    label: scope === 'project' ? 'For this project' : 'For all my projects',
    choose() {
      const file = createDefinition(conversation.project, scope, join('workflows', `${script.name}.js`), script.text)
      return toTextResult(`Saved ${file}. Run it with /${script.name}.`)
    },
  }))
  return { kind: 'picker', title: `Save ${script.name}`, items }
}
