import type { Context } from '@deepseek-ai/cordis'
import { print, printJson, printWarning } from '@reins/base'
import type { Flags, Project } from '@reins/config'
import { type Conversation, type ConversationEvent, createMessageDisplay } from '@reins/runtime'
import type { PromptResultAccumulator } from '../messages/result-accumulator.ts'
import { createMessage } from '../messages/message.ts'

/** An output format of print mode. */
export interface Output {
  /** Called before each prompt. */
  onPromptStart?(conversation: Conversation): void
  /** Called for each event, including those of subagents. */
  onEvent?(conversation: Conversation, onEvent: ConversationEvent): void
  onSwitch?(from: Conversation, to: Conversation): void
  writeResult(conversation: Conversation, accumulator: PromptResultAccumulator): Promise<void>
  /** Resolves once everything so far has been written. */
  flush?(): Promise<void>
}

export async function createOutput(ctx: Context, project: Project, flags: Flags): Promise<Output> {
  if (flags.outputFormat === 'stream-json') {
    const { MessageStream } = await import('../messages/stream.ts')
    return new MessageStream(ctx, project, flags)
  }
  const showsProgress = flags.verbose || process.stderr.isTTY
  return {
    onEvent: showsProgress ? new (await import('./progress.ts')).ProgressPrinter(process.stderr).printEvent : undefined,
    async writeResult(conversation, accumulator) {
      await accumulator.transformAnswer((text) => createMessageDisplay(conversation)(text, true))
      return flags.outputFormat === 'json' ? printResultMessage(conversation, accumulator) : printAnswer(accumulator)
    },
  }
}

async function printResultMessage(conversation: Conversation, accumulator: PromptResultAccumulator): Promise<void> {
  const { createResultMessage } = await import('../messages/result.ts')
  printJson(createMessage(conversation, await createResultMessage(conversation, accumulator)))
}

function printAnswer({ error, outcome, answer }: PromptResultAccumulator): void {
  if (error !== undefined) return printWarning(error)
  if (answer) print(answer)
  if ('reason' in outcome && outcome.reason) printWarning(outcome.reason)
}
