import type { Context } from '@deepseek-ai/cordis'
import { UserError } from '@reins/base'
import {
  type CatalogueEntry,
  type Conversation,
  getCatalog,
  getPluginControl,
  type PluginControl,
  prepareProposal,
  type Proposal,
  type ProposalKind,
} from '@reins/core'

type PinnedPlugin = Pick<CatalogueEntry, 'id' | 'digest'>

const FULL_PERMISSIONS_WARNING = 'Its code runs inside Reins with your full permissions. No rule or sandbox limits it.'

async function requirePluginControl({ ctx }: Conversation): Promise<PluginControl> {
  const control = await getPluginControl(ctx)
  if (!control) throw new UserError('no-plugins', 'This profile has no plugins.')
  return control
}

/** `reference` only selects from the catalogue, so no package, path or URL can be loaded. */
async function getCatalogEntry(conversation: Conversation, reference: string): Promise<CatalogueEntry> {
  const requested = reference.replace(/^plugin:/, '')
  const [plugin, ...others] = (await requirePluginControl(conversation)).listPlugins(conversation, requested)
  if (!plugin) {
    throw new UserError(
      'no-plugin',
      `"${reference}" is neither an official plugin nor an installed one. An npm name, a path or a URL is never loaded: only the user can install one, with /plugin.`,
    )
  }
  if (others.length === 0) return plugin
  throw new UserError('ambiguous', `Specify one of: ${[plugin, ...others].map(({ id }) => id).join(' or ')}.`)
}

async function getPluginInputs({ id }: PinnedPlugin, conversation: Conversation): Promise<unknown> {
  const { digest, state } = await getCatalogEntry(conversation, id)
  return [digest, state, await (await requirePluginControl(conversation)).inspect(conversation, id)]
}

const loadProposal: ProposalKind<PinnedPlugin> = {
  name: 'plugin',
  inputs: getPluginInputs,
  commit: async (plugin, conversation) => (await requirePluginControl(conversation)).load(conversation, plugin),
  async verify({ id }, conversation) {
    const { state, name } = await getCatalogEntry(conversation, id)
    if (state !== 'active') throw new UserError('not-loaded', `${id} is not enabled.`)
    const { skills, agents } = await getCatalog(conversation).load()
    const definitionNames = [...skills, ...agents].filter(({ plugin }) => plugin === name).map((entry) => entry.name)
    return `${id} is enabled.${definitionNames.length > 0 ? ` Skills and agents: ${definitionNames.join(', ')}.` : ''}`
  },
}

const unloadProposal: ProposalKind<PinnedPlugin> = {
  name: 'plugin',
  inputs: getPluginInputs,
  commit: async ({ id }, conversation) => (await requirePluginControl(conversation)).unload(conversation, id),
  async verify({ id }, conversation) {
    const { state } = await getCatalogEntry(conversation, id)
    if (state === 'active') throw new UserError('still-loaded', `${id} is still enabled.`)
    return `${id} is disabled, and everything that it added was removed.`
  },
}

export async function proposePlugin(
  ctx: Context,
  conversation: Conversation,
  action: 'load' | 'unload',
  name: string,
): Promise<Proposal> {
  const { id, digest, state, hasCode, marketplace } = await getCatalogEntry(conversation, name)
  const isLoad = action === 'load'
  if (state === 'blocked') throw new UserError('blocked', `A policy, or safe mode, blocks ${id}.`)
  if (isLoad === (state === 'active'))
    throw new UserError('not-now', `${id} is already ${isLoad ? 'enabled' : 'disabled'}.`)
  const parts = await (await requirePluginControl(conversation)).inspect(conversation, id)
  return prepareProposal(ctx, conversation, isLoad ? loadProposal : unloadProposal, {
    title: `${isLoad ? 'Load' : 'Unload'} the plugin ${id} for this conversation`,
    facts: [
      ['Marketplace', marketplace],
      ['Pinned to', digest],
    ],
    contents: [{ heading: isLoad ? 'What it adds' : 'What is removed', text: parts.join('\n') }],
    warnings: isLoad && hasCode ? [FULL_PERMISSIONS_WARNING] : [],
    data: { id, digest },
  })
}
