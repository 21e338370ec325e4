import type { Command, Conversation } from '@reins/runtime'
import { type Option, OptionList } from '../widgets/option-list.ts'
import { dispatchKey } from '../screen/keys.ts'
import type { RenderContext } from '../screen/render-context.ts'
import { joinSegments } from '../text/layout.ts'
import { searchItems } from '../text/search.ts'
import { FileIndex } from './file-index.ts'
import type { TextBox } from '../widgets/text-box.ts'

const MAX_ROWS = 7
const COMMAND = /^\/[^\s/]*$/
const COMMAND_WITHOUT_ARGUMENTS = /^\/(\S+) $/
const MENTION = /(?<=^|\s)@(?:"[^"]*|[^\s"]*)$/

interface Suggestion extends Option {
  /** The replacement for the word before the cursor. */
  text: string
  /** Whether Enter may also submit it. */
  isSubmittable: boolean
}

export function listCommandOptions(conversation: Conversation): (Option & { command: Command })[] {
  return conversation.ctx.slashCommands
    .list(conversation)
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .map((command) => ({
      command,
      label: `/${command.name}`,
      detail: joinSegments([command.description, command.aliases?.map((alias) => `/${alias}`).join(' ')]),
    }))
}

export const needsArguments = ({ hint }: Command): boolean => hint?.startsWith('<') ?? false

/** The completion menu: commands after `/`, and paths after `@`. */
export class CompletionMenu {
  readonly #box: TextBox
  readonly #conversation: Conversation
  readonly #files: FileIndex
  #word = ''
  #list: OptionList<Suggestion> | undefined
  #hasMoved = false

  constructor(box: TextBox, conversation: Conversation, redraw: () => void) {
    this.#box = box
    this.#conversation = conversation
    this.#files = new FileIndex(conversation, () => {
      if (!this.#word || this.#hasMoved) return
      this.update()
      redraw()
    })
  }

  /** The argument hint of the typed command. */
  get hint(): string | undefined {
    const name = COMMAND_WITHOUT_ARGUMENTS.exec(this.#box.text)?.[1]
    return name && this.#conversation.ctx.slashCommands.find(this.#conversation, name)?.hint
  }

  update(): void {
    const { text, beforeCursor } = this.#box
    const isCommand = text === beforeCursor && COMMAND.test(text)
    this.#word = isCommand ? text : (MENTION.exec(beforeCursor)?.[0] ?? '')
    const suggestions = isCommand ? this.#suggestCommands() : this.#word ? this.#suggestPaths() : []
    this.#list = suggestions.length > 0 ? new OptionList(suggestions) : undefined
    this.#hasMoved = false
  }

  close(): void {
    this.#word = ''
    this.#list = undefined
  }

  /**
   * Returns whether the key was handled. An Enter that completes a submittable command is left for the editor to
   * submit.
   */
  handleKey(input: string): boolean {
    const list = this.#list
    const chosen = list?.selected
    if (!list || !chosen) return false
    if (list.handleKey(input)) return (this.#hasMoved = true)
    return dispatchKey(input, {
      escape: () => this.close(),
      tab: () => this.#acceptSuggestion(chosen),
      enter: () => {
        const word = this.#word
        if (chosen.text.trimEnd() === word && !word.startsWith('/')) return false
        const isIntended = this.#hasMoved || chosen.text.startsWith(word)
        this.#acceptSuggestion(chosen)
        return !(chosen.isSubmittable && isIntended)
      },
    })
  }

  draw(renderContext: RenderContext): string[] {
    return this.#list?.drawRows(renderContext, MAX_ROWS) ?? []
  }

  #acceptSuggestion({ text }: Suggestion): void {
    this.#box.replaceBeforeCursor(this.#word.length, text)
    this.update()
  }

  #suggestCommands(): Suggestion[] {
    const query = this.#word.slice(1)
    const exact = this.#conversation.ctx.slashCommands.find(this.#conversation, query)
    const all = listCommandOptions(this.#conversation)
    const isExact = ({ command }: (typeof all)[number]): boolean => command.name === exact?.name
    return [...new Set([...all.filter(isExact), ...searchItems(all, query)])].map((option) => ({
      ...option,
      text: `${isExact(option) ? this.#word : option.label} `,
      isSubmittable: isExact(option) || !needsArguments(option.command),
    }))
  }

  #suggestPaths(): Suggestion[] {
    return this.#files.findMatches(this.#word.replace(/^@"?/, '')).map((path) => {
      const quote = /\s/.test(path) ? '"' : ''
      return { label: path, text: `@${quote}${path}${path.endsWith('/') ? '' : `${quote} `}`, isSubmittable: false }
    })
  }
}
