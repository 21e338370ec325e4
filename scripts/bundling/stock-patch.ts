import { createRequire } from 'node:module'
import { join } from 'node:path'
import { composeEntries, loadOverlayPatches } from '@deepseek-ai/dsh-app-boot'
import type { LoaderEntry, Patch } from '../../packages/runtime/src/loader/boot.ts'
import { STOCK_ONLY_ROWS, STOCK_ROWS } from '../../packages/web/src/harness/stock-rows.ts'
import { ROOT } from '../checkout.js'
import { listOfficialPlugins } from './composition.ts'

const BUNDLE = join(ROOT, 'packages/bundle')
const WEB = join(ROOT, 'packages/web')
const LAYERS = ['cordis.patch.yml', 'profiles/web.patch.yml', 'profiles/web-stock.patch.yml']

/**
 * Builds the web profile as a patch to stock dsh's: a plugin entry that both have is configured, one that only dsh has
 * is disabled, and one that only Reins has is added. `sources` maps each export of the bundle to its module.
 */
export function buildStockPatch(): { patches: Patch[]; sources: Record<string, string> } {
  const plugins = listOfficialPlugins()
  const sources: Record<string, string> = {}
  const toExportedEntry = (row: LoaderEntry): LoaderEntry => {
    if (!row.name.startsWith('@reins/')) return row
    const from = join(row.name.startsWith('@reins/web') ? WEB : BUNDLE, 'package.json')
    sources[row.id] = plugins.find(({ name }) => name === row.name)?.source ?? createRequire(from).resolve(row.name)
    // dsh finds a package's browser code only through a plugin entry that names the package itself.
    return { ...row, name: row.name === '@reins/web' ? '@reins/bundle' : `@reins/bundle/${row.id}` }
  }

  const pluginRows = Object.fromEntries(plugins.map(({ directory, rows }) => [directory, rows.map(toExportedEntry)]))
  const layers = LAYERS.map((file) => loadOverlayPatches('build', join(BUNDLE, file)))
  const rows = composeEntries([...layers, [{ id: 'reins-host', config: { pluginRows } }]])
    .filter(({ disabled }) => disabled !== true)
    .map(toExportedEntry)
    .map(redirectToReinsHome)
  const isUsed = (id: string): boolean => STOCK_ONLY_ROWS.includes(id) || rows.some((row) => row.id === id)
  const patches = [
    ...STOCK_ROWS.filter((id) => !isUsed(id)).map((id) => ({ id, disabled: true })),
    ...rows.filter(({ id }) => STOCK_ROWS.includes(id)).map((row) => ({ ...row, disabled: false })),
    { insert: rows.filter(({ id }) => !STOCK_ROWS.includes(id)) },
  ]
  return { patches, sources }
}

/** Conversations are stored in Reins's home directory, not dsh's, so that the terminal finds them. */
function redirectToReinsHome(row: LoaderEntry): LoaderEntry {
  const json = JSON.stringify(row)
  if (!json.includes('dshHomePath(')) return row
  return { ...JSON.parse(json.replaceAll('dshHomePath(', 'ctx.reinsHost.homePath(')), inject: ['reinsHost'] }
}
