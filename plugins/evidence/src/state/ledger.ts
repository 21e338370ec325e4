import { mkdirSync } from 'node:fs'
import { MAX_IN_MEMORY_BYTES, readVersionedJson, UserError, withFileLock } from '@reins/base'
import { isReadDenied } from '@reins/core'
import * as z from 'zod/mini'
import { getWorkspaceFilePath, saveWorkspaceFile, type Workspace } from './workspace.ts'

const VERSION = 1
const MAX_ENTRIES = 5000
export const MAX_QUOTE_LENGTH = 2000

export const ID_PATTERN = /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u
const id = z.string().check(z.regex(ID_PATTERN))
const createListSchema = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniDefault<z.ZodMiniArray<Item>> =>
  z._default(z.array(item).check(z.maxLength(MAX_ENTRIES)), [])

const EXCERPT = z.object({
  id,
  /** Relative to the document's directory. */
  source: z.string(),
  quote: z.string().check(z.maxLength(MAX_QUOTE_LENGTH)),
  range: z.string(),
  hash: z.string(),
})
const CLAIM = z.object({
  id,
  text: z.string(),
  supports: createListSchema(id),
  objections: createListSchema(id),
  passages: createListSchema(z.string()),
})
const LEDGER = z.object({
  excerpts: createListSchema(EXCERPT),
  claims: createListSchema(CLAIM),
  remarks: createListSchema(z.string()),
})

export type Excerpt = z.infer<typeof EXCERPT>
export type Claim = z.infer<typeof CLAIM>
/** The author's assertions. Anyone may edit the ledger, so it contains no grades and is fully checked on each use. */
export type Ledger = z.infer<typeof LEDGER>

export function readLedger(workspace: Workspace): Ledger {
  const file = getWorkspaceFilePath(workspace, 'ledger')
  if (isReadDenied(workspace.conversation, file)) throw new UserError('denied', `A rule keeps ${file} from being read.`)
  return parseLedger(file, readVersionedJson(file, VERSION, MAX_IN_MEMORY_BYTES))
}

function parseLedger(file: string, json: unknown): Ledger {
  const { data, error } = LEDGER.safeParse(json)
  if (!data) {
    const issuePath = error.issues[0]?.path.join('.')
    const limit = `A list may contain at most ${MAX_ENTRIES} entries.`
    throw new UserError('bad-ledger', `"${issuePath}" is not valid for ${file}, which is left as it was. ${limit}`)
  }
  const seen = new Set<string>()
  const duplicate = [...data.excerpts, ...data.claims].find((entry) => seen.size === seen.add(entry.id).size)
  if (duplicate) throw new UserError('bad-ledger', `The id ${duplicate.id} may be used only once in ${file}.`)
  return data
}

export async function updateLedger(workspace: Workspace, change: (ledger: Ledger) => Ledger): Promise<void> {
  const file = getWorkspaceFilePath(workspace, 'ledger')
  mkdirSync(workspace.directory, { recursive: true })
  await withFileLock(file, async () => {
    const ledger = parseLedger(file, change(readLedger(workspace)))
    await saveWorkspaceFile(workspace, 'ledger', `${JSON.stringify({ version: VERSION, ...ledger }, undefined, 2)}\n`)
  })
}
