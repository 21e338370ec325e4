import { createHash } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { readVersionedJson, replaceFile, statIfPresent, UserError, withFileLock } from '@reins/base'
import type { Project } from '@reins/core'
import type * as z from 'zod/mini'

const FORMAT_VERSION = 1
const MAX_RECORD_BYTES = 64 * 1024 * 1024
const SHORT_DIGEST_LENGTH = 12

export const getForgePath = ({ paths }: Project, ...names: string[]): string => join(paths.reinsHome, 'forge', ...names)

export const computeSha256 = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex')

export const shortenDigest = (digest: string): string => digest.slice(0, SHORT_DIGEST_LENGTH)

/** Validates `data` against `schema`. The error names the first invalid path. */
export function parseRecord<Value>(schema: z.ZodMiniType<Value>, data: unknown, file: string): Value {
  const result = schema.safeParse(data)
  if (result.success) return result.data
  const [issue] = result.error.issues
  const path = [...(issue?.path ?? []), ...(issue?.code === 'unrecognized_keys' ? issue.keys : [])]
  throw new UserError('bad-record', `${file}: "${path.join('.')}" is missing or not valid.`)
}

export function readRecord<Value>(file: string, schema: z.ZodMiniType<Value>): Value | undefined {
  if (!statIfPresent(file)) return undefined
  const { version: _version, ...data } = readVersionedJson(file, FORMAT_VERSION, MAX_RECORD_BYTES)
  return parseRecord(schema, data, file)
}

export function writeRecord(file: string, record: object): void {
  replaceFile(file, `${JSON.stringify({ version: FORMAT_VERSION, ...record }, null, 2)}\n`)
}

/** Updates the record under a file lock. */
export function updateRecord<Value extends object>(
  file: string,
  schema: z.ZodMiniType<Value>,
  change: (record: Value | undefined) => Value,
): Promise<void> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 })
  return withFileLock(file, () => writeRecord(file, change(readRecord(file, schema))))
}
