import { UserError } from '@reins/base'
import { defineTool, type Tool } from '@reins/core'
import { createScriptAccess } from '../launch.ts'
import { withBashPolicy } from '../bash-policy.ts'
import { resolveTimeout } from '../limits.ts'
import { getProcesses } from '../processes.ts'
import { toShellCommand } from './languages.ts'

const DEFAULT_TIMEOUT_MS = 120_000

export const createKernelTool = (): Tool =>
  withBashPolicy(
    defineTool({
      name: 'kernel',
      description:
        'Runs JavaScript or Python in a process whose variables last between calls. Only what it prints comes back, ' +
        'so use it to loop over tools and filter their results. `await tools.Grep({pattern})`, or in Python ' +
        '`tools.Grep(pattern=...)`, gives {text, data} or throws ToolError. action "api" prints the types of `tools`.',
      parameters: {
        language: { type: 'string', enum: ['javascript', 'python'], required: true },
        code: { type: 'string' },
        action: { type: 'string', enum: ['run', 'restart', 'api'], description: 'Default: run' },
        tools: { type: 'array', items: { type: 'string' }, description: 'For api: these only, with descriptions' },
        timeout: { type: 'number', description: 'In ms' },
      },
      access(input, conversation) {
        const { language, code, action = 'run' } = input
        if (action !== 'run' || code === undefined) return { kind: 'none' }
        return createScriptAccess({ input, conversation }, toShellCommand(language, code), toShellCommand(language))
      },
      summary: ({ language, code, action = 'run' }) => code ?? `${action} ${language}`,
      async run(call) {
        const { conversation } = call
        const { language, code, action = 'run', tools, timeout } = call.input
        if ((action === 'run') !== (code !== undefined)) {
          throw new UserError('bad-input', 'Give either code, or the action restart or api.')
        }
        if (code !== undefined) {
          const { runCell } = await import('./cell.ts')
          return runCell(call, { language, code, timeoutMs: resolveTimeout(timeout, DEFAULT_TIMEOUT_MS) })
        }
        if (action === 'api') return { content: (await import('./api.ts')).declareApi(conversation, language, tools) }
        const { kernels } = getProcesses(conversation)
        await kernels.get(language)?.stop()
        kernels.delete(language)
        return { content: `The ${language} kernel restarts with the next code.` }
      },
    }),
  )
