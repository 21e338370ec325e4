import { once } from 'node:events'
import { onTestFinished } from 'vitest'

export async function startServer(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.closeAllConnections()
    server.close()
  })
  return server.address().port
}
