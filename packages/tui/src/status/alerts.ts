import { type Environment, getErrorMessage, truncateToLine } from '@reins/base'
import { readEnv } from '@reins/config'
import type { Conversation, ConversationEvent } from '@reins/runtime'
import type { Screen } from '../screen/screen.ts'
import { escapeToSingleLine } from '../text/escape.ts'

const BELL = '\x07'
const UNANSWERED_MS = 2000
const LONG_TURN_MS = 15_000
const IDLE_MS = 60_000
const MAX_LENGTH = 120

const CHANNELS: Record<string, (text: string) => string> = {
  terminal_bell: () => BELL,
  iterm2: (text) => `\x1B]9;Reins: ${text}${BELL}`,
  iterm2_with_bell: (text) => `\x1B]9;Reins: ${text}${BELL}${BELL}`,
  kitty: (text) => `\x1B]99;;Reins: ${text}\x1B\\`,
  ghostty: (text) => `\x1B]777;notify;Reins;${text}${BELL}`,
}

function detectChannel(env: Environment): string {
  if (env['TMUX']) return 'terminal_bell'
  if (env['KITTY_WINDOW_ID']) return 'kitty'
  const byProgram: Record<string, string> = { 'iTerm.app': 'iterm2', WezTerm: 'iterm2', ghostty: 'ghostty' }
  return byProgram[env['TERM_PROGRAM'] ?? ''] ?? 'terminal_bell'
}

type AlertScreen = Pick<Screen, 'write' | 'lastKeyAt' | 'project'>

/** Sends desktop notifications or the bell, but only when the user is away from the keyboard. */
export class Alerts {
  readonly #screen: AlertScreen
  #turnStartedAt = 0
  #idle: NodeJS.Timeout | undefined

  constructor(screen: AlertScreen) {
    this.#screen = screen
  }

  /** Sends a notification if `answer` stays pending while the keyboard is idle. */
  async notifyIfUnanswered<Answer>(text: string, answer: Promise<Answer>): Promise<Answer> {
    const timer = this.#setIdleTimeout(UNANSWERED_MS, () => this.#notify(text))
    return answer.finally(() => clearTimeout(timer))
  }

  onEvent(conversation: Conversation, event: ConversationEvent): void {
    if (event.type === 'terminal-sequence') this.#screen.write(event.text)
    if (event.type === 'turn-start') {
      this.#turnStartedAt = performance.now()
      this.stop()
    }
    if (event.type !== 'turn-end' || event.outcome.kind === 'interrupted') return
    const unattendedMs = performance.now() - Math.max(this.#turnStartedAt, this.#screen.lastKeyAt)
    if (unattendedMs >= LONG_TURN_MS) this.#notify(event.outcome.kind === 'completed' ? 'Done' : 'Stopped early')
    this.#idle = this.#setIdleTimeout(IDLE_MS, () => {
      const input = { notification_type: 'idle_prompt', title: 'Waiting', message: 'Reins is waiting for your input' }
      conversation.hooks
        .fire({ name: 'Notification', subject: input.notification_type, input })
        .catch((error: unknown) => conversation.notify('warning', getErrorMessage(error)))
    })
  }

  setTitle(text: string): void {
    if (readEnv(this.#screen.project.env, 'CLAUDE_CODE_DISABLE_TERMINAL_TITLE')) return
    this.#screen.write(`\x1B]0;${truncateToLine(escapeToSingleLine(text), MAX_LENGTH)}${BELL}`)
  }

  stop(): void {
    clearTimeout(this.#idle)
  }

  #setIdleTimeout(ms: number, action: () => void): NodeJS.Timeout {
    const { lastKeyAt } = this.#screen
    return setTimeout(() => this.#screen.lastKeyAt === lastKeyAt && action(), ms).unref()
  }

  #notify(text: string): void {
    const { project } = this.#screen
    const chosen = project.settings.get('preferredNotifChannel')
    const sequence = CHANNELS[chosen === 'auto' ? detectChannel(project.env) : chosen]
    if (sequence) this.#screen.write(sequence(truncateToLine(escapeToSingleLine(text), MAX_LENGTH)))
  }
}
