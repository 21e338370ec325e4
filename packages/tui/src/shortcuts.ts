import { nextMode, setMode } from '@reins/permissions'
import { canSendToBackground, sendToBackground } from '@reins/runtime'
import { listCommandOptions, needsArguments } from './editor/completion.ts'
import type { Option } from './widgets/option-list.ts'
import { createTranscriptPager } from './panels/pager.ts'
import { Picker } from './panels/picker.ts'
import { dispatchKey, type Keymap } from './screen/keys.ts'
import { createTextMessage, type Session } from './session/session.ts'
import type { Ui } from './session/ui.ts'
import type { View } from './session/view.ts'

/** The maximum interval between the two presses of a double press. */
const DOUBLE_PRESS_MS = 1500

/** Global keyboard shortcuts, as opposed to the editor's own keys. */
export class Shortcuts {
  readonly #ui: Ui
  readonly #session: Session
  readonly #showFlashMessage: (text: string) => void
  /** The last key, if a second press of it would do something. */
  #firstPress: { key: string; at: number } | undefined

  constructor(ui: Ui, session: Session, showFlashMessage: (text: string) => void) {
    this.#ui = ui
    this.#session = session
    this.#showFlashMessage = showFlashMessage
  }

  handleKey(input: string): boolean {
    const { view } = this.#session
    const { screen, composer, quit } = this.#ui
    const first = this.#firstPress
    this.#firstPress = undefined
    const onDoublePress = (key: string, hint: string, action: () => void): void => {
      if (first?.key === key && performance.now() - first.at < DOUBLE_PRESS_MS) return action()
      this.#firstPress = { key, at: performance.now() }
      this.#showFlashMessage(hint)
    }
    return dispatchKey(input, {
      'ctrl+c': () => {
        if (view?.isBusy) view.interrupt()
        else composer.clear()
        onDoublePress('ctrl+c', 'Press Ctrl+C again to quit.', quit)
      },
      'ctrl+d': () => !composer.draft && onDoublePress('ctrl+d', 'Press Ctrl+D again to quit.', quit),
      escape: () => {
        if (view?.isBusy) view.interrupt()
        else if (composer.draft) onDoublePress('escape', 'Press Esc again to clear.', () => composer.clear())
        else onDoublePress('escape', '', () => this.#runSlashCommand('rewind'))
      },
      'ctrl+l': () => screen.clear(),
      'ctrl+z': () => void screen.withSuspended(() => process.kill(0, 'SIGTSTP')),
      'ctrl+r': () => void this.#searchHistory(),
      ...(view?.isOpen && this.#createConversationKeymap(view)),
    })
  }

  #createConversationKeymap(view: View): Keymap {
    const { panels, composer } = this.#ui
    const { conversation, feed, outbox } = view
    return {
      'shift+tab': () => setMode(conversation, nextMode(conversation)),
      'ctrl+b': () => canSendToBackground(conversation) && sendToBackground(conversation),
      'ctrl+o': () =>
        void panels.open<void>((done) => createTranscriptPager(feed.transcript.getExpandedLayouts(), done)),
      'ctrl+t': () => void (feed.checklist.isHidden = !feed.checklist.isHidden),
      'ctrl+p': () => void this.#showPalette(view),
      'alt+p': () => this.#runSlashCommand('model'),
      enter: () => !composer.draft && conversation.isRunning && outbox.steerWithQueue(),
      up: () => {
        const drafts = composer.isInFirstRow ? view.withdrawPending() : []
        return drafts.length > 0 && composer.restoreDrafts(drafts)
      },
    }
  }

  /** Does nothing if no plugin has registered the command. */
  #runSlashCommand(name: string): void {
    const conversation = this.#session.view?.conversation
    if (conversation?.ctx.slashCommands.find(conversation, name)) this.#session.send(createTextMessage(`/${name}`))
  }

  async #searchHistory(): Promise<void> {
    const { composer } = this.#ui
    const items = composer.history.drafts.map((label) => ({ label }))
    if (items.length === 0) return this.#showFlashMessage('No prompt history for this directory yet.')
    const chosen = await this.#showPicker('History', items)
    if (!chosen) return
    composer.clear()
    composer.draft = chosen.label
  }

  async #showPalette({ conversation }: View): Promise<void> {
    const chosen = await this.#showPicker('Commands', listCommandOptions(conversation))
    if (!chosen) return
    if (needsArguments(chosen.command)) this.#ui.composer.draft = `${chosen.label} ${this.#ui.composer.draft}`
    else this.#runSlashCommand(chosen.command.name)
  }

  #showPicker<Item extends Option>(title: string, items: Item[]): Promise<Item | undefined> {
    const { panels, screen } = this.#ui
    return panels.open<Item>((done) => new Picker({ title, items }, done, screen.redraw))
  }
}
