import { getErrorMessage } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import { dispatchKey, type Keymap, parsePaste } from '../screen/keys.ts'
import type { RenderContext } from '../screen/render-context.ts'
import type { Screen } from '../screen/screen.ts'
import { drawRule } from '../text/layout.ts'
import { escapeToSingleLine } from '../text/escape.ts'
import { type Message, type PastedImage, PastePlaceholders } from './placeholders.ts'
import { readClipboardImage, readPastedImagePath } from './clipboard.ts'
import { CompletionMenu } from './completion.ts'
import { editExternally } from './external.ts'
import { History } from './history.ts'
import { TextBox } from '../widgets/text-box.ts'

const UNDO = '\x1F'

interface ComposerListener {
  send(message: Message): void
  /** Shows a temporary message under the editor. */
  showFlashMessage(text: string): void
}

/** The prompt editor at the bottom of the window. */
export class Composer {
  readonly history: History

  readonly #screen: Screen
  readonly #listener: ComposerListener
  readonly #box = new TextBox()
  readonly #placeholders = new PastePlaceholders()
  #completion: CompletionMenu | undefined
  /** While navigating the history: the current index, and the draft to restore. */
  #historyPosition: { index: number; draft: string } | undefined
  #stash = ''

  constructor(screen: Screen, listener: ComposerListener) {
    this.#screen = screen
    this.#listener = listener
    this.history = new History(screen.project, this.#placeholders)
  }

  get draft(): string {
    return this.#box.text
  }

  set draft(draft: string) {
    this.#box.text = draft
    this.#historyPosition = undefined
    this.#completion?.close()
    this.#screen.redraw()
  }

  get isInFirstRow(): boolean {
    return this.#box.edges.isFirst
  }

  attachConversation(conversation: Conversation): void {
    this.#completion = new CompletionMenu(this.#box, conversation, this.#screen.redraw)
    this.history.attachConversation(conversation)
  }

  /** Inserts `drafts` before the current text. */
  restoreDrafts(drafts: string[]): void {
    this.draft = [...drafts, this.draft].filter(Boolean).join('\n')
  }

  /** Clears the editor. The text is added to the history, so Up restores it. */
  clear(): void {
    this.history.add(this.draft)
    this.draft = ''
  }

  /** Offers a key to the completion menu, which takes precedence while it is open. */
  handleMenuKey(input: string): boolean {
    return this.#completion?.handleKey(input) ?? false
  }

  handleKey(input: string): void {
    const before = this.draft
    const pasted = parsePaste(input)
    if (pasted !== undefined) this.#handlePaste(pasted)
    else if (dispatchKey(input, this.#keymap)) return
    else this.#box.handleKey(input)
    if (this.draft === before) return this.#completion?.close()
    this.#historyPosition = undefined
    this.#completion?.update()
  }

  draw(
    renderContext: RenderContext,
    { title, placeholder }: { title: string | undefined; placeholder: string },
  ): string[] {
    const { style } = renderContext
    const isShell = this.draft.startsWith('!')
    const rows = this.#box.draw(renderContext, `${style(isShell ? 'warning' : 'accent', '›')} `, placeholder)
    const hint = this.#completion?.hint
    if (hint) rows.push(`${rows.pop()}${style('dim', escapeToSingleLine(hint))}`)
    const role = isShell ? 'warning' : 'line'
    return [
      drawRule(renderContext, role, style('dim', isShell ? 'shell' : escapeToSingleLine(title ?? ''))),
      ...rows,
      drawRule(renderContext, role),
    ]
  }

  drawMenu(renderContext: RenderContext): string[] {
    return this.#completion?.draw(renderContext) ?? []
  }

  readonly #keymap: Keymap = {
    enter: () => this.#handleEnter(),
    // pi-tui's editor recognizes these keys only in their legacy encoding.
    'ctrl+j': () => this.#box.insert('\n'),
    'alt+enter': () => this.#box.insert('\n'),
    'ctrl+shift+-': () => this.#box.handleKey(UNDO),
    up: () => this.#box.edges.isFirst && this.#navigateHistory(1),
    down: () => this.#box.edges.isLast && this.#navigateHistory(-1),
    backspace: () => {
      const label = this.#placeholders.findTrailingLabel(this.#box.beforeCursor)
      return label !== undefined && this.#box.replaceBeforeCursor(label.length, '')
    },
    'ctrl+g': () => this.#reportFailure(this.#openExternalEditor()),
    'ctrl+v': () => this.#reportFailure(this.#pasteImage()),
    'alt+v': () => this.#reportFailure(this.#pasteImage()),
    'ctrl+s': () => {
      ;[this.draft, this.#stash] = [this.#stash, this.draft]
      if (this.#stash) this.#listener.showFlashMessage('Draft stashed. Ctrl+S to restore it.')
    },
  }

  #handleEnter(): void {
    if (this.#box.beforeCursor.endsWith('\\')) return this.#box.replaceBeforeCursor(1, '\n')
    const draft = this.draft.trim()
    if (!draft) return
    this.history.add(draft)
    this.draft = ''
    this.#box.clearUndoStack()
    this.#listener.send(this.#placeholders.expandDraft(draft))
  }

  #navigateHistory(step: number): boolean {
    const { index, draft } = this.#historyPosition ?? { index: -1, draft: this.draft }
    const text = [draft, ...this.history.drafts][index + step + 1]
    if (text === undefined) return false
    this.draft = text
    this.#historyPosition = { index: index + step, draft }
    return true
  }

  #handlePaste(text: string): void {
    const image = this.draft.startsWith('!') ? undefined : readPastedImagePath(text, this.#screen.project)
    if (image) this.#insertImage(image)
    else this.#box.insert(this.#placeholders.collapseText(text))
  }

  async #pasteImage(): Promise<void> {
    this.#insertImage(await readClipboardImage(this.#screen.project))
  }

  #insertImage(image: PastedImage): void {
    const directory = this.history.isSaved ? this.#screen.project.paths.reinsHome : undefined
    this.#box.insert(`${this.#placeholders.addImage(image, directory)} `)
  }

  async #openExternalEditor(): Promise<void> {
    const edited = await editExternally(this.#screen, this.#placeholders.expandDraft(this.draft).text)
    // The built-in editor would convert tabs to spaces.
    this.draft =
      edited.includes('\t') && !edited.includes('[Image #') ? this.#placeholders.collapseText(edited) : edited
  }

  #reportFailure(task: Promise<void>): void {
    task.then(this.#screen.redraw, (error: unknown) => this.#listener.showFlashMessage(getErrorMessage(error)))
  }
}
