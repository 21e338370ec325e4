import { join } from 'node:path'
import { listDirectory, readText } from '@reins/base'
import type { AppPaths } from '@reins/config'
import type * as z from 'zod/mini'
import { Charge, getUsageFilePath } from './charge.ts'

const MAX_BYTES = 256 * 1024 * 1024

/** Lists the record directory of every saved conversation. */
export function listRecordDirectories({ reinsHome }: AppPaths): string[] {
  const root = join(reinsHome, 'conversations')
  return listDirectory(root).flatMap((project) =>
    listDirectory(join(root, project)).map((id) => join(root, project, id)),
  )
}

/** The charges in a conversation's record directory. A line that a crash truncated is omitted. */
export function readCharges(recordDirectory: string, schema: z.ZodMiniType<Charge> = Charge): Charge[] {
  const charges: Charge[] = []
  for (const line of (readText(getUsageFilePath(recordDirectory), MAX_BYTES) ?? '').split('\n')) {
    try {
      // The file starts with a line break, and a thrown error is slow.
      if (line) charges.push(schema.parse(JSON.parse(line)))
    } catch {
      continue
    }
  }
  return charges
}
