import type { Conversation } from '../conversation/conversation.ts'
import type { OpenOptions } from '../conversation/conversations.ts'
import type { Form, FormAnswers } from '../conversation/display.ts'

type MaybeAsyncResult = CommandResult | Promise<CommandResult>

/** One choice in a `picker` command result. */
export interface PickerItem {
  /** The item's text. */
  label: string
  /** Secondary text that is shown with `label`. */
  detail?: string | undefined
  /** Marks the currently selected item. */
  current?: boolean
  /** Markdown to show while the item is highlighted. */
  preview?(): string | Promise<string>
  /** Called when the user selects the item. Returns the next result to show. */
  choose(): MaybeAsyncResult
}

/**
 * The result of a slash command, by `kind`: `text` (`text`), `table` (`columns`, `rows`), `prompt`, `picker`, `form`,
 * `switch`, `none`.
 */
export type CommandResult =
  | { kind: 'none' }
  | { kind: 'text'; text: string; format?: 'plain' | 'markdown' | 'diff'; isError?: boolean }
  | { kind: 'table'; title?: string; columns: string[]; rows: string[][]; footer?: string }
  | { kind: 'picker'; title: string; items: PickerItem[]; empty?: string }
  | { kind: 'form'; form: Form; submit(answers: FormAnswers): MaybeAsyncResult }
  /** Sends `text` to the model instead of the user's input. */
  | {
      kind: 'prompt'
      text: string
      /** @internal See `Prompt.instructions`. */
      instructions?: string | undefined
    }
  /** Asks the front end to close this conversation and open another. */
  | { kind: 'switch'; to: Pick<OpenOptions, 'resume' | 'fork' | 'forkAt'>; draft?: string }

/** A slash command. Register it with `ctx.slashCommands.register`. */
export interface Command {
  /** The name without the slash. */
  name: string
  /** Alternative names. A command's name takes precedence over another's alias. */
  aliases?: string[]
  /** One line for `/help` and completion. */
  description: string
  /** The arguments, as shown in completion. */
  hint?: string | undefined
  /** Runs immediately during a turn instead of being queued. */
  immediate?: boolean
  /** Runs the command. `args` is the text after its name, and `signal` aborts when the user interrupts. */
  run(args: string, conversation: Conversation, signal: AbortSignal): MaybeAsyncResult
}
