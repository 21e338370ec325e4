import { type Environment, MAX_TIMER_MS, UserError } from '@reins/base'
import { readEnv } from '@reins/config'
import { defineTool, type Tool } from '@reins/runtime'
import { parsePatchCommand, runPatchCommand } from '../files/patch/shell-command.ts'
import { listPatchPaths } from '../files/patch/tool.ts'
import { renderResponse } from './result.ts'
import { runCommand } from './run.ts'
import { confineCommand } from './sandbox/index.ts'
import { resolvePlacement } from './sandbox/placement.ts'

function getTimeoutLimits(env: Environment): { defaultMs: number; maxMs: number } {
  const defaultMs = readEnv(env, 'BASH_DEFAULT_TIMEOUT_MS')
  const maxMs = Math.max(defaultMs, readEnv(env, 'BASH_MAX_TIMEOUT_MS'))
  return { defaultMs, maxMs: Math.min(maxMs, MAX_TIMER_MS) }
}

/** The calls that were authorized as confined. They stay confined even if the settings change before they run. */
const authorizedAsConfined = new WeakSet<object>()

export const bashTool: Tool = defineTool({
  name: 'Bash',
  description:
    'Runs a bash command with no input. `cd` persists between calls; variables do not. ' +
    'Use Read, Edit, Glob and Grep for files, and run_in_background for servers and long jobs.',
  parameters: {
    command: { type: 'string', required: true },
    description: { type: 'string', description: 'A few words for the user' },
    timeout: { type: 'number', description: 'In ms' },
    run_in_background: { type: 'boolean' },
    dangerouslyDisableSandbox: { type: 'boolean' },
  },
  access(input, conversation) {
    if (parsePatchCommand(input.command)) return { kind: 'shell', command: input.command, isEmulated: true }
    const { isSandboxed, sandbox } = resolvePlacement(conversation, input.command, input.dangerouslyDisableSandbox)
    if (isSandboxed) authorizedAsConfined.add(input)
    return { kind: 'shell', command: input.command, sandbox }
  },
  listEditedPaths({ command }, conversation) {
    const patchRequest = parsePatchCommand(command)
    return patchRequest ? listPatchPaths(conversation, patchRequest) : []
  },
  summary: ({ command }) => command,
  render: renderResponse,
  run(call) {
    const { id, input, conversation, signal } = call
    const patchRequest = parsePatchCommand(input.command)
    if (patchRequest) return runPatchCommand(call, patchRequest)
    const { command, timeout = 0, run_in_background: inBackground, dangerouslyDisableSandbox } = input
    if (inBackground && !conversation.jobs.isEnabled) {
      throw new UserError('no-background', 'Background tasks are disabled. Omit run_in_background.')
    }
    const { defaultMs, maxMs } = getTimeoutLimits(conversation.project.env)
    const timeoutMs = Math.min(timeout > 0 ? timeout : defaultMs, maxMs)
    const isConfined =
      authorizedAsConfined.has(input) || resolvePlacement(conversation, command, dangerouslyDisableSandbox).isSandboxed
    return runCommand({
      conversation,
      callId: id,
      command,
      input,
      signal,
      timeoutMs,
      inBackground,
      confine: isConfined ? confineCommand : undefined,
    })
  },
})
