import type { Project } from '@reins/config'
import type { Conversation } from '../conversation/conversation.ts'
import type { ToolDisplay } from '../conversation/display.ts'
import type { ImportableConversation } from '../storage/importable.ts'

/** Provided by `@reins/memory/imported`. */
export interface ImportService {
  /** Returns the project's importable conversations, newest first, filtered by `idOrName` if given. */
  listConversations(project: Project, idOrName?: string): Promise<ImportableConversation[]>
  /** Returns the project's newest conversation. Unless `isScripted`, an interactive one takes precedence. */
  findLatestConversation(project: Project, isScripted: boolean): Promise<ImportableConversation | undefined>
}

export interface TranscriptExport {
  /** State that the transcript format cannot store, as text for the model. */
  notes: string[]
  /** A reminder that starts with one of these describes only Reins's setup, and is not exported. */
  omittedPrefixes: string[]
}

declare module '../conversation/events.ts' {
  interface ConversationEvents {
    /**
     * The task list of an imported conversation, whose logged calls have no display.
     * @internal
     */
    'imported-tasks': { tasks: Extract<ToolDisplay, { kind: 'tasks' }>['tasks'] }
  }
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    importService: ImportService
  }
  interface Events {
    /**
     * The conversation is being exported to Claude Code. Listeners add to `transcriptExport`.
     * @internal
     */
    'reins/exporting'(conversation: Conversation, transcriptExport: TranscriptExport): void
  }
}
