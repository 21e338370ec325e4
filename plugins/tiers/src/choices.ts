import { stateFor } from '@reins/base'
import type { Conversation, Project, Route } from '@reins/core'
import * as z from 'zod/mini'
import { type Mode, MODES, SUBAGENT_TIERS, type Tier } from './settings.ts'

const RECORD_KEY = 'tiers'

/** What the user chose with `/tier`. The build tier's model is not here, as it is the conversation's own. */
const Choices = z.partial(z.object({ mode: z.enum(MODES), strong: z.string(), subagent: z.enum(SUBAGENT_TIERS) }))
export type Choices = z.infer<typeof Choices>

/** Returns the choices of the user's most recent conversation, which persist across `/clear`. */
const getProjectState = stateFor((_: Project): { choices?: Choices } => ({}))

const getChoices = stateFor(({ record, origin, project }: Conversation): Choices => {
  const projectState = getProjectState(project)
  if (origin === 'clear' && projectState.choices) record.setChoice(RECORD_KEY, { ...projectState.choices })
  return (projectState.choices = record.get(RECORD_KEY, Choices) ?? {})
})

export function updateChoices(main: Conversation, choices: Choices): void {
  const merged = Object.assign(getChoices(main), choices)
  main.record.setChoice(RECORD_KEY, { ...merged })
  main.emit({ type: 'changed', what: 'model' })
}

export const getTierMode = ({ main, project }: Conversation): Mode =>
  getChoices(main).mode ?? project.settings.get('tiers.mode')

export const getSubagentTier = ({ main, project }: Conversation): Tier | 'inherit' =>
  getChoices(main).subagent ?? project.settings.get('tiers.subagent')

export const formatRoute = ({ provider, model }: Route): string => `${provider}/${model}`

/**
 * Returns the model that the user chose for this conversation. The `model` setting is only a default, so it is ignored.
 */
function getExplicitModel({ model, project, ctx }: Conversation): string | undefined {
  const name = model ?? project.options.model
  if (name) return name === 'default' ? undefined : name
  return project.env['ANTHROPIC_MODEL'] ? formatRoute(ctx.models.resolve(project)) : undefined
}

/** The alias or model name of a tier. */
export function getTierModel({ main, project }: Conversation, tier: Tier): string {
  const chosen = tier === 'strong' ? getChoices(main).strong : getExplicitModel(main)
  return chosen ?? project.settings.get(`tiers.${tier}`)
}

export function resolveTierRoute(conversation: Conversation, tier: Tier): Route {
  const { ctx, project, main } = conversation
  return ctx.models.resolve(project, getTierModel(conversation, tier), ctx.models.resolve(project, main.model))
}
