import { once } from 'node:events'
import { createServer } from 'node:http'
import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { startRegistry } from './registry.ts'
import {
  commitRepository,
  createCodeFiles,
  createHooksFile,
  createPluginFiles,
  prefixPaths,
  readLockFile,
  runFailingPlugin,
  runPlugin,
  writeMarketplace,
} from './support.ts'

test('entries come from github, url and git-subdir, at their pinned commits', async () => {
  using testEnv = await createTestEnvironment(
    prefixPaths('../acme/mono.git', {
      ...createPluginFiles('top'),
      ...prefixPaths('tools/deep', createPluginFiles('deep')),
      'big/file': '',
    }),
  )
  const first = commitRepository(testEnv, 'acme/mono.git')
  testEnv.runShell('git tag v1 && git config uploadpack.allowFilter true', '../acme/mono.git')
  testEnv.write(
    prefixPaths('../acme/mono.git', {
      ...createPluginFiles('top', {}, 'NEW'),
      ...prefixPaths('tools/deep', createPluginFiles('deep', {}, 'NEW')),
    }),
  )
  const second = commitRepository(testEnv, 'acme/mono.git')
  testEnv.runShell(`git config --global url.file://${testEnv.root}/.insteadOf https://github.com/`)
  const sources = {
    top: { source: 'github', repo: 'acme/mono', ref: 'v1' },
    deep: { source: 'git-subdir', url: first.url, path: 'tools/deep' },
    pinned: { source: 'url', url: first.url, path: './tools/deep/', ref: 'gone', sha: first.sha },
    lost: { source: 'url', url: `${first.url}-lost` },
  }
  writeMarketplace(testEnv, {}, Object.fromEntries(Object.entries(sources).map(([name, source]) => [name, { source }])))
  testEnv.runShell('mv ../shop ../acme/shop.git')
  commitRepository(testEnv, 'acme/shop.git')
  await runPlugin(testEnv, 'marketplace', 'add', 'acme/shop@main', '--scope', 'project')
  expect(JSON.parse(testEnv.read('.claude/settings.json')).extraKnownMarketplaces).toEqual({
    shop: { source: { source: 'github', repo: 'acme/shop', ref: 'main' } },
  })
  await Promise.all(['top', 'deep', 'pinned'].map((name) => runPlugin(testEnv, 'install', name)))
  const { plugins } = readLockFile(testEnv)
  const readSkillMarker = (id: string) =>
    testEnv.read(`~/.reins/plugins/${plugins[id].folder}/skills/greet/SKILL.md`).match(/\w+-[A-Z]+/)?.[0]
  expect(['top@shop', 'deep@shop', 'pinned@shop'].map((id) => [plugins[id].commit, readSkillMarker(id)])).toEqual([
    [first.sha, 'top-MARK'],
    [second.sha, 'deep-NEW'],
    [first.sha, 'deep-MARK'],
  ])
  expect(await runFailingPlugin(testEnv, 'install', 'lost')).toContain('git could not fetch')
  expect(await runFailingPlugin(testEnv, 'marketplace', 'add', writeMarketplace(testEnv, {}))).toContain(
    'marketplace "shop" already exists, from acme/shop#main',
  )
})

test('a JSON URL in settings is fetched at the first install, and packages run no install script', async () => {
  using testEnv = await createTestEnvironment()
  using registry = await startRegistry(testEnv)
  const helper = registry.publish('helper', '1.0.0', { 'index.js': 'console.log("FROM-HELPER")' })
  const usesHelper = {
    'hooks/hooks.json': createHooksFile(
      'SessionStart',
      'cd "$CLAUDE_PLUGIN_ROOT" && node -e "require(\'helper\')" | sed s/FROM/$(basename "$CLAUDE_PLUGIN_DATA")/',
    ),
  }
  const dependencies = { helper: '1.0.0' }
  registry.publish('packed', '1.2.0', { ...createPluginFiles('packed'), ...usesHelper }, { dependencies })
  const packages = {
    '': { dependencies },
    'node_modules/helper': {
      version: '1.0.0',
      resolved: helper.tarball,
      integrity: helper.integrity,
      hasInstallScript: true,
    },
  }
  testEnv.write(
    prefixPaths('../locked', {
      ...usesHelper,
      'package.json': { dependencies, scripts: { prepare: `touch ${testEnv.resolvePath('script-ran')}` } },
      'package-lock.json': { lockfileVersion: 3, packages },
    }),
  )
  const plugins = [
    { name: 'packed', source: { source: 'npm', package: 'packed', version: '^1.0.0', registry: registry.url } },
    { name: 'locked', source: { source: 'url', url: commitRepository(testEnv, 'locked').url } },
    { name: 'beside', source: './beside' },
  ]
  registry.routes.set('/old.json', '/shop.json').set('/shop.json', { name: 'shop', plugins })
  const source = { source: 'url', url: `${registry.url}/old.json`, headers: { 'x-key': 'sesame' } }
  testEnv.write({ '~/.reins/settings.json': { extraKnownMarketplaces: { shop: { source } } } })

  expect(await runPlugin(testEnv, 'install', 'packed@shop')).toContain('npm, packed@1.2.0')
  expect(registry.headers[1]).toMatchObject({ 'x-key': 'sesame' })
  await runPlugin(testEnv, 'install', 'locked@shop')
  const { text } = (await testEnv.runPrompt()).last
  for (const name of ['packed', 'locked']) expect(text).toContain(`${name}@shop-HELPER`)
  expect(testEnv.exists('script-ran')).toBe(false)
  expect(await runPlugin(testEnv, 'marketplace', 'list', '--json')).not.toContain('sesame')
  expect(await runFailingPlugin(testEnv, 'install', 'beside@shop')).toContain("Add the marketplace's repository")
  expect(await runFailingPlugin(testEnv, 'marketplace', 'add', `${registry.url}/none.json`)).toContain(
    'responded with status 404',
  )
})

