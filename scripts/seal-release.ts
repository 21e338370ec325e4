// `node scripts/seal-release.ts DIRECTORY URL`: adds the checksums and install.sh to a directory of archives. It runs
// in the job that may publish, so it needs nothing installed.
import { createHash } from 'node:crypto'
import { globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './checkout.js'

const [directory, releasesUrl] = process.argv.slice(2)
if (!directory || !releasesUrl || !/^https?:\/\/[^\s']+$/.test(releasesUrl)) {
  throw new Error('Pass the directory of the archives, and the URL of the releases.')
}
const archives = globSync('reins-*.tar.gz', { cwd: directory }).toSorted()
if (archives.length === 0) throw new Error(`There is no archive in ${directory}.`)

const computeChecksum = (name: string): string =>
  createHash('sha256')
    .update(readFileSync(join(directory, name)))
    .digest('hex')

const installer = readFileSync(join(ROOT, 'install.sh'), 'utf8')
writeFileSync(
  join(directory, 'install.sh'),
  installer.replace("STAMPED_URL=''", () => `STAMPED_URL='${releasesUrl}'`),
)
writeFileSync(
  join(directory, 'SHA256SUMS'),
  [...archives, 'install.sh'].map((name) => `${computeChecksum(name)}  ${name}\n`).join(''),
)
