// The protocol between the server and the page. Both compile this file, so it imports only plain types.
import type { FormAnswers, FormField, ToolDisplay } from '@reins/runtime/display'

export const RPC_CHANNEL = '/reins'
export const EVENTS_PATH = '/api/reins.news'
/** The URL fragment after sign-in. The page then starts in the launch directory. */
export const WELCOME_HASH = '#welcome'

export interface Choice {
  label: string
  detail?: string | undefined
  current?: boolean | undefined
  hasPreview: boolean
}

export type CardContent =
  | { kind: 'notice'; level: 'info' | 'warning' | 'error'; text: string }
  | { kind: 'text'; text: string; format?: 'plain' | 'markdown' | 'diff'; isError?: boolean }
  | { kind: 'table'; title?: string; columns: string[]; rows: string[][]; footer?: string }
  | { kind: 'picker'; title: string; choices: Choice[]; empty?: string | undefined }
  | { kind: 'form'; title: string; body?: string | undefined; fields: FormField[] }
  | { kind: 'trust'; directory: string; introduction: string; pendingTrust: { file: string; text: string }[] }
  | {
      kind: 'approval'
      tool: string
      /** The subagent that requests approval, if any. */
      agent: string | undefined
      summary: string
      reason: string
      /** The full command, or the full input of a call that has no preview. */
      verbatim: string | undefined
      preview: ToolDisplay | undefined
      /** What answering "always" would do. */
      always: string | undefined
    }

/** Where a card is shown. A question blocks the conversation, so it is shown in both of the other areas. */
export type CardArea = 'chat' | 'settings' | 'question'

/** Anything that the page shows outside dsh's transcript. */
export type Card = CardContent & { id: string; area: CardArea }

export type Answer =
  | { kind: 'dismiss' }
  | { kind: 'allow'; always?: boolean | undefined }
  | { kind: 'deny'; message?: string | undefined }
  | { kind: 'choose'; index: number }
  | { kind: 'submit'; answers: FormAnswers }

/** The complete page state of an open conversation, so a reloaded page needs nothing else. */
export interface View {
  id: string
  mode: string
  modes: { mode: string; name: string }[]
  model: string
  contextUsageRatio: number
  costUsd: number | undefined
  jobs: string[]
  /** Whether a slash command is running, which dsh's page cannot detect. */
  isCommandRunning: boolean
  cards: Card[]
  /** The latest output of each running call, or what its subagent is doing. */
  activity: Record<string, string>
}

export type ServerEvent =
  | { type: 'view'; view: View }
  | { type: 'closed'; id: string }
  /** A page that shows `from` should switch to `to`. */
  | { type: 'moved'; from: string; to: string; draft?: string | undefined }
  /** Why a conversation could not be opened. */
  | { type: 'problem'; text: string }

export const SETTINGS_TOPICS = ['providers', 'routes', 'tiers', 'plugins', 'trust'] as const
export type SettingsTopic = (typeof SETTINGS_TOPICS)[number]

/** The commands behind the composer's controls. */
export const MENUS = ['model', 'cost', 'tasks'] as const
export type Menu = (typeof MENUS)[number]

export interface Completion {
  name: string
  description?: string
  hint?: string | undefined
}

/** The RPC methods that the page can call on a conversation. */
export interface Calls {
  run: (request: { line: string }) => void
  menu: (request: { name: Menu }) => void
  settings: (request: { topic: SettingsTopic }) => void
  answer: (request: { card: string; answer: Answer }) => void
  preview: (request: { card: string; index: number }) => string
  interrupt: (request: object) => void
  setMode: (request: { mode: string }) => void
  commands: (request: object) => Completion[]
  files: (request: { prefix: string }) => Completion[]
}
