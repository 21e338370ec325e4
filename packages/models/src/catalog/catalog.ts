import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { getAssetPath, getErrorMessage, stateFor, statIfPresent, UserError } from '@reins/base'
import { getValueAtPath, parseLooseJson } from '@reins/compat/json'
import { listModelIdVariants } from '@reins/compat/model-id'
import type { AppPaths } from '@reins/config'
import { type CatalogRow, createRowSchema, FORMAT_VERSION } from './format.ts'

export const SHIPPED_CATALOG_PATH = 'packages/models/assets/model-catalog.jsonl'
const MAX_FILE_BYTES = 32 * 1024 * 1024

export const getRefreshedCatalogPath = ({ reinsHome }: AppPaths): string => join(reinsHome, 'model-catalog.jsonl')

/** One catalog file, which is searched as bytes so that start-up parses only the rows that it uses. */
class CatalogFile {
  readonly generatedAt: number
  readonly #bytes: Buffer
  readonly #validateRow: (value: unknown) => CatalogRow | undefined

  constructor(file: string, validateRow: (value: unknown) => CatalogRow | undefined) {
    this.#bytes = readFileSync(file)
    this.#validateRow = validateRow
    const header = this.#parseLine(0)
    const version = getValueAtPath(header, ['version'])
    if (typeof version === 'number' && version > FORMAT_VERSION)
      throw new UserError('newer-format', `${file} was written by a newer Reins. Update Reins to use it.`)
    this.generatedAt = Date.parse(String(getValueAtPath(header, ['generatedAt'])))
    if (Number.isNaN(this.generatedAt)) throw new UserError('bad-catalog', `${file} is not a model catalog.`)
  }

  findRow(id: string): CatalogRow | undefined {
    const index = this.#bytes.indexOf(`\n[${JSON.stringify(id)},`)
    const line = index < 0 ? undefined : this.#parseLine(index + 1)
    return Array.isArray(line) ? this.#validateRow(line[1]) : undefined
  }

  listIds(): string[] {
    return [...this.#bytes.toString().matchAll(/^\["([^"]+)",/gm)].map(([, id = '']) => id)
  }

  #parseLine(start: number): unknown {
    const end = this.#bytes.indexOf('\n', start)
    const { value, issue } = parseLooseJson(this.#bytes.toString('utf8', start, end < 0 ? undefined : end))
    return issue ? undefined : value
  }
}

/** The shipped catalog, overlaid by the user's refreshed copy while that is newer. */
export class ModelCatalog {
  readonly generatedAt: number
  /** Why the refreshed copy is not used, if it cannot be read. */
  readonly error: unknown
  readonly #files: CatalogFile[]
  readonly #rowsByModel = new Map<string, CatalogRow[]>()

  constructor(refreshedPath: string) {
    const shipped = new CatalogFile(getAssetPath(SHIPPED_CATALOG_PATH), (row) => row as CatalogRow)
    this.#files = [shipped]
    this.generatedAt = shipped.generatedAt
    try {
      const size = statIfPresent(refreshedPath)?.size
      if (size === undefined) return
      if (size > MAX_FILE_BYTES) throw new UserError('bad-catalog', `${refreshedPath} exceeds ${MAX_FILE_BYTES} bytes.`)
      const schema = createRowSchema()
      const refreshed = new CatalogFile(refreshedPath, (row) => schema.safeParse(row).data)
      if (refreshed.generatedAt <= shipped.generatedAt) return
      this.#files.unshift(refreshed)
      this.generatedAt = refreshed.generatedAt
    } catch (error) {
      this.error = error
    }
  }

  get problem(): string | undefined {
    return this.error === undefined ? undefined : `${getErrorMessage(this.error)} The shipped catalog is used.`
  }

  /** Returns the rows that `model` matches, the most specific first. */
  findRows(model: string): CatalogRow[] {
    return this.#rowsByModel.getOrInsertComputed(model, () =>
      listModelIdVariants(model)
        .map((id) => this.#findRow(id))
        .filter((row) => row !== undefined),
    )
  }

  readAllRows(): Map<string, CatalogRow> {
    const ids = new Set(this.#files.flatMap((file) => file.listIds()))
    return new Map([...ids].map((id) => [id, this.#findRow(id) ?? {}]))
  }

  #findRow(id: string): CatalogRow | undefined {
    for (const file of this.#files) {
      const row = file.findRow(id)
      if (row) return row
    }
    return undefined
  }
}

const getCache = stateFor((_: AppPaths): { catalog?: ModelCatalog } => ({}))

export const getModelCatalog = (paths: AppPaths): ModelCatalog =>
  (getCache(paths).catalog ??= new ModelCatalog(getRefreshedCatalogPath(paths)))

export function invalidateModelCatalog(paths: AppPaths): void {
  delete getCache(paths).catalog
}
