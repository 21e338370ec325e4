import type { Project } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import type { Definitions } from './assemble.ts'
import type { SkillFork } from './definitions.ts'

/** Provided by `@reins/skills`. */
export interface SkillService {
  /** Adds the full text of the skills in `names` to a subagent's context. Skips missing and user-only skills. */
  preloadSkills(conversation: Conversation, names: string[], signal: AbortSignal): Promise<void>
}

/** Provided by `@reins/subagent`. */
export interface SkillForkService {
  /** Returns the subagent's final message, or a notice that it is running in the background. */
  forkSkill(conversation: Conversation, fork: SkillFork): Promise<string>
}

/** Provided by `@reins/hooks`. */
export interface DefinitionReviewService {
  /** Called after definitions are reloaded from disk. It may modify `reloaded` before that replaces `previous`. */
  reviewEdits(project: Project, reloaded: Definitions, previous: Definitions): Promise<void>
}

declare module '@deepseek-ai/cordis' {
  interface Context {
    skillService: SkillService
    skillForkService: SkillForkService
    definitionReviewService: DefinitionReviewService
  }
}
