import { randomUUID } from 'node:crypto'
import { createTestEnvironment } from '@reins/testkit'
import { assert, expect, test } from 'vitest'

function requireEnv(name) {
  assert(process.env[name], `Set ${name}. See the Tests section of AGENTS.md.`)
  return process.env[name]
}

/** Only the `INTEROP_*` variables select the model, so that a developer's own API key is never used by accident. */
async function createLiveEnvironment(files) {
  const provider = { api: requireEnv('INTEROP_API'), baseUrl: requireEnv('INTEROP_BASE_URL'), apiKeyEnv: 'LIVE_KEY' }
  const settings = { model: `live/${requireEnv('INTEROP_MODEL')}`, providers: { live: provider } }
  const testEnv = await createTestEnvironment({ ...files, '~/.reins/settings.json': settings })
  testEnv.env.LIVE_KEY = process.env.INTEROP_API_KEY ?? 'none'
  return testEnv
}

test('a live model answers from a file that it reads with a tool', async () => {
  const token = randomUUID().slice(0, 8)
  using testEnv = await createLiveEnvironment({ 'token.txt': `${token}\n` })
  const run = await testEnv.run(['-p', 'Read the file token.txt, and reply with its contents.'])
  expect(run, run.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining(token) })
})
