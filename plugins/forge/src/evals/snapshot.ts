import { UserError } from '@reins/base'
import type { Project } from '@reins/core'
import * as z from 'zod/mini'
import { Digest } from '../forging/store.ts'
import { computeSha256, getForgePath, readRecord, shortenDigest, writeRecord } from '../storage.ts'
import { createTextFile, Tree } from './tree.ts'

const MAX_SNAPSHOT_BYTES = 48 * 1024 * 1024

const Setup = z.object({
  /** `provider/model` */
  model: z.string(),
  effort: z.optional(z.string()),
  settings: z.record(z.string(), z.unknown()),
  /** The enabled official plugins. They ship with Reins, so they are not copied. */
  official: z.array(z.string()),
  /** Digests by name. */
  forged: z.record(z.string(), Digest),
  /** By ref, such as `skill:deploy`. Paths are relative to the staging directory. */
  parts: z.record(z.string(), Tree),
})

/** The configuration that determines the agent's behaviour. It contains no API key. */
export type Setup = z.infer<typeof Setup>

export type Snapshot = Setup & { id: string }

const computeSnapshotId = (setup: Setup): string =>
  `snap-${shortenDigest(computeSha256(JSON.stringify(Setup.parse(setup))))}`

/** The same set-up always gets the same id. */
export function saveSnapshot(project: Project, input: Setup): Snapshot {
  const setup = Setup.parse(input)
  if (JSON.stringify(setup).length > MAX_SNAPSHOT_BYTES) {
    throw new UserError('too-large', `The skills and plugins exceed ${MAX_SNAPSHOT_BYTES} bytes.`)
  }
  const id = computeSnapshotId(setup)
  writeRecord(getForgePath(project, 'snapshots', `${id}.json`), setup)
  return { ...setup, id }
}

export function readSnapshot(project: Project, id: string): Snapshot {
  const setup = /^snap-[\da-f]+$/.test(id)
    ? readRecord(getForgePath(project, 'snapshots', `${id}.json`), Setup)
    : undefined
  if (!setup) throw new UserError('no-snapshot', `There is no snapshot ${id}.`)
  if (computeSnapshotId(setup) !== id)
    throw new UserError('digest-mismatch', `The snapshot ${id} has been edited. Take a new one.`)
  return { ...setup, id }
}

/** Lists the refs that can be ablated. */
export function listRefs({ parts, official, forged }: Setup): string[] {
  const plugins = official.map((name) => `plugin:${name}`)
  return [...Object.keys(parts), ...plugins, ...Object.keys(forged).map((name) => `forged:${name}`)]
}

export function removeRef(setup: Setup, ref: string): Setup {
  const refs = listRefs(setup)
  if (!refs.includes(ref)) throw new UserError('no-subject', `The set-up has no ${ref}. It has: ${refs.join(', ')}.`)
  return {
    ...setup,
    official: setup.official.filter((name) => ref !== `plugin:${name}`),
    forged: Object.fromEntries(Object.entries(setup.forged).filter(([name]) => ref !== `forged:${name}`)),
    parts: Object.fromEntries(Object.entries(setup.parts).filter(([name]) => ref !== name)),
  }
}

/** Returns `setup` with the text of the skill `name` replaced. */
export function withSkillText(setup: Setup, name: string, text: string): Setup {
  const ref = `skill:${name}`
  const files = { ...setup.parts[ref], [`claude/skills/${name}/SKILL.md`]: createTextFile(text) }
  return { ...setup, parts: { ...setup.parts, [ref]: files } }
}
