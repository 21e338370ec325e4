import { statSync } from 'node:fs'
import { createTestEnvironment, mockBashCall, mockText, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'
import { createVendorEnvironment, openConversation, READ, SETTINGS } from './support.ts'
import { startVendor } from './vendors/vendor.ts'

const STORE = '~/.reins/credentials.json'
const NO_ANTHROPIC = { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined }

test("stored API keys reach no command, hook or saved file, while the user's environment variables do", async () => {
  const vendor = await startVendor('openai', [mockBashCall('env > seen; sh show.sh')])
  const hooks = { PostToolUse: [{ hooks: [{ type: 'command', command: '(env; cat) > hooked' }] }] }
  using testEnv = await createVendorEnvironment({ vendor }, { hooks })
  testEnv.write({ '.env': 'VENDOR_KEY=from-the-project\n', 'show.sh': 'cat ~/.reins/.env' })
  const run = await testEnv.run(['-p', 'go', '--allowedTools', 'Bash'], {
    env: { GITHUB_TOKEN: 'the-users-own-token' },
  })
  expect(run.code).toBe(0)
  expect(vendor.requests[1].raw).toMatch(/VENDOR_KEY=\[masked key \w+\]/)
  expect(testEnv.read('seen')).toContain('the-users-own-token')
  expect(testEnv.read('seen') + testEnv.read('hooked') + vendor.requests[1].raw).not.toContain(vendor.key)
  await testEnv.run(['-p', 'again', '--continue'])
  expect(vendor.requests[2].raw).not.toContain(vendor.key)
  expect(testEnv.runShell(`grep -rl ${vendor.key} ~`)).toBe(`${testEnv.resolvePath('~/.reins/.env')}\n`)
  expect(statSync(testEnv.resolvePath('~/.reins/.env')).mode & 0o777).toBe(0o600)
})

test('masks an API key in a file, and denies a Write or Edit that contains the mask', async () => {
  using testEnv = await createTestEnvironment({ config: 'key=scripted-model-key\nshort=ollama\nport=1\n' })
  const env = { OPENAI_API_KEY: 'ollama' }
  await runScriptedTurn(
    testEnv,
    ['--allowedTools', 'Write,Edit'],
    async ({ callTool }) => {
      const { text } = await callTool('Read', { file_path: 'config' })
      const [mask] = /\[masked key \w+\]/.exec(text)
      expect(text).toContain('short=ollama')
      expect(await callTool('Write', { file_path: 'config', content: `key=${mask}\n` })).toMatchObject({
        isError: true,
        text: expect.stringContaining('real API key'),
      })
      expect(await callTool('Edit', { file_path: 'config', old_string: 'port=1', new_string: mask })).toMatchObject({
        isError: true,
      })
      expect(
        await callTool('Edit', { file_path: 'config', old_string: 'port=1', new_string: '# [masked key 000000]' }),
      ).toMatchObject({ isError: false })
    },
    { env },
  )
  expect(testEnv.read('config')).toBe('key=scripted-model-key\nshort=ollama\n# [masked key 000000]\n')
})

test('reads the API key for each request', async () => {
  const vendor = await startVendor('openai', [], { key: '' })
  using testEnv = await createVendorEnvironment({ vendor })
  testEnv.write({ '~/.reins/.env': '\uFEFFexport VENDOR_KEY="first"\r\n' })
  vendor.steps.push(() => (testEnv.write({ '~/.reins/.env': 'VENDOR_KEY=second' }), READ))
  await using reins = await openConversation(testEnv)
  await reins.send('go')
  expect(vendor.requests.map(({ headers }) => headers.authorization)).toEqual(['Bearer first', 'Bearer second'])
})

test('sends a stored API key only to the origin that it was saved for', async () => {
  using testEnv = await createTestEnvironment({
    [STORE]: {
      version: 1,
      credentials: { 'provider/anthropic': { key: 'stored', origin: 'https://api.anthropic.com' } },
    },
  })
  await using reins = await openConversation(testEnv, { env: { ANTHROPIC_API_KEY: undefined } })
  await reins.send('go')
  expect(JSON.stringify(testEnv.model.requests[0].headers)).not.toContain('stored')
})

test('reins provider supports add, key, refresh, default, list and remove', async () => {
  const vendor = await startVendor('openai', [mockText('from mine')], {
    models: [{ id: 'big', max_model_len: 40_000 }],
  })
  using testEnv = await createTestEnvironment({ [SETTINGS]: '{\n  // mine\n  "theme": "dark"\n}\n' })
  const runProvider = async (args, stdin?) => testEnv.run(['provider', ...args.split(' ')], { stdin })
  expect(await runProvider('add mine')).toMatchObject({ code: 1, stderr: expect.stringContaining('--base-url') })
  await runProvider(`add mine --base-url ${vendor.url}`)
  expect(await runProvider('key mine', `${vendor.key}\n`)).toMatchObject({
    code: 0,
    stdout: 'Saved the API key for mine.\n',
  })
  expect(statSync(testEnv.resolvePath(STORE)).mode & 0o777).toBe(0o600)
  expect((await runProvider('refresh mine')).stdout).toBe('mine has 1 model.\n')
  expect((await runProvider('default mine')).stdout).toContain('start on mine/big')
  expect((await runProvider('list')).stdout).toMatch(/mine \(default\) +openai +http\S+ +the credential store/)
  expect((await testEnv.run(['-p', 'go'])).stdout).toBe('from mine\n')
  expect(vendor.requests[0].body).toMatchObject({ model: 'big', max_tokens: 10_000 })
  await runProvider('remove mine')
  expect(testEnv.read(STORE) + testEnv.read(SETTINGS)).not.toMatch(/"mine"|0123456789/)
  expect(testEnv.read(SETTINGS)).toContain('// mine')
})

test('/onboard tests an API key before saving it, and the conversation then uses it', async () => {
  const vendor = await startVendor('openai')
  using testEnv = await createTestEnvironment()
  await using reins = await openConversation(testEnv, { env: { ...NO_ANTHROPIC, DEEPSEEK_BASE_URL: vendor.url } })
  const keyForm = await (await reins.send('/onboard')).submit({ provider: 'deepseek' })
  expect(keyForm.form.fields).toMatchObject([{ name: 'key', kind: 'secret' }])
  const retryForm = await keyForm.submit({ key: 'wrong-key' })
  expect(retryForm.form.body).toMatch(/Setup failed.*401/)
  expect([retryForm.form.body.includes('wrong-key'), testEnv.exists(STORE)]).toEqual([false, false])
  expect((await retryForm.submit({ key: ` ${vendor.key}\n` })).text).toMatch(/DeepSeek works.*deepseek\/deepseek-flash/)
  expect(await reins.send('go')).toMatchObject({ kind: 'completed' })
  expect(testEnv.read(SETTINGS)).not.toContain(vendor.key)
})

test('/provider add connects a custom server without changing the default', async () => {
  const vendor = await startVendor('openai', [], { key: '', models: [{ id: 'qwen3' }] })
  using testEnv = await createTestEnvironment()
  await using reins = await openConversation(testEnv, { host: { ask: () => {} } })
  const first = await (await reins.send('/provider')).items.at(-1).choose()
  const urlForm = await first.submit({ provider: 'custom' })
  const models = await urlForm.submit({ name: 'box', api: 'openai', baseUrl: vendor.url })
  expect(models.form.fields[0].options).toEqual([{ value: 'qwen3' }])
  await models.submit({ model: 'qwen3' })
  expect(reins.conversation.route.provider).toBe('anthropic')
  expect((await reins.send('/model')).items.map(({ label }) => label)).toContain('box/qwen3')
  expect(await reins.send('/provider key box sk-typed-in-the-open')).toMatchObject({ isError: true })
})

test('masks an API key in a file that the prompt mentions', async () => {
  using testEnv = await createTestEnvironment({ config: 'key=scripted-model-key\n' })
  const { last } = await testEnv.runPrompt([], { prompt: 'look at @config' })
  expect(last.text).toMatch(/key=\[masked key/)
})
