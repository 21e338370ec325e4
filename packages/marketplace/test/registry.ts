import { hash } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { FileContents, TestEnvironment } from '@reins/testkit'
import { createSync as createTarballSync } from 'tar'
import { prefixPaths } from './support.ts'

/** A file server on loopback that is also the test environment's npm registry. A string route is a redirect. */
export async function startRegistry(testEnv: TestEnvironment) {
  const routes = new Map()
  const headers: Record<string, unknown>[] = []
  const server = createServer((request, response) => {
    headers.push(request.headers)
    const body = routes.get(request.url ?? '')
    if (typeof body === 'string') response.writeHead(302, { location: body }).end()
    else response.writeHead(body ? 200 : 404).end(Buffer.isBuffer(body) ? body : JSON.stringify(body ?? {}))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  testEnv.write({ '~/.npmrc': `registry=${url}\n` })
  const versions = new Map<string, object>()

  /** Each package has an install script that would leave a file in the project. */
  function publish(name: string, version: string, files: FileContents, more: object = {}) {
    const manifest = { name, version, scripts: { postinstall: `touch ${testEnv.resolvePath('script-ran')}` }, ...more }
    const directory = `../packages/${name}-${version}`
    testEnv.write(prefixPaths(`${directory}/package`, { ...files, 'package.json': manifest }))
    const cwd = testEnv.resolvePath(directory)
    createTarballSync({ cwd, file: `${cwd}/package.tgz`, gzip: true }, ['package'])
    const bytes = readFileSync(testEnv.resolvePath(`${directory}/package.tgz`))
    const dist = { tarball: `${url}/${name}-${version}.tgz`, integrity: `sha512-${hash('sha512', bytes, 'base64')}` }
    versions.set(name, { ...versions.get(name), [version]: { ...manifest, dist } })
    routes
      .set(`/${name}-${version}.tgz`, bytes)
      .set(`/${name}`, { name, 'dist-tags': { latest: version }, versions: versions.get(name) })
    return dist
  }
  return { url, routes, headers, publish, [Symbol.dispose]: () => server.close().closeAllConnections() }
}
