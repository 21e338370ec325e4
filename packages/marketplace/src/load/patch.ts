import { createRequire } from 'node:module'
import { dirname, isAbsolute, resolve } from 'node:path'
import { getErrorMessage, hasCode, isInside, readText, resolveRealPath, UserError } from '@reins/base'
import type { LoaderEntry, Patch } from '@reins/runtime/boot'
import { composePluginEntries, loadPatchFile } from '@reins/runtime/patch-files'

/** Returns the plugin entries that a plugin's patch inserts, as written. No code runs, including `!!js` values. */
export function readPatchRows(file: string): LoaderEntry[] {
  const createPatchError = (problem: string, cause?: unknown): UserError =>
    new UserError('broken-patch', `${file}: ${problem}`, { cause })
  const isEmpty = (readText(file) ?? '').split('\n').every((line) => /^\s*(#|$)/.test(line))
  let patches: Patch[]
  try {
    patches = isEmpty ? [] : loadPatchFile(file)
  } catch (error) {
    throw createPatchError(/YAMLException: (.*)/.exec(getErrorMessage(error))?.[1] ?? 'Expected one YAML list.', error)
  }
  if (patches.some(({ id, insert }) => id !== undefined || !Array.isArray(insert))) {
    throw createPatchError(
      "A plugin may only `insert` its own plugin entries. To modify built-in entries, use a profile's patch.",
    )
  }
  const rows = composePluginEntries([patches])
  for (const row of flattenRows(rows)) {
    if (typeof row?.name !== 'string')
      throw createPatchError('Each plugin entry requires a "name": a file in the plugin, or a package.')
    const isOutside =
      isPath(row.name) && !isInside(resolveRealPath(dirname(file)), resolveRealPath(resolve(dirname(file), row.name)))
    if (isOutside) throw createPatchError(`${row.name} is outside the plugin.`)
  }
  return rows
}

/** Like `readPatchRows`, with each module inside the plugin resolved to its path. */
export function readMountableRows(file: string): LoaderEntry[] {
  const rows = readPatchRows(file)
  for (const row of flattenRows(rows)) row.name = resolveModule(row.name, file)
  return rows
}

export const flattenRows = (rows: LoaderEntry[]): LoaderEntry[] =>
  rows.flatMap((row) => [row, ...(row?.group && Array.isArray(row.config) ? flattenRows(row.config) : [])])

export const isPath = (name: string): boolean => name.startsWith('.') || isAbsolute(name)

/**
 * Resolves `name` inside the plugin. An unresolved name is left to the process, which has the harness's packages and
 * the official plugins' code.
 */
export function resolveModule(name: string, file: string): string {
  if (isPath(name)) return resolve(dirname(file), name)
  if (/^(cordis:|@reins\/)/.test(name)) return name
  try {
    return createRequire(file).resolve(name)
  } catch (error) {
    if (hasCode(error, 'MODULE_NOT_FOUND')) return name
    throw error
  }
}
