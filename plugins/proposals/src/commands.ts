import { stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import type { CommandResult, Conversation, PickerItem, Proposal, ProposalRequester } from '@reins/core'
import { listCapabilities } from './capabilities.ts'
import { type Action, ACTIONS, runProposalAction } from './control.ts'
import { NO_HIT, searchCapabilities } from './search.ts'

const MAX_ROWS = 30
const MAX_CELL_LENGTH = 200

const formatCell = (text: string): string => truncateToLine(stripControlCharacters(text), MAX_CELL_LENGTH)

export async function runProposals(
  args: string,
  conversation: Conversation,
  signal: AbortSignal,
): Promise<CommandResult> {
  const [word, id] = args.split(/\s+/).filter(Boolean)
  const caller = { conversation, signal }
  if (word === undefined) {
    const items = conversation.ctx.proposals.list(conversation).map((proposal) => createPickerItem(caller, proposal))
    return { kind: 'picker', title: 'Proposals', items: items.toReversed(), empty: 'Nothing has been proposed yet.' }
  }
  const action = ACTIONS.find((entry) => entry === word)
  if (!action) throw new UserError('bad-input', 'Use /proposals [show ID | apply ID | discard ID].')
  return runAction(caller, action, id)
}

function createPickerItem(caller: ProposalRequester, { id, title, state }: Proposal): PickerItem {
  const choices: PickerItem[] = [
    { label: 'Review and apply it', choose: () => runAction(caller, 'apply', id) },
    { label: 'Discard it', choose: () => runAction(caller, 'discard', id) },
  ]
  return {
    label: formatCell(title),
    detail: `${state} · ${id}`,
    preview: () => runProposalAction(caller, 'show', id),
    choose: () =>
      state === 'pending'
        ? { kind: 'picker', title: formatCell(title), items: choices }
        : runAction(caller, 'show', id),
  }
}

async function runAction(caller: ProposalRequester, action: Action, id: string | undefined): Promise<CommandResult> {
  const text = await runProposalAction(caller, action, id)
  if (action === 'apply' || action === 'discard') caller.conversation.remind(`The user ran /proposals. ${text}`)
  return action === 'show'
    ? { kind: 'text', format: 'markdown', text }
    : { kind: 'text', text: stripControlCharacters(text) }
}

export async function runCapabilities(args: string, conversation: Conversation): Promise<CommandResult> {
  const query = args.trim()
  if (!query) return createOverview(conversation)
  const { capabilities, isGap } = await searchCapabilities(conversation, query, MAX_ROWS)
  if (capabilities.length === 0) return { kind: 'text', text: NO_HIT }
  return {
    kind: 'table',
    title: isGap ? `${NO_HIT} These are only partly related` : 'Capabilities',
    columns: ['Ref', 'State', 'Source', 'Next step'],
    rows: capabilities.map(({ ref, state, source, next }) => [ref, state, source, next].map(formatCell)),
  }
}

async function createOverview(conversation: Conversation): Promise<CommandResult> {
  const kinds = Map.groupBy(await listCapabilities(conversation), ({ ref }) => ref.split(':', 1).join(''))
  const rows = [...kinds].map(([kind, capabilities]) => {
    const others = capabilities.filter(({ state }) => state !== 'active')
    return [kind, String(capabilities.length - others.length), formatCell(others.map(({ name }) => name).join(', '))]
  })
  const footer = 'Search with /capabilities WORDS.'
  return { kind: 'table', title: 'Capabilities', columns: ['Kind', 'Active', 'Others'], rows, footer }
}

export function runGaps({ ctx, project }: Conversation): CommandResult {
  const gaps = ctx.proposals.listCapabilityGaps(project).toSorted((a, b) => b.count - a.count)
  if (gaps.length === 0)
    return { kind: 'text', text: 'No capability search in this project has returned zero results.' }
  return {
    kind: 'table',
    title: 'Searched for, and not found',
    columns: ['Query', 'Times', 'Last'],
    rows: gaps.map(({ query, count, lastAt }) => [formatCell(query), String(count), lastAt.replace(/T.*/, '')]),
  }
}

export function runDistill(focus: string, conversation: Conversation): CommandResult {
  const requiredTools = ['skill_control', 'proposal_control']
  const missing = requiredTools.find((tool) => !conversation.tools.has(tool))
  if (missing)
    throw new UserError('no-tool', `/distill needs the tool ${missing}, which is disabled in this conversation.`)
  if (!conversation.getHistory().some((event) => event.type === 'tool-end' && !event.isError)) {
    throw new UserError('nothing-verified', 'Nothing has been run in this conversation yet. Do the task once first.')
  }
  conversation.tools.load(requiredTools)
  const lines = [
    'Turn a procedure that worked in this conversation into a skill.',
    ...(focus.trim() ? [`Focus: ${focus.trim()}`] : []),
    'Keep the steps that succeeded, their exact commands, the traps that you met, and how to check the result.',
    'Leave out secrets and whatever was peculiar to this one case. If nothing here was checked, say so and stop.',
    'Prepare it with skill_control, in project scope unless it would serve any project. Then apply it with proposal_control.',
  ]
  return { kind: 'prompt', text: lines.join('\n') }
}
