import { isToolDenied, needingPerson } from '@reins/permissions'
import { type Conversation, defineTool, type Prompt, type Tool } from '@reins/runtime'
import { areWorkflowsEnabled, listSavedWorkflows } from './saved.ts'

const DESCRIPTION = `Runs a JavaScript script that fans work out to subagents, in the background. Use it only when the user asks for a workflow. The script begins with \`export const meta = { name, description }\`, may use await, and returns JSON. It has no files, shell or imports, only:
- agent(prompt, { label, phase, schema, model, effort, agentType, isolation }): a subagent's answer, or with a JSON Schema a value that fits it; null if it fails
- parallel(functions): their results, in order
- pipeline(items, ...stages): takes each item through the stages, each called with (previous, item, index)
- phase(title) and log(text), which the user sees; and args`

export interface WorkflowInput {
  script?: string
  name?: string
  scriptPath?: string
  args?: unknown
  resumeFromRunId?: string
}

/**
 * dsh's runtime is not a sandbox: a malicious script can do anything that Reins can. So running one needs approval,
 * like a shell command, and "always allow" is not offered, since the next script may be different.
 */
export const createWorkflowTool = (): Tool =>
  needingPerson(
    defineTool({
      name: 'Workflow',
      description: DESCRIPTION,
      deferred: true,
      parameters: {
        script: { type: 'string' },
        name: { type: 'string', description: 'Of a saved workflow, in place of script' },
        scriptPath: { type: 'string', description: 'A file, in place of script' },
        args: { type: 'json' },
        resumeFromRunId: { type: 'string', description: 'Reuses the results of that run, up to the first change' },
        title: { type: 'string' },
        description: { type: 'string' },
      },
      isEnabled: ({ parent, project }) => !parent && areWorkflowsEnabled(project),
      // A rule such as `Workflow(audit)` matches the saved file, never an inline script with that name.
      access: (input) => ({ kind: 'other', name: getSavedWorkflowName(input) }),
      summary: (input) => input.scriptPath ?? getSavedWorkflowName(input) ?? 'a script',
      preview: async (call) => (await import('./launch.ts')).previewScript(call),
      run: async (call) => (await import('./launch.ts')).launchForModel(call),
    }),
    {
      concern({ input, conversation }) {
        const reason = getUserApprovalReason(conversation, getSavedWorkflowName(input))
        return reason ? { standing: 'guarded', reason } : { standing: 'free', reason: 'A rule may allow a workflow.' }
      },
    },
  )

function getSavedWorkflowName({ script, scriptPath, name }: Record<string, unknown>): string | undefined {
  return script === undefined && scriptPath === undefined && typeof name === 'string' ? name : undefined
}

function getUserApprovalReason(conversation: Conversation, name: string | undefined): string | undefined {
  if (conversation.project.settings.get('sandbox.enabled')) return 'A workflow script runs outside the sandbox.'
  if (isToolDenied(conversation, 'Bash')) return 'A workflow script could do what Bash is denied.'
  const isUntrusted =
    name !== undefined && listSavedWorkflows(conversation).find((saved) => saved.name === name)?.isUntrusted
  return isUntrusted ? 'This script belongs to a project that is not trusted.' : undefined
}

/** The keyword applies only if the user typed it interactively, since a script's prompt may quote any text. */
export function handleWorkflowKeyword(conversation: Conversation, { typed }: Prompt): void {
  const { parent, host, client, project } = conversation
  if (parent || !host || client || !/\bultracode\b/i.test(typed)) return
  if (!areWorkflowsEnabled(project) || !project.settings.get('workflowKeywordTriggerEnabled')) return
  conversation.tools.load(['Workflow'])
  conversation.remind('With "ultracode", the user asks for this task to be run as a workflow.')
}
