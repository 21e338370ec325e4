import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { resolveRealPath, statIfPresent } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import type { ProposalEntry } from './registry.ts'
import type { ProposalText } from './proposal.ts'

const computeSha256 = (content: string | Buffer): string => createHash('sha256').update(content).digest('hex')

export function computeProposalDigest(
  conversation: Conversation,
  { title, facts, contents, warnings, writes }: ProposalText,
  { kind, data, inputs, serial }: Pick<ProposalEntry, 'kind' | 'data' | 'inputs' | 'serial'>,
): string {
  return computeSha256(
    JSON.stringify([conversation.id, serial, kind.name, title, facts, contents, warnings, writes, data, inputs]),
  )
}

/** Returns the current digests of everything that a proposal depends on. */
export async function readInputs(
  conversation: Conversation,
  writes: string[],
  { kind, data }: Pick<ProposalEntry, 'kind' | 'data'>,
): Promise<ProposalEntry['inputs']> {
  const kindInputs: unknown = await kind.inputs?.(JSON.parse(data), conversation)
  return {
    ...Object.fromEntries(writes.map((path) => [path, computeFileDigest(path)])),
    'what it was prepared from': computeSha256(JSON.stringify(kindInputs ?? null)),
  }
}

/** Includes the real path, so that a symlink created after approval cannot redirect the write. */
function computeFileDigest(path: string): string {
  const stats = statIfPresent(path)
  return computeSha256(`${resolveRealPath(path)}\0${stats?.isFile() ? computeSha256(readFileSync(path)) : stats?.mode}`)
}
