import { toCanonicalModelId } from '@reins/compat/model-id'
import { type Effort, EFFORTS, listModelSettingValues, type Project, type Settings } from '@reins/config'
import type { Route } from '@reins/runtime'
import { getModelCapabilities, parseClaudeModel } from './known-models.ts'
import { getRouter } from './router.ts'

const getRank = (effort: string | undefined): number => EFFORTS.findIndex((level) => level === effort)

export function listSupportedEfforts(project: Project, { provider: name, model }: Route): readonly Effort[] {
  const provider = getRouter(project).providers.get(name)
  return provider ? getModelCapabilities(project, provider, model).efforts : []
}

/** Returns the highest of `supported` at or below `requested`, or else the lowest. */
export function resolveEffort(supported: readonly Effort[], requested: string | undefined): Effort | undefined {
  const rank = getRank(requested)
  return rank < 0 ? undefined : (supported.findLast((level) => getRank(level) <= rank) ?? supported[0])
}

/** Whether Claude Code runs `model` at medium effort, and ignores the `effortLevel` of its user settings. */
function isMediumEffortClaude(model: string): boolean {
  const claude = parseClaudeModel(model)
  return claude !== undefined && claude.version >= (claude.family === 'fable' ? 5.2 : 5.5)
}

/** Returns Claude Code's default for Claude, and a level for OpenAI's models, some of which otherwise do not reason. */
export function getDefaultEffort(project: Project, route: Route): Effort | undefined {
  const { version } = parseClaudeModel(route.model) ?? {}
  const isMedium =
    isMediumEffortClaude(route.model) || /^(gpt-[5-9]|o\d)(?!.*-chat)/.test(toCanonicalModelId(route.model))
  if (!isMedium && version === undefined) return undefined
  return resolveEffort(listSupportedEfforts(project, route), isMedium ? 'medium' : version === 4.7 ? 'xhigh' : 'high')
}

/** Returns the effort that `settings` have for `model`. */
export function findSavedEffort({ paths }: Project, settings: Settings, model: string): Effort | undefined {
  return listModelSettingValues(settings, model, 'effortLevel').findLast(({ layer, isPerModel }) => {
    const isClaudeUserFile = layer.scope === 'user' && layer.base !== paths.reinsHome
    return isPerModel || !isClaudeUserFile || !isMediumEffortClaude(model)
  })?.value
}

/** Returns `route` with its effort lowered to the lowest `maxEffortLevel` of any settings file. */
export function capEffort(project: Project, route: Route): Route {
  const caps = listModelSettingValues(project.settings, route.model, 'maxEffortLevel')
  const capRank = Math.min(...caps.map(({ value }) => getRank(value)))
  if (capRank >= getRank('max')) return route
  if (route.effort !== undefined) return { ...route, effort: EFFORTS[Math.min(getRank(route.effort), capRank)] }
  // Without an effort, the model's own default could exceed the cap.
  const canExceedCap = getRank(listSupportedEfforts(project, route).at(-1)) > capRank
  return canExceedCap ? { ...route, effort: EFFORTS[Math.min(getRank('high'), capRank)] } : route
}
