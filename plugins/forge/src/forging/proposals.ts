import type { Context } from '@deepseek-ai/cordis'
import { UserError } from '@reins/base'
import { type Conversation, prepareProposal, type Proposal, type ProposalKind } from '@reins/core'
import { computeSha256, shortenDigest } from '../storage.ts'
import { describeEffects, type Effects, listMismatches } from './effects.ts'
import { assertForgingAllowed } from './policy.ts'
import { checkSource, normalizeSource } from './source.ts'
import {
  addRevision,
  findRevision,
  getSourcePath,
  incrementCounter,
  listRevisions,
  parseReference,
  readRevisionSource,
} from './store.ts'
import { getPluginHost, type LoadedPlugin } from './plugin-host.ts'

const NO_SANDBOX_WARNING =
  'This is a review, not a sandbox. The code will run inside Reins with all your permissions, whatever it declares.'

interface PluginCode {
  name: string
  description: string
  source: string
  declared: Effects
}

const findLoadedPlugin = (conversation: Conversation, name: string): LoadedPlugin | undefined =>
  getPluginHost(conversation)
    .listLoaded(conversation)
    .find((entry) => entry.name === name)

const forgeProposal: ProposalKind<PluginCode> = {
  name: 'forge',
  inputs: ({ name }, conversation) => [
    listRevisions(conversation.project, name).map(({ digest }) => digest),
    findLoadedPlugin(conversation, name)?.digest,
  ],
  async commit(code, conversation, signal) {
    const { project } = conversation
    await getPluginHost(conversation).load(conversation, code.name, code.source, signal, ({ observed }) =>
      addRevision(project, { ...code, observed }),
    )
  },
  verify: verifyLoaded,
}

const loadProposal: ProposalKind<PluginCode> = {
  name: 'load',
  inputs: ({ name, source }, conversation) => [
    readRevisionSource(conversation.project, { name, digest: computeSha256(source) }),
    findLoadedPlugin(conversation, name)?.digest,
  ],
  async commit({ name, source }, conversation, signal) {
    await getPluginHost(conversation).load(conversation, name, source, signal, (loaded) =>
      incrementCounter(conversation.project, loaded, 'loads'),
    )
  },
  verify: verifyLoaded,
}

const unloadProposal: ProposalKind<string> = {
  name: 'unload',
  inputs: (name, conversation) => findLoadedPlugin(conversation, name)?.digest,
  commit: (name, conversation) => getPluginHost(conversation).unload(conversation, name),
  verify(name, conversation) {
    if (findLoadedPlugin(conversation, name)) throw new Error(`${name} is still loaded.`)
    return `Unloaded ${name}.`
  },
}

export async function proposeForging(ctx: Context, conversation: Conversation, input: PluginCode): Promise<Proposal> {
  const code = { ...input, source: normalizeSource(input.source) }
  const { project } = conversation
  const digest = computeSha256(code.source)
  const revisions = listRevisions(project, code.name)
  const number = revisions.find((entry) => entry.digest === digest)?.number ?? revisions.length + 1
  return proposeCode(ctx, conversation, forgeProposal, code, {
    title: `Forge the plugin ${code.name}, revision ${number}, and load it`,
    writes: [getSourcePath(project, digest)],
  })
}

export async function proposeLoading(ctx: Context, conversation: Conversation, reference: string): Promise<Proposal> {
  const revision = findRevision(conversation.project, reference)
  const { name, number, description, declared } = revision
  const code = { name, description, declared, source: readRevisionSource(conversation.project, revision) }
  return proposeCode(ctx, conversation, loadProposal, code, {
    title: `Load the forged plugin ${name}, revision ${number}`,
  })
}

export async function proposeUnloading(ctx: Context, conversation: Conversation, reference: string): Promise<Proposal> {
  const { name } = parseReference(reference)
  const loaded = findLoadedPlugin(conversation, name)
  if (!loaded) throw new UserError('not-loaded', `The forged plugin ${name} is not loaded.`)
  return prepareProposal(ctx, conversation, unloadProposal, {
    title: `Unload the forged plugin ${name}`,
    facts: [['Removes', describeEffects(loaded.observed)]],
    data: name,
  })
}

function proposeCode(
  ctx: Context,
  conversation: Conversation,
  kind: ProposalKind<PluginCode>,
  code: PluginCode,
  text: { title: string; writes?: string[] },
): Promise<Proposal> {
  assertForgingAllowed(conversation.project)
  const { uses } = checkSource(code.source)
  const replaced = findLoadedPlugin(conversation, code.name)
  const facts: [string, string][] = [
    ['Purpose', code.description],
    ['Declares', describeEffects(code.declared)],
    ['Uses', uses.join('; ') || 'no imports'],
  ]
  if (replaced) facts.push(['Replaces', `the loaded revision ${shortenDigest(replaced.digest)}`])
  return prepareProposal(ctx, conversation, kind, {
    ...text,
    facts,
    warnings: [NO_SANDBOX_WARNING],
    contents: [{ heading: `${code.name}.mjs`, text: code.source, language: 'js' }],
    data: code,
  })
}

function verifyLoaded({ name, declared }: PluginCode, conversation: Conversation): string {
  const loaded = findLoadedPlugin(conversation, name)
  if (!loaded) throw new Error(`${name} is not loaded.`)
  const differences = listMismatches(declared, loaded.observed)
  // The user approved the declared effects, so they are notified of differences regardless of what the model reports.
  if (differences.length > 0) {
    conversation.notify('warning', `${name}: ${differences.join('. ')}. /forged unload ${name} removes it.`)
  }
  return [
    `Loaded ${name} (${shortenDigest(loaded.digest)}) for this conversation.`,
    `Declared: ${describeEffects(declared)}`,
    `Observed: ${describeEffects(loaded.observed)}`,
    ...differences,
  ].join('\n')
}
