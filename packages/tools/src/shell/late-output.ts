import { escapeReminderTags, truncateToLine } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import { CommandOutput } from './output.ts'

const TAIL_LENGTH = 30_000
const MAX_COMMAND_LENGTH = 80

interface LateOutput {
  add: (text: string) => void
  close: () => void
}

/** Saves to `path` what a process such as `server &` prints after `command` has exited, and tells the model once. */
export function createLateOutput(conversation: Conversation, command: string, path: string): LateOutput {
  const { ctx, project } = conversation
  let sink: { output: CommandOutput; masker: ReturnType<typeof ctx.models.masker> } | undefined
  return {
    add(text) {
      if (!sink) {
        sink = { output: new CommandOutput(path, TAIL_LENGTH), masker: ctx.models.masker(project) }
        sink.output.save()
        const label = escapeReminderTags(truncateToLine(ctx.models.mask(project, command), MAX_COMMAND_LENGTH))
        if (sink.output.file) conversation.remind(`A process left running by \`${label}\` prints to ${path}.`)
      }
      sink.output.add(sink.masker.add(text))
    },
    close() {
      sink?.output.add(sink.masker.end())
      sink?.output.close()
    },
  }
}
