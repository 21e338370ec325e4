import { type IPty, spawn } from '@lydell/node-pty'
import xterm from '@xterm/headless'
import { waitUntil } from './wait.ts'
import type { CliRunOptions, TestEnvironment } from './test-environment.ts'

/** The input sequence that a terminal sends for each key. */
export const KEYS = {
  enter: '\r',
  escape: '\x1B',
  tab: '\t',
  shiftTab: '\x1B[Z',
  backspace: '\x7F',
  delete: '\x1B[3~',
  up: '\x1B[A',
  down: '\x1B[B',
  right: '\x1B[C',
  left: '\x1B[D',
  pageUp: '\x1B[5~',
  pageDown: '\x1B[6~',
  ctrl: (letter: string): string => String.fromCharCode(letter.toUpperCase().charCodeAt(0) - 64),
}

/** A dialog that opens without user action ignores keys at first. Its last line matches this once it accepts input. */
const DIALOG_READY_PATTERN = /^ {2}.*Esc \w[^\n]*$(?![^])/m

export interface TerminalOptions extends Omit<CliRunOptions, 'stdin'> {
  columns?: number
  rows?: number
}

/** Runs the built program in a pseudo-terminal and renders its output in a terminal emulator. */
export class TestTerminal implements Disposable {
  readonly emulator: xterm.Terminal
  readonly pty: IPty
  readonly exited: Promise<{ exitCode: number; signal?: number | undefined }>
  /** The program's unprocessed output. */
  raw = ''

  #hasExited = false

  constructor(
    testEnv: TestEnvironment,
    args: string[] = [],
    { columns = 80, rows = 24, cwd = '.', env }: TerminalOptions = {},
  ) {
    const [file, ...commandArgs] = testEnv.command
    const variables = Object.entries({ ...testEnv.env, ...env }).filter(([, value]) => value !== undefined)
    this.emulator = new xterm.Terminal({ cols: columns, rows, scrollback: 100_000, allowProposedApi: true })
    this.pty = spawn(file, [...commandArgs, ...args], {
      cols: columns,
      rows,
      cwd: testEnv.resolvePath(cwd),
      env: Object.fromEntries(variables),
    })
    this.pty.onData((data) => {
      this.raw += data
      this.emulator.write(data)
    })
    this.emulator.onData((reply) => this.press(reply))
    this.exited = new Promise((resolve) => {
      this.pty.onExit((exit) => {
        this.#hasExited = true
        this.emulator.write('', () => resolve(exit))
      })
    })
  }

  /** The text in the viewport. */
  get screen(): string {
    return this.#readLines(this.emulator.buffer.active.baseY)
  }

  /** The text in the scrollback and the viewport. */
  get text(): string {
    return this.#readLines(0)
  }

  press(...keys: string[]): void {
    if (!this.#hasExited) this.pty.write(keys.join(''))
  }

  paste(text: string): void {
    this.press(`\x1B[200~${text}\x1B[201~`)
  }

  /** Types a line and presses Enter. */
  submitLine(text: string): void {
    this.press(text, KEYS.enter)
  }

  resize(columns: number, rows: number): void {
    this.emulator.resize(columns, rows)
    this.pty.resize(columns, rows)
  }

  /** Waits until the viewport contains `expected`, and returns the viewport text. */
  waitForText(expected: string | RegExp): Promise<string> {
    return this.#waitForScreen((screen) => matchesScreen(screen, expected), `${expected} to show`)
  }

  /** Waits until the viewport no longer contains `unexpected`. */
  waitForTextGone(unexpected: string | RegExp): Promise<string> {
    return this.#waitForScreen((screen) => !matchesScreen(screen, unexpected), `${unexpected} to disappear`)
  }

  /** Waits until a dialog that contains `expected` accepts input. */
  waitForDialog(expected: string | RegExp): Promise<string> {
    return this.#waitForScreen(
      (screen) => matchesScreen(screen, expected) && DIALOG_READY_PATTERN.test(screen),
      `a dialog with ${expected}`,
    )
  }

  /** Waits until a conversation is open and no turn is running. */
  waitForIdle(): Promise<string> {
    return this.#waitForScreen(
      (screen) => /% context/.test(screen) && !/Esc to interrupt/.test(screen),
      'Reins to be idle',
    )
  }

  [Symbol.dispose](): void {
    if (!this.#hasExited) this.pty.kill('SIGKILL')
  }

  async #waitForScreen(predicate: (screen: string) => boolean, description: string): Promise<string> {
    try {
      // A frame may arrive in several chunks; test only complete frames.
      await waitUntil(() => !this.emulator.modes.synchronizedOutputMode && predicate(this.screen), description)
      return this.screen
    } catch (cause) {
      throw new Error(`Timed out waiting for ${description}. The screen shows:\n${this.screen}`, { cause })
    }
  }

  #readLines(firstRow: number): string {
    const buffer = this.emulator.buffer.active
    return Array.from({ length: buffer.length - firstRow }, (_, row) =>
      buffer
        .getLine(firstRow + row)
        ?.translateToString(true)
        .trimEnd(),
    )
      .join('\n')
      .trimEnd()
  }
}

const matchesScreen = (screen: string, expected: string | RegExp): boolean =>
  typeof expected === 'string' ? screen.includes(expected) : expected.test(screen)

/**
 * Starts the terminal UI and waits until the conversation is open. Use as `using terminal = await
 * openTerminal(testEnv)`.
 */
export async function openTerminal(
  testEnv: TestEnvironment,
  args?: string[],
  options?: TerminalOptions,
): Promise<TestTerminal> {
  const terminal = new TestTerminal(testEnv, args, options)
  await terminal.waitForIdle().catch((error: unknown) => {
    terminal[Symbol.dispose]()
    throw error
  })
  return terminal
}
