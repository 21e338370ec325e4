import { listDirectory, readText, replaceFile, UserError } from '@reins/base'
import type { Project } from '@reins/core'
import * as z from 'zod/mini'
import { computeSha256, getForgePath, readRecord, shortenDigest, updateRecord } from '../storage.ts'
import { Effects } from './effects.ts'

const NAME_PATTERN = /^[a-z][a-z\d-]{0,39}$/

export const Digest = z.string().check(z.regex(/^[\da-f]{64}$/))

const Revision = z.object({
  digest: Digest,
  description: z.string(),
  createdAt: z.string(),
  declared: Effects,
  observed: Effects,
  loads: z.number(),
  calls: z.number(),
})

const History = z.object({ revisions: z.array(Revision) })

/** One approved source of a forged plugin. `number` is 1-based. */
export type Revision = z.infer<typeof Revision> & { name: string; number: number }

export type NewRevision = Pick<Revision, 'name' | 'description' | 'declared' | 'observed'> & { source: string }

function getHistoryPath(project: Project, name: string): string {
  if (NAME_PATTERN.test(name)) return getForgePath(project, 'plugins', `${name}.json`)
  throw new UserError(
    'bad-name',
    `"${name}" is not a valid plugin name. Use up to 40 lower-case letters, digits and hyphens.`,
  )
}

export const getSourcePath = (project: Project, digest: string): string =>
  getForgePath(project, 'sources', `${digest}.mjs`)

export function listForgedNames(project: Project): string[] {
  return listDirectory(getForgePath(project, 'plugins'))
    .flatMap((file) => (file.endsWith('.json') ? file.slice(0, -'.json'.length) : []))
    .filter((name) => NAME_PATTERN.test(name))
}

/** Oldest first. */
export function listRevisions(project: Project, name: string): Revision[] {
  const revisions = readRecord(getHistoryPath(project, name), History)?.revisions ?? []
  return revisions.map((revision, index) => ({ ...revision, name, number: index + 1 }))
}

/** Parses `NAME` or `NAME@2`, with or without the `forged:` prefix that search results have. */
export function parseReference(reference: string): { name: string; number: string | undefined } {
  const [name = '', number] = reference.replace(/^forged:/, '').split('@')
  return { name, number }
}

/** A reference without a number selects the latest revision. */
export function findRevision(project: Project, reference: string): Revision {
  const { name, number } = parseReference(reference)
  const revisions = listRevisions(project, name)
  const revision = number === undefined ? revisions.at(-1) : revisions[Number(number) - 1]
  if (revision) return revision
  throw new UserError('not-forged', `There is no forged plugin ${reference}. /forged lists them.`)
}

export function readRevisionSource(project: Project, { name, digest }: Pick<Revision, 'name' | 'digest'>): string {
  const file = getSourcePath(project, digest)
  const source = readText(file)
  if (source !== undefined && computeSha256(source) === digest) return source
  const issue = source === undefined ? 'is missing' : `no longer has the digest ${shortenDigest(digest)}`
  throw new UserError('digest-mismatch', `The source of ${name}, ${file}, ${issue}. Forge it again.`)
}

/** The source is written before the history, so a crash in between leaves only an unreferenced file. */
export async function addRevision(project: Project, { name, source, ...rest }: NewRevision): Promise<void> {
  const digest = computeSha256(source)
  replaceFile(getSourcePath(project, digest), source)
  await updateRecord(getHistoryPath(project, name), History, (history) => {
    const revisions = history?.revisions ?? []
    const index = revisions.findIndex((entry) => entry.digest === digest)
    const existing = revisions[index]
    // An identical source keeps its number and counters, and takes the most recently approved description and effects.
    if (existing) return { revisions: revisions.with(index, { ...existing, ...rest, loads: existing.loads + 1 }) }
    return { revisions: [...revisions, { digest, createdAt: new Date().toISOString(), loads: 1, calls: 0, ...rest }] }
  })
}

export function incrementCounter(
  project: Project,
  { name, digest }: Pick<Revision, 'name' | 'digest'>,
  counter: 'loads' | 'calls',
): Promise<void> {
  return updateRecord(getHistoryPath(project, name), History, (history) => ({
    revisions: (history?.revisions ?? []).map((entry) =>
      entry.digest === digest ? { ...entry, [counter]: entry[counter] + 1 } : entry,
    ),
  }))
}
