import { once } from 'node:events'
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { CHECKOUT_ROOT, createTestEnvironment } from '@reins/testkit'
import { runInShellEnvironment } from '../support.ts'

/** Serves each directory of `releases` in GitHub's URL layout. `tamper` can override the response for an archive. */
export async function serveReleases(releases: string, newest: string) {
  const server = createServer((request, response) => {
    host.requests.push(request.url)
    const [, version = host.newest, name] =
      /^\/releases\/(?:latest\/download|download\/v(.+))\/(.+)/.exec(request.url) ?? []
    const file = join(releases, version, name ?? 'nothing')
    if (!existsSync(file)) return response.writeHead(404).end()
    if (host.tamper && name.endsWith('.tar.gz')) return host.tamper(response, readFileSync(file))
    return response.end(readFileSync(file))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const host = {
    address: `http://127.0.0.1:${server.address().port}/releases`,
    newest,
    requests: [],
    tamper: undefined,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  }
  return host
}

export const sealRelease = (directory: string, address: string) =>
  runInShellEnvironment(process.execPath, ['scripts/seal-release.ts', directory, address], CHECKOUT_ROOT)

/**
 * Creates an environment whose PATH has the system's executables but no Node, and whose command is the one install.sh
 * creates.
 */
export async function createEnvWithoutNode(files = {}) {
  const testEnv = await createTestEnvironment(files)
  const programs = join(testEnv.root, 'programs')
  mkdirSync(programs)
  for (const directory of ['/usr/bin', '/bin']) {
    for (const name of readdirSync(directory).filter((other) => !/^(node|npm|npx|reins)/.test(other))) {
      if (existsSync(join(directory, name)) && !existsSync(join(programs, name)))
        symlinkSync(join(directory, name), join(programs, name))
    }
  }
  testEnv.env.PATH = programs
  testEnv.command = [testEnv.resolvePath('~/.local/bin/reins')]
  return testEnv
}

/** Runs `command` instead of Reins in `testEnv`. */
export function runExternalCommand(testEnv, command, args, options = {}) {
  const reins = testEnv.command
  testEnv.command = [command]
  const done = testEnv.run(args, options)
  testEnv.command = reins
  return done
}

export const runInstaller = (testEnv, args, options = {}) =>
  runExternalCommand(testEnv, '/bin/sh', [join(CHECKOUT_ROOT, 'install.sh'), ...args], options)
