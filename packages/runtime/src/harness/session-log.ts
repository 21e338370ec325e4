import { closeSync, fdatasync, fstatSync, fsyncSync, ftruncateSync, openSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { promisify } from 'node:util'
import type { SessionEvent, SessionHeader, SessionId } from '@deepseek-ai/dsh-session'
import type {} from '@deepseek-ai/dsh-session-persistence'
import { JsonlSessionPersistence } from '@deepseek-ai/dsh-session-persistence-jsonl'
import { retryOnDiskFull } from '@reins/base'

const syncData = promisify(fdatasync)

/** Extends dsh's JSONL persistence with ephemeral sessions and cheaper appends. */
export default class SessionLog extends JsonlSessionPersistence {
  private readonly unsaved = new Set<SessionId>()

  markEphemeral(id: SessionId): void {
    this.unsaved.add(id)
  }

  override async appendBatch(
    meta: SessionHeader,
    events: readonly SessionEvent[],
    isMaterialized: boolean,
  ): Promise<void> {
    if (this.unsaved.has(meta.id)) return
    const home = dirname(this['root'])
    if (!isMaterialized) return retryOnDiskFull(home, () => super.appendBatch(meta, events, isMaterialized))
    // A resume does not need `step/start`, so it is synced with the next batch.
    const needsSync = events.some(({ type }) => type !== 'step/start')
    const content = await this['encodeEventBatch'](events)
    await retryOnDiskFull(home, () => appendToLogFile(this.locate(meta).path, content, needsSync))
  }
}

/** dsh runs each of these calls on the thread pool, which costs more than the call. Only `fdatasync` needs a thread. */
async function appendToLogFile(file: string, content: Buffer | string, needsSync: boolean): Promise<void> {
  const descriptor = openSync(file, 'a')
  try {
    const { size } = fstatSync(descriptor)
    try {
      writeFileSync(descriptor, content)
      if (needsSync) await syncData(descriptor)
    } catch (error) {
      // The batch will be retried, so remove any partial write.
      ftruncateSync(descriptor, size)
      fsyncSync(descriptor)
      throw error
    }
  } finally {
    closeSync(descriptor)
  }
}
