import { createHash } from 'node:crypto'
import { getErrorMessage, hasCode, readBoundedBody, replaceFile, UserError } from '@reins/base'
import { parseLooseJson } from '@reins/compat/json'
import { type Project, readEnv } from '@reins/config'
import * as z from 'zod/mini'
import { sendRequest } from '../wire/http.ts'
import { getRefreshedCatalogPath, invalidateModelCatalog, ModelCatalog } from './catalog.ts'
import { FORMAT_VERSION, formatCatalog } from './format.ts'
import { mergeRows } from './merge.ts'
import { PI_PACKAGE, readPiPackage } from './pi-package.ts'

const MAX_DOWNLOAD_BYTES = 32 * 1024 * 1024
const TIMEOUT_MS = 60_000
const MAX_REDIRECTS = 3
/** A catalog dated far ahead would outrank every later one. */
const MAX_CLOCK_SKEW_MS = 24 * 60 * 60_000

const Release = z.object({
  version: z.string(),
  dist: z.object({ tarball: z.url({ protocol: /^https?$/ }), integrity: z.string() }),
})

/** Updates the user's copy of the catalog, and returns what happened. If this throws, no file has changed. */
export async function refreshCatalog(project: Project, signal: AbortSignal | undefined): Promise<string> {
  const file = getRefreshedCatalogPath(project.paths)
  const catalog = new ModelCatalog(file)
  try {
    if (hasCode(catalog.error, 'newer-format')) throw catalog.error
    const { version, tarball } = await downloadPackage(project, signal)
    const update = await readPiPackage(tarball)
    const generatedAt = Date.parse(update.generatedAt)
    if (generatedAt > Date.now() + MAX_CLOCK_SKEW_MS)
      throw new UserError('bad-catalog', `The download is dated ${formatDay(generatedAt)}, which is in the future.`)
    if (generatedAt <= catalog.generatedAt && catalog.error === undefined)
      return `The model catalog of ${formatDay(catalog.generatedAt)} is up to date.`
    const rows = catalog.readAllRows()
    mergeRows(rows, update)
    const header = { version: FORMAT_VERSION, generatedAt: update.generatedAt, sources: [`${PI_PACKAGE}@${version}`] }
    replaceFile(file, formatCatalog(header, rows))
    invalidateModelCatalog(project.paths)
    project.reload()
    return `The model catalog is now that of ${formatDay(Math.max(generatedAt, catalog.generatedAt))}.`
  } catch (error) {
    throw new UserError(
      'catalog-not-refreshed',
      `The model catalog of ${formatDay(catalog.generatedAt)} is kept, since its update failed: ${getErrorMessage(error)}`,
      { cause: error },
    )
  }
}

const formatDay = (time: number): string => new Date(time).toISOString().slice(0, 10)

async function downloadPackage(
  project: Project,
  callerSignal: AbortSignal | undefined,
): Promise<{ version: string; tarball: Buffer }> {
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(callerSignal ? [callerSignal] : [])])
  const registry = readEnv(project.env, 'REINS_CATALOG_REGISTRY').replace(/\/$/, '')
  const url = URL.parse(`${registry}/${PI_PACKAGE}/latest`)
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UserError('bad-catalog', 'REINS_CATALOG_REGISTRY must be a URL that starts with http:// or https://.')
  const release = Release.safeParse(parseLooseJson((await download(project, url, signal)).toString()).value).data
  if (!release) throw new UserError('bad-catalog', `${url.host} did not describe a release of ${PI_PACKAGE}.`)
  const tarball = await download(project, new URL(release.dist.tarball), signal)
  if (!release.dist.integrity.split(' ').includes(`sha512-${createHash('sha512').update(tarball).digest('base64')}`))
    throw new UserError('bad-catalog', `The download of ${PI_PACKAGE} does not match its checksum.`)
  return { version: release.version, tarball }
}

async function download(project: Project, url: URL, signal: AbortSignal, redirectCount = 0): Promise<Buffer> {
  const response = await sendRequest({ project, url, headers: {}, signal })
  const { statusCode: status = 500, headers } = response
  if (status !== 200) {
    response.destroy()
    // Registry mirrors redirect to their storage.
    if (status < 400 && headers.location && redirectCount < MAX_REDIRECTS)
      return download(project, new URL(headers.location, url), signal, redirectCount + 1)
    throw new UserError('bad-catalog', `${url.host} responded with status ${status}.`)
  }
  const { body, isTruncated } = await readBoundedBody(response, MAX_DOWNLOAD_BYTES)
  if (isTruncated)
    throw new UserError('bad-catalog', `The response from ${url.host} exceeds ${MAX_DOWNLOAD_BYTES} bytes.`)
  return body
}
