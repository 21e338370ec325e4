import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import { editJsonFile, type Environment, hasCode, readText, readVersionedJson, statIfPresent } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import type { ZodMiniType } from 'zod/mini'
import type { AppPaths } from '../project/paths.ts'

const FORMAT_VERSION = 1
const SECRET_NAME = /(key|token|secret|password)$/i

/**
 * The credential store: `~/.reins/credentials.json`, written by Reins, and `~/.reins/.env`, written by the user. Both
 * are read on each use and never added to `project.env`, so commands and hooks do not inherit them.
 */
export class Credentials {
  /** The path of `credentials.json`. */
  readonly file: string
  /** The path of `.env`. */
  readonly envFile: string

  /** Opens the store under the given `project.paths`. */
  constructor({ reinsHome }: AppPaths) {
    this.file = join(reinsHome, 'credentials.json')
    this.envFile = join(reinsHome, '.env')
  }

  /**
   * Returns the entry `name`, or undefined unless it matches `schema`. Names are `kind/name`, such as
   * `provider/openai`.
   */
  get<Value>(name: string, schema: ZodMiniType<Value>): Value | undefined {
    const value = this.#readEntries()[name]
    return value === undefined ? undefined : schema.safeParse(value).data
  }

  /**
   * Stores `value` as the entry `name`, or removes the entry if `value` is undefined. A field whose name ends in key,
   * token, secret or password is masked in tool output.
   */
  set(name: string, value: object | undefined): Promise<void> {
    return editJsonFile(this.file, () => {
      // Reading the entries also rejects a file from a newer version of Reins.
      if (this.#readEntries()[name] === value) return []
      return [
        [['version'], FORMAT_VERSION],
        [['credentials', name], value],
      ]
    })
  }

  /**
   * Returns the environment variables in `~/.reins/.env`.
   * @internal
   */
  readEnvFile(): Environment {
    return makePrivate(this.envFile) ? parseEnv(readText(this.envFile) ?? '') : {}
  }

  /**
   * Lists every secret in both files.
   * @internal
   */
  listSecrets(): string[] {
    return [...collectSecretValues(this.readEnvFile()), ...collectSecretValues(this.#readEntries())]
  }

  #readEntries(): Record<string, unknown> {
    const entries = makePrivate(this.file) && readVersionedJson(this.file, FORMAT_VERSION)['credentials']
    return isRecord(entries) ? entries : {}
  }
}

/** Removes group and other permissions from `file`, and returns whether it exists. */
function makePrivate(file: string): boolean {
  const stats = statIfPresent(file)
  try {
    if (stats?.isFile() && stats.mode & 0o077) chmodSync(file, 0o600)
  } catch (error) {
    // A secret mounted into a container may be read-only or owned by another user.
    if (!hasCode(error, 'EROFS', 'EPERM')) throw error
  }
  return stats !== undefined
}

function collectSecretValues(record: Record<string, unknown>): string[] {
  return Object.entries(record).flatMap(([name, value]) => {
    if (isRecord(value)) return collectSecretValues(value)
    return typeof value === 'string' && SECRET_NAME.test(name) ? [value] : []
  })
}
