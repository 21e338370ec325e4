import type { Context } from '@deepseek-ai/cordis'
import { resolveRealPath, UserError } from '@reins/base'
import { type Conversation, detectSecrets } from '@reins/runtime'
import { computeProposalDigest, readInputs } from './digest.ts'
import { getProposalRegistry, type ProposalEntry, toProposal } from './registry.ts'
import type { Proposal, ProposalDraft, ProposalKind, ProposalText } from './proposal.ts'
import { assertWritesNotDenied } from './rules.ts'

const MAX_BYTES = 1024 * 1024
const MAX_PENDING = 50
const ID_DIGITS = 8

export async function createProposal<Data>(
  owner: Context,
  conversation: Conversation,
  kind: ProposalKind<Data>,
  draft: ProposalDraft<Data>,
): Promise<Proposal> {
  const { title, facts = [], contents = [], warnings = [], writes = [] } = draft
  const text = structuredClone({ title, facts, contents, warnings, writes })
  const data = JSON.stringify(draft.data ?? null)
  const fullText = joinProposalText(text)
  await assertWritesNotDenied(conversation, text.writes)
  // Read the inputs before the slow secret scan; a file saved during the scan would otherwise count as the diff's base.
  const inputs = await readInputs(conversation, text.writes, { kind, data })
  text.facts.push(...text.writes.flatMap(listSymlinkFacts))
  text.warnings.push(...(await listSecretWarnings(conversation, fullText)))

  const registry = getProposalRegistry(conversation)
  if ([...registry.values()].filter(({ state }) => state === 'pending').length >= MAX_PENDING) {
    throw new UserError('too-many-proposals', `${MAX_PENDING} proposals are pending. Apply or discard some first.`)
  }
  const sealed = { kind, data, inputs, serial: registry.size }
  const digest = computeProposalDigest(conversation, text, sealed)
  const id = `${kind.name}-${digest.slice(0, ID_DIGITS)}`
  const entry: ProposalEntry = { ...sealed, owner, state: 'pending', shown: { ...text, id, kind: kind.name, digest } }
  registry.set(id, entry)
  return toProposal(entry)
}

function joinProposalText({ title, facts, contents }: Required<ProposalText>): string {
  const fullText = [title, ...facts.flat(), ...contents.flatMap(({ heading, text }) => [heading, text])].join('\n')
  const bytes = Buffer.byteLength(fullText)
  if (bytes <= MAX_BYTES) return fullText
  throw new UserError(
    'too-large',
    `The proposal has ${bytes} bytes for the user to review, and the limit is ${MAX_BYTES}. Split the change.`,
  )
}

async function listSecretWarnings(conversation: Conversation, text: string): Promise<string[]> {
  return (await detectSecrets(conversation, text)).map((secret) => `It contains ${secret}.`)
}

function listSymlinkFacts(path: string): [string, string][] {
  const real = resolveRealPath(path)
  return real === path ? [] : [['Through a symlink', `${path} is ${real}`]]
}
