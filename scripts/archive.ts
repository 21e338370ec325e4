// `npm run archive -- [DIRECTORY] [--level 0-9]`: builds this platform's portable archive, and prints its path.
import { mkdirSync, mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import manifest from '../package.json' with { type: 'json' }
import { resolveCallerPath, ROOT } from './checkout.js'
import { buildTypesIfMissing } from './declarations/generate.ts'
import { addLibvipsLicence, copyLibraries, copyProgram, PLATFORM } from './releasing/contents.ts'
import { downloadNode } from './releasing/node.ts'
import { packArchive } from './releasing/pack.ts'

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { level: { type: 'string', default: '9' } },
})
const outputDirectory = positionals[0] ? resolveCallerPath(positionals[0]) : join(ROOT, 'dist')
const archive = join(outputDirectory, `reins-${manifest.version}-${PLATFORM}.tar.gz`)

await buildTypesIfMissing()
using staging = mkdtempDisposableSync(join(tmpdir(), 'reins-archive-'))
copyProgram(staging.path)
downloadNode(staging.path)
copyLibraries(staging.path)
addLibvipsLicence(staging.path)
mkdirSync(outputDirectory, { recursive: true })
await packArchive(staging.path, archive, Number(values.level))
console.log(archive)
