import type { Conversation } from '@reins/runtime'
import { saveOutput, saveOutputFile, type TextChunks } from './store.ts'
import { canRetrieveOutputs } from './tool.ts'

/**
 * Stores full outputs that the model can read with the `context_retrieve` tool: `ctx.outputStore`. A profile without the
 * `reins-compaction` entry does not have it.
 */
export interface OutputStore {
  /** Returns whether `conversation` has the `context_retrieve` tool. If not, its outputs must not be shortened. */
  canRetrieve(conversation: Conversation): boolean
  /** Stores the concatenation of `chunks`, with secrets masked, and returns its ID. */
  save(conversation: Conversation, chunks: TextChunks): Promise<string>
  /** Like `save`, for the `outputFile` of a tool result, in which secrets are already masked. */
  saveFile(conversation: Conversation, outputFile: string): Promise<string>
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    outputStore: OutputStore
  }
}

export const OUTPUT_STORE: OutputStore = { canRetrieve: canRetrieveOutputs, save: saveOutput, saveFile: saveOutputFile }
