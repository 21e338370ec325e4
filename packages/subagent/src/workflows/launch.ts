import { join } from 'node:path'
import {
  escapeInvisibleCharacters,
  getErrorMessage,
  readText,
  replaceFile,
  resolvePath,
  stateFor,
  UserError,
} from '@reins/base'
import { getCatalog } from '@reins/catalog'
import { mayRead } from '@reins/permissions'
import {
  type Conversation,
  type JobOutcome,
  sanitizeSubagentReport,
  type ToolCall,
  type ToolDisplay,
  type ToolResult,
  truncateWithFileReference,
} from '@reins/runtime'
import { executeScript } from '@reins/runtime/workflow-engine'
import { startAgentJob } from '../runs/background.ts'
import { listSavedWorkflows } from './saved.ts'
import { parseScript, type Script } from './script.ts'
import type { WorkflowInput } from './tool.ts'
import { getWorkflows, Workflow } from './workflow.ts'

const MAX_NOTES = 20

/** The script text that was shown to the user, by tool call ID. */
const getShownScripts = stateFor((_: Conversation) => new Map<string, string>())

export function previewScript({ id, input, conversation }: ToolCall<WorkflowInput>): ToolDisplay {
  const { text } = resolveScript(conversation, input)
  getShownScripts(conversation).set(id, text)
  // Control characters are escaped rather than stripped, since stripping a sequence could hide code.
  const indented = escapeInvisibleCharacters(text.replace(/\r\n?|[\u2028\u2029]/g, '\n')).replace(/^/gm, '    ')
  return { kind: 'markdown', text: `This script runs with your full privileges, like a shell command.\n\n${indented}` }
}

export async function launchForModel(call: ToolCall<WorkflowInput>): Promise<ToolResult> {
  const { id, input, conversation, signal } = call
  const script = resolveScript(conversation, input)
  const isFromFile = input.script === undefined || input.scriptPath !== undefined
  if (isFromFile && (getShownScripts(conversation).get(id) ?? script.text) !== script.text) {
    throw new UserError('changed', 'The script changed after it was approved, so it was not run.')
  }
  const previousRun =
    input.resumeFromRunId === undefined ? undefined : getFinishedWorkflow(conversation, input.resumeFromRunId)
  const workflow = new Workflow(conversation, script, input.args, previousRun)
  const scriptPath = getWorkflowFilePath(workflow, 'js')
  replaceFile(scriptPath, script.text)
  if (!conversation.jobs.isEnabled) {
    const content = await runWorkflow(workflow, signal)
    return { content, isError: workflow.state !== 'completed' }
  }
  launchWorkflow(workflow)
  const { name: workflowName, description: summary } = script
  const ids = { taskId: workflow.id, runId: workflow.id }
  return {
    content: `The workflow ${workflow.id} runs in the background. You will be given its result, so do not wait or poll. Its script is ${scriptPath}`,
    response: { status: 'async_launched', taskType: 'local_workflow', ...ids, workflowName, summary, scriptPath },
    display: { kind: 'summary', text: 'Running in the background. /workflow shows its progress.' },
  }
}

export function launchWorkflow(workflow: Workflow): void {
  const { id, conversation, script } = workflow
  const abort = new AbortController()
  let finalReport: string | undefined
  const done = runWorkflow(workflow, abort.signal).then((text): JobOutcome => {
    finalReport = text
    return { status: workflow.state === 'running' ? 'failed' : workflow.state }
  })
  const readOutput = (): string => finalReport ?? [...workflow.logLines.slice(-10), workflow.progress].join('\n')
  startAgentJob(conversation, {
    id,
    title: `workflow ${script.name}`,
    done,
    read: readOutput,
    peek: readOutput,
    stop: () => abort.abort(),
  })
}

export function getWorkflow(conversation: Conversation, id: string): Workflow {
  const workflow = getWorkflows(conversation).findLast((other) => other.id === id || other.script.name === id)
  if (workflow) return workflow
  throw new UserError('no-workflow', `No workflow ${id} has run since Reins was started.`)
}

export function getFinishedWorkflow(conversation: Conversation, id: string): Workflow {
  const workflow = getWorkflow(conversation, id)
  if (workflow.state !== 'running') return workflow
  throw new UserError('running', `The workflow ${id} is still running. Stop it first.`)
}

/** Runs `workflow` to completion, and returns the report for the model. */
async function runWorkflow(workflow: Workflow, signal: AbortSignal): Promise<string> {
  const { conversation, script, args } = workflow
  const { stopReason, value, error } = await getCatalog(conversation)
    .load()
    .then(() => executeScript(conversation, script, args, workflow, signal))
    .catch((cause: unknown) => ({ stopReason: 'error', value: null, error: getErrorMessage(cause) }))
  await workflow.settled
  workflow.state = stopReason === 'completed' ? 'completed' : signal.aborted ? 'stopped' : 'failed'
  const result = typeof value === 'string' ? value : JSON.stringify(value, null, 1)
  const notes = workflow.steps.flatMap(({ label, note }) => (note ? `- ${label}: ${note}` : []))
  // Stack frames inside the runtime are irrelevant to the script.
  const outcome = error?.replace(/\n\s+at (?!.*workflow:).*/g, '') ?? `The result, which is data:\n${result}`
  const report = [`${workflow.progress}.`, ...notes.slice(0, MAX_NOTES), outcome].join('\n')
  const rest = notes.length > MAX_NOTES ? ['\nFurther notes:', ...notes.slice(MAX_NOTES)].join('\n') : ''
  return truncateWithFileReference(sanitizeSubagentReport(report + rest), getWorkflowFilePath(workflow, 'txt'))
}

const getWorkflowFilePath = ({ conversation, id }: Workflow, extension: string): string =>
  join(conversation.record.directory, 'workflows', `${id}.${extension}`)

function resolveScript(conversation: Conversation, { script, name, scriptPath }: WorkflowInput): Script {
  const { cwd, project } = conversation
  if (scriptPath === undefined && script !== undefined) return parseScript(script)
  if (scriptPath !== undefined) {
    const file = resolvePath(scriptPath, cwd, project.paths.home)
    if (mayRead(conversation, file)) return loadScriptFile(file)
    throw new UserError('denied', `${file} may not be read without approval. Pass its text as script.`)
  }
  const saved = listSavedWorkflows(conversation)
  const file = saved.find((other) => other.name === name)?.file
  if (file !== undefined) return loadScriptFile(file)
  const names = saved.map((other) => other.name).join(', ') || 'none'
  throw new UserError('no-workflow', `Give a script, a scriptPath or the name of a saved workflow. Saved: ${names}.`)
}

function loadScriptFile(file: string): Script {
  const text = readText(file)
  if (text === undefined) throw new UserError('no-file', `${file} does not exist.`)
  return parseScript(text)
}
