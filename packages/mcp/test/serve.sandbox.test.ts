import { once } from 'node:events'
import { createServer } from 'node:http'
import { createTestEnvironment } from '@reins/testkit'
import { expect, onTestFinished, test } from 'vitest'
import { connectClient } from './serve-client.ts'

test('a sandboxed command from the client cannot reach a host that is not allowed', async () => {
  using testEnv = await createTestEnvironment({ '.claude/settings.json': { sandbox: { enabled: true } } })
  const server = createServer((_request, response) => response.end('REACHED')).listen(0, '127.0.0.1')
  onTestFinished(() => server.close().closeAllConnections())
  await once(server, 'listening')
  const { callTool } = await connectClient(testEnv)
  const command = `curl -s --noproxy '' -w 'status=%{http_code}' http://127.0.0.1:${server.address().port}`
  expect((await callTool('Bash', { command })).content[0].text).toContain('status=403')
})
