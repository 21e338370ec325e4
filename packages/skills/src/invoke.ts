import { getErrorMessage, UserError } from '@reins/base'
import { getCatalog, type Skill } from '@reins/catalog'
import type { Conversation } from '@reins/runtime'
import { applyPersistentEffects, applyTurnRules } from './effects.ts'
import { formatSkillInstructions, recordInvokedSkill } from './invoked.ts'
import { attachIncludedFiles, getTrustedText, renderSkill } from './render.ts'

/** Applies a rendered skill to the conversation itself: rules, hooks, model and effort. */
export function activateSkill(conversation: Conversation, skill: Skill, text: string): void {
  const { model, effort } = skill
  applyTurnRules(conversation, skill)
  applyPersistentEffects(conversation, skill)
  if (model ?? effort) conversation.ctx.models.borrow(conversation, { model, effort })
  recordInvokedSkill(conversation, skill.name, text)
}

/** Runs a rendered skill in a subagent, and returns its report. */
export async function runSkillInSubagent(
  conversation: Conversation,
  skill: Skill,
  prompt: string,
  signal: AbortSignal,
  call?: { id: string; args: string },
): Promise<string> {
  const prepare = (subagent: Conversation): void => {
    applyTurnRules(subagent, skill)
    applyPersistentEffects(subagent, skill)
  }
  const answer = await conversation.ctx.get('skillForkService')?.forkSkill(conversation, {
    skill,
    prompt,
    callId: call?.id,
    isVerbatim: Boolean(call?.args),
    instructions: getTrustedText([skill]),
    prepare,
    signal,
  })
  if (answer !== undefined) return answer
  throw new UserError('no-subagents', `${skill.name} runs in a subagent, and this profile has none.`)
}

/** Preloading adds only a skill's instructions. The subagent's permissions and model come from its own definition. */
export async function preloadSkills(conversation: Conversation, names: string[], signal: AbortSignal): Promise<void> {
  for (const name of names) {
    const skill = getCatalog(conversation).findSkill(name)
    try {
      if (!skill?.isForModel) throw new UserError('no-skill', 'no skill with that name is available to the model.')
      const text = await renderSkill(conversation, skill, '', signal)
      applyPersistentEffects(conversation, skill)
      recordInvokedSkill(conversation, skill.name, text)
      conversation.remind(formatSkillInstructions(skill.name, text))
      await attachIncludedFiles(conversation, skill, signal)
    } catch (error) {
      signal.throwIfAborted()
      conversation.project.report({
        kind: 'ignored',
        message: `The skill ${name} was not preloaded: ${getErrorMessage(error)}`,
      })
    }
  }
}
