import { createHmac, randomBytes } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import {
  isInside,
  isProcessAlive,
  listDirectory,
  MAX_IN_MEMORY_BYTES,
  readVersionedJson,
  replaceFile,
  stateFor,
  statIfPresent,
  UserError,
  withFileLock,
} from '@reins/base'
import { type Conversation, Credentials, type Project } from '@reins/core'
import * as z from 'zod/mini'
import { getReviewConfigDirectory } from '../guard.ts'
import { hashJson } from '../text/normalize.ts'
import type { Workspace } from './workspace.ts'

const VERSION = 1
const KEY_NAME = 'evidence/seal'
const KEY = z.object({ key: z.string() })

/** Keyed by the digest of the judged item, so that any change invalidates the judgement. */
const JUDGEMENTS = z.record(z.string(), z.object({ holds: z.boolean(), reason: z.string() }))
const REVIEW_CONFIG = z.object({
  document: z.string(),
  /** Increases with each change. */
  serial: z.number(),
  budget: z.number(),
  model: z.string(),
  spent: z.number(),
  running: z.optional(z.object({ pid: z.number(), until: z.number() })),
  reviews: JUDGEMENTS,
  rulings: JUDGEMENTS,
  /** Hashes of the sentences that drew an objection or a rejection. Editing the ledger does not clear them. */
  disputed: z.array(z.string()),
  signature: z.optional(z.object({ digest: z.string(), name: z.string(), at: z.string() })),
})

/**
 * The review state that the model may not change. It is stored in the Reins home, signed with an HMAC key from the
 * credential store.
 */
export type SignedReviewConfig = z.infer<typeof REVIEW_CONFIG>
export type Judgement = SignedReviewConfig['reviews'][string]

/**
 * Returns the highest serial seen per document, to detect a replay: an older config has a valid HMAC and more budget
 * left.
 */
const getSeenSerials = stateFor((_: Project) => new Map<string, number>())

const getReviewConfigPath = ({ conversation, document }: Workspace): string =>
  join(getReviewConfigDirectory(conversation), `${hashJson(document).slice(0, 32)}.json`)

export const hasReviewConfig = (workspace: Workspace): boolean =>
  statIfPresent(getReviewConfigPath(workspace)) !== undefined

function computeHmac(reviewConfig: unknown, { project }: Conversation): string | undefined {
  const key = new Credentials(project.paths).get(KEY_NAME, KEY)?.key
  return (
    key &&
    createHmac('sha256', key)
      .update(hashJson(reviewConfig ?? null))
      .digest('hex')
  )
}

export function readReviewConfig(workspace: Workspace): SignedReviewConfig {
  const { conversation, document, name } = workspace
  const quotedName = name.includes(' ') ? `"${name}"` : name
  if (!hasReviewConfig(workspace)) {
    const options = 'Adding --reviews 2 --model opus allows the experimental semantic review.'
    throw new UserError(
      'no-workspace',
      `${name} has no workspace. The user must run /evidence init ${quotedName}\n${options}`,
    )
  }
  const stored = readVersionedJson(getReviewConfigPath(workspace), VERSION, MAX_IN_MEMORY_BYTES)
  const reviewConfig = REVIEW_CONFIG.safeParse(stored['charter']).data
  const hmac = computeHmac(stored['charter'], conversation)
  const seen = getSeenSerials(conversation.project)
  if (
    !hmac ||
    hmac !== stored['seal'] ||
    reviewConfig?.document !== document ||
    reviewConfig.serial < (seen.get(document) ?? 0)
  ) {
    throw new UserError(
      'broken-seal',
      `The review configuration of ${name} was changed outside Reins, so it is unverified. The user must run /evidence reset ${quotedName}`,
    )
  }
  seen.set(document, reviewConfig.serial)
  return reviewConfig
}

function writeReviewConfig(workspace: Workspace, unnumbered: SignedReviewConfig): void {
  const { conversation, document } = workspace
  const reviewConfig = { ...unnumbered, serial: Math.max(Date.now(), unnumbered.serial + 1) }
  replaceFile(
    getReviewConfigPath(workspace),
    JSON.stringify({ version: VERSION, charter: reviewConfig, seal: computeHmac(reviewConfig, conversation) }),
  )
  getSeenSerials(conversation.project).set(document, reviewConfig.serial)
}

export function updateReviewConfig(
  workspace: Workspace,
  change: (reviewConfig: SignedReviewConfig) => Partial<SignedReviewConfig>,
): Promise<void> {
  return withFileLock(getReviewConfigPath(workspace), () => {
    const reviewConfig = readReviewConfig(workspace)
    writeReviewConfig(workspace, { ...reviewConfig, ...change(reviewConfig) })
  })
}

export function assertNoReviewConfig(workspace: Workspace): void {
  if (!hasReviewConfig(workspace)) return
  throw new UserError('frozen', `${workspace.name} is set up already, and its budget is frozen. See /evidence reset.`)
}

export async function createReviewConfig(
  workspace: Workspace,
  options: Pick<SignedReviewConfig, 'budget' | 'model'>,
): Promise<void> {
  const { conversation, document } = workspace
  const configDirectory = getReviewConfigDirectory(conversation)
  mkdirSync(configDirectory, { recursive: true, mode: 0o700 })
  await withFileLock(join(configDirectory, 'new'), async () => {
    assertNoReviewConfig(workspace)
    const credentials = new Credentials(conversation.project.paths)
    if (!credentials.get(KEY_NAME, KEY)) await credentials.set(KEY_NAME, { key: randomBytes(32).toString('hex') })
    writeReviewConfig(workspace, { document, serial: 0, ...options, spent: 0, reviews: {}, rulings: {}, disputed: [] })
  })
}

export const removeReviewConfig = (workspace: Workspace): void =>
  rmSync(getReviewConfigPath(workspace), { force: true })

/** Lists the documents under the working directory that have a review config. */
export function listConfiguredDocuments(conversation: Conversation): string[] {
  const configDirectory = getReviewConfigDirectory(conversation)
  return listDirectory(configDirectory)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => readDocumentPath(join(configDirectory, name)) ?? [])
    .filter((document) => isInside(conversation.directory, document))
    .toSorted()
}

/** Ignores an invalid config, which may belong to another project. It is reported when its document is named. */
function readDocumentPath(file: string): string | undefined {
  try {
    return REVIEW_CONFIG.safeParse(readVersionedJson(file, VERSION, MAX_IN_MEMORY_BYTES)['charter']).data?.document
  } catch (error) {
    if (error instanceof UserError) return undefined
    throw error
  }
}

/** A review whose process has exited is not running, but still counts against the budget. */
export function isReviewRunning({ running }: SignedReviewConfig): boolean {
  return running !== undefined && Date.now() < running.until && isProcessAlive(String(running.pid))
}
