import type { Context } from '@deepseek-ai/cordis'
import { UserError } from '@reins/base'
import { applyProposal, type CommandResult, type Conversation, type Proposal, type ToolCall } from '@reins/core'
import { promoteRevision } from '../promotion/draft.ts'
import { formatTable } from '../table.ts'
import { describeEffects, type Effects } from '../forging/effects.ts'
import { COLUMNS, listRevisionRows, NONE_FORGED } from '../forging/listing.ts'
import { proposeForging, proposeLoading, proposeUnloading } from '../forging/proposals.ts'
import { findRevision, parseReference, readRevisionSource } from '../forging/store.ts'
import { getPluginHost } from '../forging/plugin-host.ts'

interface ForgeInput extends Partial<Effects> {
  action?: 'forge' | 'load' | 'unload' | 'list' | 'show' | 'promote'
  name?: string
  description?: string
  source?: string
}

export async function runForgeTool(ctx: Context, call: ToolCall<ForgeInput>): Promise<string> {
  const { conversation, input } = call
  const { action = 'forge', name, description, source, tools = [], commands = [], events = [] } = input
  if (action === 'list') {
    const rows = listRevisionRows(conversation)
    return rows.length > 0 ? formatTable([COLUMNS, ...rows]) : NONE_FORGED
  }
  if (!name) throw new UserError('bad-input', `${action} needs a name.`)
  if (action === 'show') return describeRevision(conversation, name)
  if (action === 'promote') return promoteRevision(conversation, name)
  if (action === 'load') return submitProposal(call, await proposeLoading(ctx, conversation, name))
  if (action === 'unload') return submitProposal(call, await proposeUnloading(ctx, conversation, name))
  if (!source || !description) throw new UserError('bad-input', 'forge needs a source and a description.')
  const declared = { tools, commands: commands.map((command) => command.replace(/^\//, '')), events }
  return submitProposal(call, await proposeForging(ctx, conversation, { name, description, source, declared }))
}

/**
 * Applies the proposal directly if the `proposals` plugin is disabled, since the model then has no tool to request
 * approval.
 */
async function submitProposal(call: ToolCall<ForgeInput>, proposal: Proposal): Promise<string> {
  const canApply = call.conversation.tools.has('proposal_control')
  return canApply ? call.conversation.ctx.proposals.formatResult(proposal) : applyProposal(call, proposal.id)
}

export async function runForgedCommand(
  ctx: Context,
  args: string,
  conversation: Conversation,
  signal: AbortSignal,
): Promise<CommandResult> {
  const createTextResult = (text: string): CommandResult => ({ kind: 'text', text })
  const [action, name] = args.split(/\s+/).filter(Boolean)
  if (action === undefined) {
    const rows = listRevisionRows(conversation)
    return rows.length > 0 ? { kind: 'table', columns: COLUMNS, rows } : createTextResult(NONE_FORGED)
  }
  if (name && action === 'show') return createTextResult(describeRevision(conversation, name))
  if (name && action === 'promote') return createTextResult(await promoteRevision(conversation, name))
  if (name && action === 'load') {
    const { id } = await proposeLoading(ctx, conversation, name)
    return createTextResult(await applyProposal({ conversation, signal }, id))
  }
  if (!name || action !== 'unload')
    throw new UserError('usage', 'Use /forged, or /forged show|load|unload|promote NAME.')
  await getPluginHost(conversation).unload(conversation, parseReference(name).name)
  return createTextResult(`Unloaded ${name}.`)
}

function describeRevision({ project }: Conversation, reference: string): string {
  const revision = findRevision(project, reference)
  const { name, number, description, declared, observed } = revision
  const effects = `Declared: ${describeEffects(declared)}\nObserved: ${describeEffects(observed)}`
  return `${name}@${number}: ${description}\n${effects}\n\n${readRevisionSource(project, revision).trimEnd()}`
}