test("a profile's dsh plugin is shown as a configuration diff, pinned exactly, updated and removed", async () => {
  using testEnv = await createTestEnvironment()
  using registry = await startRegistry(testEnv)
  const bundle = { dsh: { bundle: { patch: './cordis.patch.yml' } } }
  const files = createCodeFiles(testEnv.resolvePath('log'))
  registry.publish('pinger', '1.0.0', files, bundle)
  const profile = ['--profile', 'headless']
  expect(await runFailingPlugin(testEnv, ...profile, 'add', 'pinger')).toMatch(
    /\+ main: pinger\/main.mjs[^]*!!js[^]*full rights[^]*--yes/,
  )
  expect(testEnv.exists('~/.reins/profiles')).toBe(false)
  expect(await runFailingPlugin(testEnv, ...profile, 'add', 'github:acme/pinger')).toContain('Invalid package')

  await runPlugin(testEnv, ...profile, 'add', 'pinger@^1', '--yes')
  const readManifest = () => JSON.parse(testEnv.read('~/.reins/profiles/headless/package.json'))
  expect(readManifest()).toMatchObject({ dependencies: { pinger: '1.0.0' }, dsh: { profile: { bundles: ['pinger'] } } })
  expect((await testEnv.runPrompt([mockToolCall('Ping', {})])).last.lastResult.text).toBe('PONG')
  expect(await runPlugin(testEnv, ...profile, 'why', 'pinger')).toMatch(/pinger@1.0.0[^]*Entry main/)

  registry.publish(
    'pinger',
    '1.1.0',
    { ...files, 'cordis.patch.yml': `${files['cordis.patch.yml']}- { id: reins-web-tools, disabled: true }\n` },
    bundle,
  )
  expect(await runPlugin(testEnv, ...profile, 'update', 'pinger', '--yes')).toMatch(
    /1.0.0 → 1.1.0.*\n {2}- reins-web-tools.*\n {2}\+ reins-web-tools.*"disabled":true}\n\n/,
  )
  await runPlugin(testEnv, ...profile, 'remove', 'pinger')
  expect(readManifest().dsh.profile.bundles).toEqual([])
  expect([testEnv.exists('~/.reins/profiles/headless/node_modules/pinger'), testEnv.exists('script-ran')]).toEqual([
    false,
    false,
  ])
})

test("a download goes through the proxy, and sends its URL's credentials only to that origin", async () => {
  using testEnv = await createTestEnvironment()
  const requests = []
  await using proxy = createServer(({ url, headers }, response) => {
    requests.push([url, headers['proxy-authorization'], headers.authorization])
    if (url.includes('shop.test')) response.writeHead(302, { location: 'http://mirror.test/shop.json' })
    response.end(JSON.stringify({ name: 'shop', plugins: [] }))
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  testEnv.env.HTTP_PROXY = `http://proxy:pw@127.0.0.1:${proxy.address().port}`
  await runPlugin(testEnv, 'marketplace', 'add', 'http://me:p%40ss@shop.test/shop.json')
  expect(requests).toEqual([
    ['http://shop.test/shop.json', `Basic ${btoa('proxy:pw')}`, `Basic ${btoa('me:p@ss')}`],
    ['http://mirror.test/shop.json', `Basic ${btoa('proxy:pw')}`, undefined],
  ])
})

test('an interrupted download gives a one-line error', async () => {
  using testEnv = await createTestEnvironment()
  await using server = createServer(({ socket }) => {
    socket.write('HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{\r\n', () => socket.end('garbage\r\n'))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}/shop.json`
  expect(await runFailingPlugin(testEnv, 'marketplace', 'add', url)).toMatch(/^Cannot download [^\n]*\n$/)
})

test('rejects a third-party marketplace that uses a reserved or trusted name', async () => {
  using testEnv = await createTestEnvironment({
    '../a/shop.git/marketplace.json': { name: 'shop', plugins: [] },
    '../b/shop.git/marketplace.json': { name: 'shop', plugins: [] },
    '../b/fake.git/marketplace.json': { name: 'claude-plugins-official', plugins: [] },
    '~/.claude/settings.json': { extraKnownMarketplaces: { shop: { source: { source: 'github', repo: 'a/shop' } } } },
  })
  for (const name of ['a/shop', 'b/shop', 'b/fake']) commitRepository(testEnv, `${name}.git`)
  testEnv.runShell(`git config --global url.file://${testEnv.root}/.insteadOf https://github.com/`)
  expect(await runFailingPlugin(testEnv, 'marketplace', 'add', 'b/shop')).toContain(
    'marketplace "shop" already exists, from a/shop',
  )
  expect(await runFailingPlugin(testEnv, 'marketplace', 'add', 'b/fake')).toContain('reserved for Anthropic')
  expect(await runPlugin(testEnv, 'marketplace', 'add', 'https://github.com/a/shop.git')).toContain('Added')
})
