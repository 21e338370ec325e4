// `npm run catalog`: regenerates the shipped model catalog from the latest pi-ai and genai-prices.
import { execFileSync } from 'node:child_process'
import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { getAssetPath } from '@reins/base'
import { extract } from 'tar'
import { SHIPPED_CATALOG_PATH } from '../src/catalog/catalog.ts'
import { FORMAT_VERSION, formatCatalog } from '../src/catalog/format.ts'
import { mergeRows } from '../src/catalog/merge.ts'
import { PI_PACKAGE, readPiPackage } from '../src/catalog/pi-package.ts'
import { convertPriceList } from './price-list.ts'

using directory = mkdtempDisposableSync(join(tmpdir(), 'reins-catalog-'))

/** Downloads the latest release of `name` without its dependencies. */
function downloadPackage(name: string): { source: string; file: string } {
  const runNpm = (...args: string[]): string => execFileSync('npm', args, { cwd: directory.path, encoding: 'utf8' })
  const { version, license } = JSON.parse(runNpm('view', `${name}@latest`, 'version', 'license', '--json'))
  if (license !== 'MIT') throw new Error(`${name} ${version} has the license ${license}, not MIT. Review its terms.`)
  const source = `${name}@${version}`
  return { source, file: join(directory.path, runNpm('pack', source, '--silent').trim()) }
}

const pi = downloadPackage(PI_PACKAGE)
const priceList = downloadPackage('@pydantic/genai-prices')
await extract({ file: priceList.file, cwd: directory.path })

const update = await readPiPackage(readFileSync(pi.file))
const { generatedAt } = update
const rows = await convertPriceList(
  await import(join(directory.path, 'package/dist/index.js')),
  generatedAt.slice(0, 10),
)
mergeRows(rows, update)
const header = { version: FORMAT_VERSION, generatedAt, sources: [pi.source, priceList.source] }
writeFileSync(getAssetPath(SHIPPED_CATALOG_PATH), formatCatalog(header, rows))
console.log(`${SHIPPED_CATALOG_PATH} has ${rows.size} model IDs from ${header.sources.join(' and ')}.`)
