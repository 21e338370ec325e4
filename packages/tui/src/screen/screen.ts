import { isKeyRelease, ProcessTerminal } from '@earendil-works/pi-tui'
import type { Project, Settings } from '@reins/config'
import { MARGIN, wrapText } from '../text/layout.ts'
import { splitOutputLines } from '../text/escape.ts'
import { Canvas, type Frame, SHOW_CURSOR } from './canvas.ts'
import { type DisplayOptions, getDisplayOptions, type RenderContext } from './render-context.ts'
import { redirectStderr } from './stderr.ts'
import { QUERY_BACKGROUND, Theme } from './theme.ts'

const FRAME_MS = 33
const ESCAPE = '\x1B'
const CLEAR_WINDOW = '\x1B[H\x1B[2J'
const SAVE_TITLE = '\x1B[22;0t'
const RESTORE_TITLE = '\x1B[23;0t'
const EXIT_ON_SIGQUIT = 131

export interface Scene {
  draw(renderContext: RenderContext, height: number): Frame
  handleKey(input: string): void
}

/** Owns the terminal: reads keys, writes frames, and restores the terminal state however the process exits. */
export class Screen {
  readonly theme: Theme
  /** The project whose settings determine the display options. */
  project: Project
  /** When the user last pressed a key, as a `performance.now()` timestamp. */
  lastKeyAt = -Infinity

  readonly #terminal = new ProcessTerminal()
  readonly #canvas = new Canvas()
  readonly #scene: Scene
  readonly #isVerbose: boolean
  #cachedOptions: { settings: Settings; options: DisplayOptions } | undefined
  #isActive = false
  #restoreStderr: (() => void) | undefined
  #timer: NodeJS.Timeout | undefined
  #immediateDraw: NodeJS.Immediate | undefined

  constructor(scene: Scene, project: Project, { verbose }: { verbose: boolean }) {
    this.#scene = scene
    this.#isVerbose = verbose
    this.project = project
    this.theme = new Theme(project.env)
  }

  get renderContext(): RenderContext {
    const { project, theme } = this
    if (this.#cachedOptions?.settings !== project.settings) {
      this.#cachedOptions = { settings: project.settings, options: getDisplayOptions(project, this.#isVerbose) }
      theme.name = this.#cachedOptions.options.theme
    }
    return { ...this.#cachedOptions.options, width: this.#terminal.columns, style: theme.style }
  }

  get height(): number {
    return this.#terminal.rows
  }

  open(): void {
    process.on('uncaughtExceptionMonitor', () => this.#releaseTerminal())
    process.on('SIGQUIT', () => process.exit(EXIT_ON_SIGQUIT))
    process.on('exit', () => {
      this.#releaseTerminal()
      this.#terminal.write(RESTORE_TITLE)
    })
    this.#acquireTerminal()
    this.write(SAVE_TITLE + (this.theme.hasColour ? QUERY_BACKGROUND : ''))
    this.#draw()
  }

  async close(): Promise<void> {
    // A terminal that reports key releases would send the last one to the shell.
    if (this.#terminal.kittyProtocolActive) await this.#terminal.drainInput()
    this.#releaseTerminal()
  }

  /** Adds finished lines to the scrollback. */
  print(lines: string[]): void {
    this.#canvas.append(lines)
    this.redraw()
  }

  /** Writes a non-printing sequence, such as the bell. */
  write(sequence: string): void {
    if (this.#isActive) this.#terminal.write(sequence)
  }

  readonly redraw = (): void => {
    if (this.#isActive) this.#timer ??= setTimeout(() => this.#draw(), FRAME_MS)
  }

  clear(): void {
    this.write(CLEAR_WINDOW)
    this.#canvas.reset()
  }

  /** Releases the terminal to another process, such as an editor, while `work` runs. */
  async withSuspended<Value>(work: () => Promise<Value> | Value): Promise<Value> {
    await this.close()
    try {
      return await work()
    } finally {
      this.#acquireTerminal()
      this.#draw()
    }
  }

  #acquireTerminal(): void {
    this.#isActive = true
    this.#restoreStderr = redirectStderr((text) =>
      this.print(wrapText(splitOutputLines(text).join('\n'), this.renderContext.width, MARGIN)),
    )
    this.#terminal.start(
      (input) => this.#handleInput(input),
      () => this.#draw(),
    )
  }

  #releaseTerminal(): void {
    if (!this.#isActive) return
    this.#draw({ lines: [] })
    this.write(SHOW_CURSOR)
    this.#isActive = false
    this.#canvas.reset()
    this.#terminal.stop()
    this.#restoreStderr?.()
  }

  #handleInput(input: string): void {
    if (isKeyRelease(input)) return
    if (!this.theme.handleBackgroundResponse(input)) {
      this.lastKeyAt = performance.now()
      // Two quick presses of Esc arrive as one sequence.
      for (const key of input === ESCAPE + ESCAPE ? [ESCAPE, ESCAPE] : [input]) this.#scene.handleKey(key)
    }
    // Draw immediately after a key, without waiting for the next frame.
    this.#immediateDraw ??= setImmediate(() => this.#draw())
  }

  #draw(frame?: Frame): void {
    clearTimeout(this.#timer)
    clearImmediate(this.#immediateDraw)
    this.#timer = this.#immediateDraw = undefined
    if (!this.#isActive) return
    const { columns, rows } = this.#terminal
    const output = this.#canvas.draw(frame ?? this.#scene.draw(this.renderContext, rows), { columns, rows })
    if (output) this.write(output)
  }
}
