import { basename, dirname, resolve } from 'node:path'
import { getErrorMessage, readText, UserError } from '@reins/base'
import type { LoaderEntry, Patch, PatchLayer } from '@reins/runtime/boot'
import { composePluginEntries, formatPluginEntries, loadPatchFile } from '@reins/runtime/patch-files'
import { listBundlePatchFiles } from './bundles.ts'

export interface Composition {
  rows: LoaderEntry[]
  /** Maps each module that a user layer names to that layer's file. */
  origins: Map<string, string>
}

export function composeLayers(builtInLayers: PatchLayer[], files: string[]): Composition {
  const layers = readLayers(files)
  const origins = new Map(
    layers.flatMap(({ label, patches }) => listInsertedEntries(patches).map(({ name }) => [name, label])),
  )
  const applied = builtInLayers.map(({ patches }) => patches)
  let rows = composePluginEntries(applied)
  for (const { label, patches } of layers) {
    rows = composePluginEntries([[{ insert: rows }], patches], (problem) => printWarning(`${label}: ${problem}`))
    const ids = listInsertedEntries([{ insert: rows }]).flatMap(({ id }) => id ?? [])
    const duplicateId = ids.find((id, index) => ids.indexOf(id) !== index)
    if (duplicateId)
      throw createPatchError(
        label,
        `duplicate plugin entry "${duplicateId}". To modify it, use its id without "insert".`,
      )
  }
  return { rows, origins }
}

export function renderLayers(builtInLayers: PatchLayer[], files: string[]): string {
  return formatPluginEntries([...builtInLayers, ...readLayers(files)], printWarning)
}

function readLayers(files: string[]): PatchLayer[] {
  return files
    .flatMap((file) => (basename(file) === 'package.json' ? listBundlePatchFiles(file) : file))
    .map((file) => ({ label: file, patches: readPatches(file) }))
}

function readPatches(file: string): Patch[] {
  const text = readText(file)
  if (text === undefined) throw createPatchError(file, 'file not found.')
  if (text.split('\n').every((line) => /^\s*(#|$)/.test(line))) return []
  const patches = parsePatchFile(file)
  for (const [index, { id, insert }] of patches.entries()) {
    if (insert === undefined ? typeof id !== 'string' : !Array.isArray(insert)) {
      throw createPatchError(
        file,
        `entry ${index + 1} requires the "id" of a plugin entry to modify, or a list of plugin entries under "insert".`,
      )
    }
  }
  for (const row of listInsertedEntries(patches)) {
    if (typeof row?.name !== 'string')
      throw createPatchError(file, 'each inserted plugin entry requires a "name": a package or a file.')
    if (row.name.startsWith('.')) row.name = resolve(dirname(file), row.name)
  }
  return patches
}

function parsePatchFile(file: string): Patch[] {
  try {
    return loadPatchFile(file)
  } catch (error) {
    const [, reason, line] = /YAMLException: (.*) \((\d+):\d+\)/.exec(getErrorMessage(error)) ?? []
    if (line) throw createPatchError(`${file}:${line}`, `${reason}.`, error)
    throw createPatchError(file, 'expected one YAML list of entries such as "- id: ..." or "- insert: ...".', error)
  }
}

/** Lists the plugin entries that `patches` insert, including those inside groups. */
function listInsertedEntries(patches: Patch[]): LoaderEntry[] {
  const flattenGroup = (row: LoaderEntry): LoaderEntry[] =>
    row?.group && Array.isArray(row.config) ? [row, ...row.config.flatMap(flattenGroup)] : [row]
  return patches.flatMap(({ insert }) => insert ?? []).flatMap(flattenGroup)
}

function createPatchError(location: string, problem: string, cause?: unknown): UserError {
  return new UserError('broken-patch', `Cannot apply the patch ${location}: ${problem}`, { cause })
}

function printWarning(line: string): void {
  process.stderr.write(`${line}\n`)
}
