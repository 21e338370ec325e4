import { relative } from 'node:path'
import { resolveRealPath, truncateToLine, UserError } from '@reins/base'
import {
  canDelegate,
  type Conversation,
  convertReportToToolResult,
  defineTool,
  extractText,
  runSubagent,
  type SubagentRunOptions,
  type Tool,
  type ToolCall,
  type ToolResult,
} from '@reins/core'

export const BULK_READ = 'bulk_read'

const MAX_PATHS = 100

const READER_AGENT = {
  name: 'shunt-reader',
  description: 'Answers a question about files.',
  prompt: `You read files so that another agent need not. Read those that you are given, several in one reply, going on past a partial view, and answer the question from their content. Be brief. Cite path:line for each claim, quote only the lines that matter, and name whatever you could not read or find.`,
  tools: ['Read', 'Grep', 'Glob'],
  maxTurns: 30,
}

const WRITER_AGENT = {
  name: 'shunt-writer',
  description: 'Writes repetitive code after a pattern.',
  prompt: `You write repetitive code for another agent. Read the references, then write each target in full, in their style, as the specification says. You can change no other file. Leave no placeholder. Report in a few lines what you were unsure of, and do not repeat the code.`,
  tools: ['Read', 'Grep', 'Glob', 'Write', 'Edit'],
  maxTurns: 50,
}

const PATHS = { type: 'array', items: { type: 'string' } } as const

const isEnabled = (conversation: Conversation): boolean => !conversation.parent && canDelegate(conversation)

const formatPathList = (title: string, paths: string[]): string =>
  [`${title}:`, ...paths.map((path) => `- ${path}`)].join('\n')

function resolvePaths(conversation: Conversation, paths: string[], parameter: string): string[] {
  if (paths.length === 0 || paths.length > MAX_PATHS) {
    throw new UserError('bad-input', `${parameter} must name from 1 to ${MAX_PATHS} files.`)
  }
  return paths.map((path) => conversation.resolvePath(path))
}

async function runWorker(
  { id, conversation, signal }: ToolCall<unknown>,
  task: SubagentRunOptions,
): Promise<ToolResult> {
  const model = conversation.project.settings.get('shunt.model')
  return convertReportToToolResult(
    conversation,
    await runSubagent(conversation, { ...task, model, callId: id }, signal),
  )
}

/** Restricts a worker's writes to `targets`, and adds the paths that it changed to `written`. */
function restrictWrites(worker: Conversation, targets: string[], written: Set<string>): void {
  const getWrittenPath = ({ tool, input, conversation }: ToolCall): string | undefined => {
    const access = conversation === worker ? tool.access(input, worker) : undefined
    return access?.kind === 'write' ? resolveRealPath(access.path) : undefined
  }
  worker.agent.ctx.on('reins/veto', (call) => {
    const path = getWrittenPath(call)
    return path === undefined || targets.includes(path) ? undefined : `${path} is not among your targets.`
  })
  worker.agent.ctx.on('reins/tool-result', (call, { isError }) => {
    const path = getWrittenPath(call)
    if (path !== undefined && !isError) written.add(path)
  })
}

export const createBulkReadTool = (): Tool =>
  defineTool({
    name: BULK_READ,
    description: 'A cheap worker reads large or many files and answers one question about them, with line numbers.',
    parameters: { paths: { ...PATHS, required: true }, question: { type: 'string', required: true } },
    isEnabled,
    isParallel: () => true,
    // The worker's reads are authorized individually.
    access: () => ({ kind: 'none' }),
    summary: ({ question }) => truncateToLine(question, 80),
    run(call) {
      const { paths, question } = call.input
      const prompt = `${question}\n\n${formatPathList('Files', resolvePaths(call.conversation, paths, 'paths'))}`
      return runWorker(call, { description: truncateToLine(question, 40), prompt, agent: READER_AGENT })
    },
  })

export const createCodeWriteTool = (): Tool =>
  defineTool({
    name: 'code_write',
    description:
      'A cheap worker writes repetitive code into the targets, after the references. Check it by running it.',
    parameters: {
      spec: { type: 'string', required: true, description: 'All that the worker needs to know' },
      targets: { ...PATHS, required: true },
      references: PATHS,
    },
    isEnabled,
    access: () => ({ kind: 'none' }),
    summary: ({ targets }) => truncateToLine(targets.join(', '), 80),
    async run(call) {
      const { conversation, input } = call
      const { spec, references = [] } = input
      const targets = resolvePaths(conversation, input.targets, 'targets').map(resolveRealPath)
      const examples =
        references.length > 0
          ? [formatPathList('References', resolvePaths(conversation, references, 'references'))]
          : []
      const written = new Set<string>()
      const { content, isError } = await runWorker(call, {
        description: truncateToLine(spec, 40),
        prompt: [spec, formatPathList('Targets', targets), ...examples].join('\n\n'),
        agent: WRITER_AGENT,
        prepare: (worker) => restrictWrites(worker, targets, written),
      })
      const facts = targets.map(
        (path) => `${written.has(path) ? 'Written' : 'Not written'}: ${relative(conversation.cwd, path)}`,
      )
      return {
        content: [...facts, '', extractText(content)].join('\n'),
        isError: isError || written.size === 0,
      }
    },
  })
