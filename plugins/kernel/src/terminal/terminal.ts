import { setTimeout as sleep } from 'node:timers/promises'
import { type IPty, spawn } from '@lydell/node-pty'
import { HeadTailBuffer, ProcessTree } from '@reins/base'
import xterm, { type IMarker } from '@xterm/headless'
import type { LaunchSpec } from '../launch.ts'
import { MAX_OUTPUT_LENGTH } from '../limits.ts'
import { getPendingLine } from './keys.ts'

const SIZE = { cols: 120, rows: 40 }
const SCROLLBACK = 2000
/** A program that has printed output and then been idle for this long is assumed to be waiting for input. */
const IDLE_AFTER_OUTPUT_MS = 400
const IDLE_WITHOUT_OUTPUT_MS = 2000
const POLL_MS = 25
const MAX_BACKLOG = 1024 * 1024

/** A program in a PTY, and the screen that it draws. */
export class Terminal {
  readonly launch: LaunchSpec
  /** How the program exited, once it has. */
  exitStatus: string | undefined
  /** Input typed since the last Enter. */
  pendingLine = ''

  readonly #pty: IPty
  readonly #screen = new xterm.Terminal({ ...SIZE, scrollback: SCROLLBACK, allowProposedApi: true, logLevel: 'off' })
  readonly #tree: ProcessTree
  /** The cursor's row at the last read. */
  #readMarker: IMarker | undefined
  /** The text above that row at the last read, to detect a menu that redraws itself. */
  #textAboveMarker = ''
  /** The prompt and the echo of the typed input, which are not part of the program's response. */
  #echoes: string[] = []
  #lastOutputAt = 0
  #backlog = 0
  #stopping: Promise<string[]> | undefined

  constructor(launch: LaunchSpec) {
    const {
      argv: [executable = '', ...args],
      cwd,
      env,
    } = launch
    this.launch = launch
    const variables = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined))
    this.#pty = spawn(executable, args, { ...SIZE, name: 'xterm-256color', cwd, env: variables })
    this.#tree = new ProcessTree(this.#pty.pid)
    this.#pty.onData((data) => this.#onOutput(data))
    // Programs query the cursor position and block until the terminal responds.
    this.#screen.onData((reply) => this.#write(reply))
    this.#pty.onExit(({ exitCode, signal }) => {
      this.#screen.write('', () => (this.exitStatus = signal ? `signal ${signal}` : `exit code ${exitCode}`))
      void this.stop()
    })
  }

  sendInput(keystrokes: string): void {
    this.pendingLine = getPendingLine(this.pendingLine + keystrokes)
    const { type, baseY, cursorY } = this.#screen.buffer.active
    const prompt = this.#readRows(baseY + cursorY, baseY + cursorY + 1).trimEnd()
    this.#echoes = type === 'normal' ? [prompt, ...keystrokes.split('\r')] : []
    // Full-screen programs expect the cursor keys in another form.
    const isFullScreen = this.#screen.modes.applicationCursorKeysMode
    this.#write(isFullScreen ? keystrokes.replace(/(?<=\p{Cc})\[(?=[A-DHF])/gu, 'O') : keystrokes)
  }

  /**
   * Waits for `text` or, without it, for a pause in the output. Returns false if the program exits or the timeout
   * expires first.
   */
  async waitForOutput(text: string | undefined, timeoutMs: number, signal: AbortSignal): Promise<boolean> {
    const start = performance.now()
    for (let now = start; now - start < timeoutMs; now = performance.now()) {
      const isQuiet =
        this.#lastOutputAt > start
          ? now - this.#lastOutputAt > IDLE_AFTER_OUTPUT_MS
          : now - start > IDLE_WITHOUT_OUTPUT_MS
      if (text === undefined ? isQuiet : this.#getResponseText().includes(text.trimEnd())) return true
      if (this.exitStatus) break
      await sleep(POLL_MS, undefined, { signal })
    }
    return false
  }

  /** Returns the output since the last read, or the full screen of a program that redraws it. */
  readNewOutput(): string {
    const output = new HeadTailBuffer(MAX_OUTPUT_LENGTH)
    output.add(this.#getUnreadText())
    this.#echoes = []
    this.#readMarker?.dispose()
    this.#readMarker = this.#screen.registerMarker()
    this.#textAboveMarker = this.#readRowsAboveMarker()
    return output.toText().toWellFormed()
  }

  /** Kills the program and returns the sandbox's denial messages. */
  stop(): Promise<string[]> {
    return (this.#stopping ??= this.#tree.kill().then(this.launch.release))
  }

  #write(data: string): void {
    if (!this.#stopping) this.#pty.write(data)
  }

  #onOutput(data: string): void {
    if ((this.#backlog += data.length) > MAX_BACKLOG) this.#pty.pause()
    this.#screen.write(data, () => {
      this.#lastOutputAt = performance.now()
      if ((this.#backlog -= data.length) === 0) this.#pty.resume()
    })
  }

  #readRows(from: number, to: number): string {
    const { active } = this.#screen.buffer
    let text = ''
    for (let y = from; y < to; y++) {
      const wraps = active.getLine(y + 1)?.isWrapped
      text += `${active.getLine(y)?.translateToString(!wraps) ?? ''}${wraps ? '' : '\n'}`
    }
    return text
  }

  #readRowsAboveMarker(): string {
    const seen = this.#readMarker?.line ?? 0
    return this.#readRows(Math.max(0, seen - SIZE.rows), seen)
  }

  #getResponseText(): string {
    return this.#echoes.reduce((text, echo) => text.replace(echo, ''), this.#getUnreadText())
  }

  #getUnreadText(): string {
    const { type, baseY, length } = this.#screen.buffer.active
    const seen = this.#readMarker?.line ?? -1
    const isRedrawn = this.#readRowsAboveMarker() !== this.#textAboveMarker
    const from = type === 'alternate' || seen < 0 ? 0 : isRedrawn ? Math.min(baseY, seen) : seen
    const truncationNotice = from === 0 && baseY >= SCROLLBACK ? '[Earlier lines have scrolled away]\n' : ''
    return truncationNotice + this.#readRows(from, length).trimEnd()
  }
}
