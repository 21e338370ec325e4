import { stripVTControlCharacters } from 'node:util'
import { getErrorMessage, MAX_TIMER_MS, runProcess } from '@reins/base'
import { childEnvironment, type Project, type SettingValue } from '@reins/config'
import { type Conversation, type ConversationEvent, findHookDisablingSetting } from '@reins/runtime'
import type { RenderContext } from '../screen/render-context.ts'
import type { Screen } from '../screen/screen.ts'
import { escapeToSingleLine, sanitizeStatusLine } from '../text/escape.ts'
import { MARGIN } from '../text/layout.ts'
import { createStatusPayload, type SessionStats } from './payload.ts'

const DEBOUNCE_MS = 300
const TIMEOUT_MS = 10_000
const MAX_OUTPUT = 64 * 1024
const MAX_ROWS = 8
const MAX_PADDING = 40
const END_LINK = '\x1B]8;;\x07'

type StatusLineConfig = SettingValue<'statusLine'>

/** Returns the effective `statusLine` setting. The settings that disable hooks also disable this command. */
function getStatusLineConfig(project: Project): StatusLineConfig | undefined {
  return project.settings.listValues('statusLine').findLast(({ layer }) => !findHookDisablingSetting(project, layer))
    ?.value
}

/** Runs the user's `statusLine` command when the conversation changes, and stores its output. */
export class StatusLine {
  readonly #conversation: Conversation
  readonly #screen: Screen
  readonly #stats: SessionStats = { openedAt: performance.now(), added: 0, removed: 0, usage: undefined }
  #output: { lines: string[]; padding: number; failure?: string } | undefined
  #timer: NodeJS.Timeout | undefined
  #running: AbortController | undefined
  #isStarted = false

  constructor(conversation: Conversation, screen: Screen) {
    this.#conversation = conversation
    this.#screen = screen
  }

  get isShown(): boolean {
    return this.#output !== undefined && !this.#output.failure
  }

  start(): void {
    this.#isStarted = true
    if (!getStatusLineConfig(this.#conversation.project)) return
    this.#stats.usage = this.#conversation.iterateHistoryInReverse().find((event) => event.type === 'reply')?.usage
    this.#scheduleRefresh(0)
  }

  stop(): void {
    this.#isStarted = false
    clearTimeout(this.#timer)
    this.#running?.abort()
  }

  /** Also receives subagent events, because their edits count towards the line totals. */
  onEvent(source: Conversation, event: ConversationEvent): void {
    if (event.type === 'tool-end' && event.display?.kind === 'diff' && !event.isError) {
      this.#stats.added += event.display.added
      this.#stats.removed += event.display.removed
    }
    if (source.parent) return
    if (event.type === 'reply') this.#stats.usage = event.usage
    if (['reply', 'turn-end', 'changed', 'report'].includes(event.type)) this.#scheduleRefresh(DEBOUNCE_MS)
  }

  draw({ style }: RenderContext): string[] {
    const { lines = [], padding = 0, failure } = this.#output ?? {}
    if (failure) return [MARGIN + style('warning', escapeToSingleLine(`The statusLine command failed: ${failure}`))]
    return lines.map((line) => MARGIN + ' '.repeat(padding) + line)
  }

  #scheduleRefresh(delayMs: number): void {
    clearTimeout(this.#timer)
    if (this.#isStarted) this.#timer = setTimeout(() => void this.#refresh(), Math.min(delayMs, MAX_TIMER_MS))
  }

  async #refresh(): Promise<void> {
    this.#timer = undefined
    this.#running?.abort()
    const { signal } = (this.#running = new AbortController())
    const config = getStatusLineConfig(this.#conversation.project)
    const output =
      config &&
      (await this.#runCommand(config, signal).catch((error: unknown) => ({
        lines: [],
        failure: getErrorMessage(error),
      })))
    if (signal.aborted) return
    this.#output = output && { ...output, padding: Math.max(0, Math.min(config?.padding ?? 0, MAX_PADDING)) }
    this.#screen.redraw()
    const seconds = config?.refreshInterval
    if (seconds && !this.#timer) this.#scheduleRefresh(Math.max(1, seconds) * 1000)
  }

  async #runCommand(
    { command }: StatusLineConfig,
    signal: AbortSignal,
  ): Promise<{ lines: string[]; failure?: string }> {
    const conversation = this.#conversation
    const { renderContext, height, theme } = this.#screen
    const input = JSON.stringify(await createStatusPayload(conversation, this.#stats))
    const size = { COLUMNS: String(renderContext.width), LINES: String(height) }
    const env = { ...childEnvironment(conversation), ...size, CLAUDE_PROJECT_DIR: conversation.project.root }
    const { trusted, paths } = conversation.project
    // `npx ccstatusline` would prefer an untrusted project's own packages.
    const cwd = trusted ? conversation.cwd : paths.home
    const options = { cwd, env, input, signal, timeoutMs: TIMEOUT_MS, maxOutput: MAX_OUTPUT }
    // A top-level bash mistakes a socket on stdin for a remote login, and would read ~/.bashrc.
    const { stdout, stderr, exitCode, failure } = await runProcess('bash', ['--norc', '-c', command], options)
    const text = (theme.hasColour ? stdout : stripVTControlCharacters(stdout)).trimEnd()
    if (!text && exitCode !== 0) return { lines: [], failure: failure ?? (stderr.trim() || `exit code ${exitCode}`) }
    const lines = text ? text.split(/\r?\n/, MAX_ROWS).map(sanitizeStatusLine) : []
    return { lines: lines.map((line) => (line.includes('\x1B]8;') ? line + END_LINK : line)) }
  }
}
