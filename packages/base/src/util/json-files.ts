import { isRecord, parseLooseJson } from '@reins/compat/json'
import { UserError } from './errors.ts'
import { readText } from './files.ts'
import { resolveRealPath } from './paths.ts'

type JsonObject = Record<string, unknown>

/** Reads a JSON object, or `{}` if `file` does not exist. Throws with the line number for invalid JSON. */
export function readJsonObject(file: string, maxBytes?: number): JsonObject {
  return parseJsonObject(file, readText(file, maxBytes) ?? '')
}

/** Like `readJsonObject`, for a versioned Reins file. Throws if its version is newer than `version`. */
export function readVersionedJson(file: string, version: number, maxBytes?: number): JsonObject {
  const data = readJsonObject(file, maxBytes)
  if (typeof data['version'] === 'number' && data['version'] > version) {
    throw new UserError('newer-format', `${file} was written by a newer Reins. Update Reins to use it.`)
  }
  return data
}

/**
 * Runs `work` while no other process does so for `file`, whose directory must exist. The lock is stored beside `file`,
 * so it also excludes other hosts and containers that share the Reins home. For a user's file, use `updateFile`.
 */
export async function withFileLock<Result>(file: string, work: () => Result | Promise<Result>): Promise<Result> {
  const { default: lockfile } = await import('proper-lockfile')
  const release = await lockfile.lock(resolveRealPath(file), {
    realpath: false,
    // The retries last longer than the 10 s after which a dead owner's lock is considered stale.
    retries: { retries: 300, minTimeout: 20, maxTimeout: 100, randomize: true },
    // The default throws from a timer, which would end the process. `release` reports the loss instead.
    onCompromised: () => {},
  })
  try {
    return await work()
  } finally {
    await release()
  }
}

export function parseJsonObject(file: string, text: string): JsonObject {
  const { value = {}, issue } = parseLooseJson(text)
  if (issue) throw new UserError('broken-json', `${file}:${issue.line}: ${issue.message}`)
  if (!isRecord(value)) throw new UserError('broken-json', `${file}:1: Expected a JSON object.`)
  return value
}
