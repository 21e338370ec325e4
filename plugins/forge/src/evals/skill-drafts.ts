import { stateFor } from '@reins/base'
import type { Conversation } from '@reins/core'

/** Returns the new text of each skill whose change is pending an ablation, by name. */
export const getSkillDrafts = stateFor((_main: Conversation) => new Map<string, string>())
