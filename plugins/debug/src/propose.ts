import type { Context } from '@deepseek-ai/cordis'
import { shellQuote, statIfPresent, UserError } from '@reins/base'
import {
  applyProposal,
  childEnvironment,
  type Conversation,
  prepareProposal,
  type ProposalKind,
  type ToolCall,
} from '@reins/core'
import { findAdapter, selectAdapterName } from './adapters.ts'
import { type Input, requireParameter } from './parameters.ts'
import { DebugSession, type SessionConfig } from './session.ts'
import { closeSession, getDebugState } from './state.ts'
import { getAttachTarget } from './target.ts'
import { resolveBreakpoints, resolveWorkspacePath } from './workspace.ts'

const CODE_EXECUTION_WARNING =
  'Evaluation runs code. Until the session ends, the model can run any expression inside the program, with your permissions and no further approval.'

interface SessionDraft {
  title: string
  facts: [string, string][]
  plan: Omit<SessionConfig, 'breakpoints'>
  /** The debuggee, which must not change between approval and start. */
  program?: string
  pid?: number
}

const debugSessionProposal: ProposalKind<Omit<SessionDraft, 'title' | 'facts'> & { plan: SessionConfig }> = {
  name: 'debug',
  inputs({ program, pid }, conversation) {
    if (pid !== undefined) return getAttachTarget(conversation, pid)
    const stats = program === undefined ? undefined : statIfPresent(resolveWorkspacePath(conversation, program))
    return [stats?.ino, stats?.size, stats?.ctimeMs]
  },
  async commit({ plan }, conversation, signal) {
    await closeSession(conversation)
    const session = (getDebugState(conversation).session = new DebugSession(plan, childEnvironment(conversation)))
    try {
      await session.start(signal)
    } catch (error) {
      await closeSession(conversation)
      throw error
    }
  },
  verify: ({ plan }) => `The ${plan.request} through ${plan.adapter} succeeded.`,
}

/** Requests the user's approval, then starts the session. */
export async function proposeSession(ctx: Context, call: ToolCall<Input>): Promise<void> {
  const { input, conversation } = call
  const { settings } = conversation.project
  const isSandboxed = settings.get('sandbox.enabled')
  if (isSandboxed && !settings.get('sandbox.allowUnsandboxedCommands')) {
    throw new UserError('denied', 'A debugger runs outside the sandbox, which allowUnsandboxedCommands forbids.')
  }
  const breakpoints = resolveBreakpoints(conversation, input.breakpoints)
  const { title, facts, plan, ...debuggee } = await (input.action === 'launch' ? prepareLaunch : prepareAttach)(
    conversation,
    input,
  )
  const { endpoint } = plan
  const { id } = await prepareProposal(ctx, conversation, debugSessionProposal, {
    title,
    facts: [
      ...facts,
      ['Adapter', 'port' in endpoint ? `the one at 127.0.0.1:${endpoint.port}` : formatCommand(endpoint.command)],
      ...breakpoints.map(({ file, line, condition }): [string, string] => [
        'Breakpoint',
        `${file}:${line}${condition ? ` if ${condition}` : ''}`,
      ]),
    ],
    contents: [
      { heading: `The ${plan.request} request`, text: JSON.stringify(plan.arguments, null, 2), language: 'json' },
    ],
    warnings: [
      CODE_EXECUTION_WARNING,
      ...(isSandboxed ? ['It runs outside the sandbox.'] : []),
      ...('port' in endpoint ? ['Reins cannot tell which program listens on this port.'] : []),
      ...(getDebugState(conversation).session ? ['The current debug session will be terminated.'] : []),
    ],
    data: { ...debuggee, plan: { ...plan, breakpoints } },
  })
  await applyProposal(call, id)
}

const formatCommand = (words: string[]): string =>
  words.map((word) => (/^[\w./=:-]+$/.test(word) ? word : shellQuote(word))).join(' ')

async function prepareLaunch(conversation: Conversation, input: Input): Promise<SessionDraft> {
  const { project } = conversation
  const { args = [] } = input
  const program = resolveWorkspacePath(conversation, requireParameter(input, 'program'))
  const cwd = resolveWorkspacePath(conversation, input.cwd ?? '.', 'directory')
  const {
    name,
    command,
    launch: extra,
  } = await findAdapter(project, input.adapter ?? selectAdapterName(project, program))
  return {
    title: `Debug ${input.program} with ${name}`,
    facts: [
      ['Runs', formatCommand([program, ...args])],
      ['Directory', cwd],
    ],
    plan: { adapter: name, endpoint: { command }, request: 'launch', arguments: { ...extra, program, args, cwd } },
    program,
  }
}

async function prepareAttach(conversation: Conversation, { pid, port, adapter }: Input): Promise<SessionDraft> {
  if (port !== undefined && pid === undefined && port > 0 && port < 2 ** 16) {
    const plan = { adapter: adapter ?? 'debugpy', endpoint: { port }, arguments: { subProcess: false } }
    return { title: `Attach to the debugger on port ${port}`, facts: [], plan: { ...plan, request: 'attach' } }
  }
  if (pid === undefined || port !== undefined) throw new UserError('bad-input', 'attach needs either a pid or a port.')
  const target = await getAttachTarget(conversation, pid)
  const defaultAdapter = /^\S*python[\d.]*(?: |$)/.test(target.command) ? 'debugpy' : 'lldb-dap'
  const { name, command, attach: extra } = await findAdapter(conversation.project, adapter ?? defaultAdapter)
  return {
    title: `Attach ${name} to process ${pid}`,
    facts: [
      ['Process', target.command],
      ['Started', target.started],
      ['Directory', target.cwd],
    ],
    // Adapters differ in the parameter name.
    plan: { adapter: name, endpoint: { command }, request: 'attach', arguments: { ...extra, pid, processId: pid } },
    pid,
  }
}
