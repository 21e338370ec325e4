import { getErrorMessage } from '@reins/base'
import type { Project } from '@reins/config'
import { Composer } from './editor/composer.ts'
import { drawKeyMap } from './panels/key-map.ts'
import { PanelStack } from './panels/panels.ts'
import type { Frame } from './screen/canvas.ts'
import { dispatchKey } from './screen/keys.ts'
import type { RenderContext } from './screen/render-context.ts'
import { type Scene, Screen } from './screen/screen.ts'
import { Session } from './session/session.ts'
import type { Ui } from './session/ui.ts'
import { Shortcuts } from './shortcuts.ts'
import { Alerts } from './status/alerts.ts'
import { MARGIN, takeLast, wrapText } from './text/layout.ts'
import { escapeForDisplay } from './text/escape.ts'
import { drawEntry } from './transcript/entry.ts'

const FLASH_MESSAGE_MS = 4000

/** Lays out the components, and dispatches each key to the first one that handles it. */
export class App implements Scene, Ui {
  readonly screen: Screen
  readonly panels: PanelStack
  readonly composer: Composer
  readonly alerts: Alerts
  readonly session: Session
  readonly quit: () => void

  readonly #shortcuts: Shortcuts
  #flashMessage: { text: string; timer: NodeJS.Timeout } | undefined
  #showsKeyMap = false

  constructor(project: Project, { verbose, quit }: { verbose: boolean; quit: () => void }) {
    const showFlashMessage = (text: string): void => this.#setFlashMessage(text)
    this.quit = quit
    this.screen = new Screen(this, project, { verbose })
    this.composer = new Composer(this.screen, { send: (message) => this.session.send(message), showFlashMessage })
    this.panels = new PanelStack(this.screen, () => this.composer.draft !== '')
    this.alerts = new Alerts(this.screen)
    this.session = new Session(this)
    this.#shortcuts = new Shortcuts(this, this.session, showFlashMessage)
  }

  handleKey(input: string): void {
    const { panels, composer } = this
    const showedKeyMap = this.#showsKeyMap
    this.#showsKeyMap = false
    this.#setFlashMessage('')
    try {
      const isHandled =
        panels.handleKey(input) ||
        composer.handleMenuKey(input) ||
        dispatchKey(input, {
          '?': () => !composer.draft && void (this.#showsKeyMap = !showedKeyMap),
          escape: () => showedKeyMap,
        }) ||
        this.#shortcuts.handleKey(input)
      if (!isHandled) composer.handleKey(input)
    } catch (error) {
      // An error in a key handler must not end the conversation.
      this.#setFlashMessage(getErrorMessage(error))
    }
  }

  draw(renderContext: RenderContext, height: number): Frame {
    const { panels, composer, session } = this
    // Keys still go to the editor just after a dialog opens, so the editor stays visible.
    const editor = panels.isOpen && !panels.acceptsInput && composer.draft ? this.#drawEditor(renderContext) : []
    const panel = panels.draw(renderContext, height - editor.length - 1)
    if (panel) return panel.fullScreen ? panel : { lines: ['', ...panel.lines, ...editor] }
    const prompt = this.#drawEditor(renderContext)
    const bottom = ['', ...prompt, ...this.#drawFooter(renderContext).slice(0, Math.max(1, height - prompt.length - 1))]
    const progress = [
      ...(session.view?.drawProgress(renderContext) ?? []),
      ...session.unsent.flatMap(({ draft }) => ['', ...drawEntry({ kind: 'prompt', text: draft }, renderContext)]),
    ]
    return { lines: [...takeLast(progress, height - bottom.length), ...bottom] }
  }

  #drawEditor(renderContext: RenderContext): string[] {
    const { view } = this.session
    const { queue, record } = view?.conversation ?? {}
    const busyPlaceholder = queue?.pending.length
      ? 'Enter to send now · ↑ to edit queued messages'
      : 'Type to queue a message'
    const isFresh = !view?.feed.transcript.hasPrompt
    const placeholder = view?.isBusy ? busyPlaceholder : isFresh ? 'Describe a task, or type / for commands' : ''
    return this.composer.draw(renderContext, { title: record?.title, placeholder })
  }

  #drawFooter(renderContext: RenderContext): string[] {
    if (this.#flashMessage)
      return wrapText(
        renderContext.style('warning', escapeForDisplay(this.#flashMessage.text)),
        renderContext.width,
        MARGIN,
      )
    if (this.#showsKeyMap) return drawKeyMap(renderContext)
    const menu = this.composer.drawMenu(renderContext)
    return menu.length > 0 ? menu : (this.session.view?.drawStatus(renderContext) ?? [''])
  }

  #setFlashMessage(text: string): void {
    clearTimeout(this.#flashMessage?.timer)
    this.#flashMessage = text
      ? { text, timer: setTimeout(() => this.#setFlashMessage(''), FLASH_MESSAGE_MS).unref() }
      : undefined
    this.screen.redraw()
  }
}
