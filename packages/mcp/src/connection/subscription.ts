import { setTimeout as sleep } from 'node:timers/promises'
import { type Client, ProtocolError, ProtocolErrorCode } from '@modelcontextprotocol/client'

const ACKNOWLEDGEMENT_WAIT_MS = 250
const MIN_REOPEN_DELAY_MS = 500
const MAX_REOPEN_DELAY_MS = 60_000

/**
 * Keeps a `subscriptions/listen` stream open until the client closes, since a modern server sends list changes only
 * there. Resolves when the lists can be loaded: a stream that opens later calls `onListChanged`, so no change is missed.
 */
export async function subscribeToListChanges(client: Client, onListChanged: () => void): Promise<void> {
  const { tools, prompts } = client.getServerCapabilities() ?? {}
  if (!tools?.listChanged && !prompts?.listChanged) return
  const filter = { toolsListChanged: tools?.listChanged, promptsListChanged: prompts?.listChanged }
  const acknowledged = Promise.withResolvers<void>()
  let onOpen = acknowledged.resolve

  const keepOpen = async (): Promise<void> => {
    for (let delayMs = MIN_REOPEN_DELAY_MS; client.transport; delayMs = Math.min(delayMs * 2, MAX_REOPEN_DELAY_MS)) {
      try {
        const { closed } = await client.listen(filter)
        const openedAt = Date.now()
        onOpen()
        await closed
        if (Date.now() - openedAt > MAX_REOPEN_DELAY_MS) delayMs = MIN_REOPEN_DELAY_MS
      } catch (error) {
        acknowledged.resolve()
        if (error instanceof ProtocolError && error.code === Number(ProtocolErrorCode.MethodNotFound)) return
      }
      await sleep(delayMs, undefined, { ref: false })
    }
  }
  void keepOpen()
  await Promise.race([acknowledged.promise, sleep(ACKNOWLEDGEMENT_WAIT_MS, undefined, { ref: false })])
  onOpen = onListChanged
}
