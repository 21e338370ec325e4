import { stateFor } from '@reins/base'
import type { Conversation } from '../conversation/conversation.ts'

/** Returns unverified notes from PostToolUse hooks for the auto mode classifier, by call ID. */
export const getClassifierNotes = stateFor((_conversation: Conversation) => new Map<string, string>())
