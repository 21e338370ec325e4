import { stateFor, UserError } from '@reins/base'
import { EFFORTS, type Settings } from '@reins/config'
import type { Conversation, ModelChoice, Route } from '@reins/runtime'
import { normalizeAlias } from './aliases.ts'
import { capEffort, findSavedEffort, getDefaultEffort } from './effort.ts'
import { formatRouteName, getRouter } from './router.ts'
import { applyServerProfile, getServerProfile } from './server-profile.ts'

interface Defaults {
  model: string
  /** The source of each model's saved effort. */
  settings: Settings
}

interface Selection {
  effort?: string
  defaults?: Defaults
  /** A subagent keeps the route that its parent had when it started. */
  inherited?: Route | undefined
  /** `turnOverride` and `fallback` are reset at the end of the turn. */
  turnOverride?: ModelChoice | undefined
  fallback?: { route: Route; rest: Route[] } | undefined
}

const getSelection = stateFor((_: Conversation): Selection => ({}))

/**
 * Snapshots the model and effort from the current settings. Later changes are ignored, since `/model` in another
 * terminal also writes them.
 */
export function snapshotDefaults(conversation: Conversation): Defaults {
  const { project } = conversation
  const defaults = { model: getRouter(project).configuredModel, settings: project.settings }
  return (getSelection(conversation).defaults = defaults)
}

export const getDefaults = ({ main }: Conversation): Defaults => getSelection(main).defaults ?? snapshotDefaults(main)

export function getRoute(conversation: Conversation): Route {
  const route = selectRoute(conversation)
  return applyServerProfile(conversation.project, route, getServerProfile(conversation, route))
}

function selectRoute(conversation: Conversation): Route {
  const { project, parent, ctx } = conversation
  const selection = getSelection(conversation)
  if (selection.fallback) return selection.fallback.route
  const router = getRouter(project)
  if (parent) selection.inherited ??= getRoute(parent)
  const name = conversation.model ?? (parent ? undefined : getDefaults(conversation).model)
  const isPlanning = conversation.mode === 'plan' && name !== undefined && normalizeAlias(name).startsWith('opusplan')
  const baseRoute = router.resolve(isPlanning ? name.replace(/opusplan/i, 'opus') : name, selection.inherited)
  const overrides = [ctx.bail('reins/route', conversation), selection.turnOverride]
  const route = overrides.reduce((previous: Route, choice) => router.resolve(choice?.model, previous), baseRoute)
  const effort =
    overrides.map((choice) => parseEffort(choice?.effort)).findLast(Boolean) ??
    selection.effort ??
    (parent ? route.effort : undefined) ??
    getUserEffort(conversation) ??
    route.effort
  return applyEffortSettings(conversation, { ...route, effort })
}

/** The effort that the user selected for this conversation, with `/effort` or `--effort`. */
const getUserEffort = ({ main }: Conversation): string | undefined =>
  getSelection(main).effort ?? parseEffort(main.project.options.effort)

/** Applies the environment's effort, the saved or default effort if `route` has none, and then the cap. */
function applyEffortSettings(conversation: Conversation, route: Route): Route {
  const { project } = conversation
  const forced = parseEffort(project.env['CLAUDE_CODE_EFFORT_LEVEL']?.replace(/^unset$/i, 'auto'))
  // Only the environment variable's `auto` sends no effort at all.
  if (forced) return capEffort(project, { ...route, effort: forced === 'auto' ? undefined : forced })
  const effort = route.effort ?? findSavedEffort(project, getDefaults(conversation).settings, route.model) ?? 'auto'
  return capEffort(project, { ...route, effort: effort === 'auto' ? getDefaultEffort(project, route) : effort })
}

function parseEffort(text: string | undefined): string | undefined {
  const level = text?.trim().toLowerCase()
  return level === 'ultracode' ? 'xhigh' : [...EFFORTS, 'auto'].find((known) => known === level)
}

export function requireEffort(text: string): string {
  const level = parseEffort(text)
  if (level) return level
  throw new UserError('bad-effort', `"${text}" is not a valid effort level. Use ${EFFORTS.join(', ')} or auto.`)
}

export function setEffort(conversation: Conversation, effort: string): void {
  getSelection(conversation).effort = requireEffort(effort)
  conversation.emit({ type: 'changed', what: 'model' })
}

export function overrideForTurn(conversation: Conversation, { model, effort }: ModelChoice): void {
  const selection = getSelection(conversation)
  selection.turnOverride = {
    model: model ?? selection.turnOverride?.model,
    effort: effort ?? selection.turnOverride?.effort,
  }
  conversation.emit({ type: 'changed', what: 'model' })
}

/** Clears the turn's override and fallback. */
export function resetSelection(conversation: Conversation): void {
  const selection = getSelection(conversation)
  if (!selection.turnOverride && !selection.fallback) return
  selection.turnOverride = selection.fallback = undefined
  conversation.emit({ type: 'changed', what: 'model' })
}

/** Returns the fallback routes of `route`, in order. */
export function listFallbacks(conversation: Conversation, route: Route): Route[] {
  const { project } = conversation
  const router = getRouter(project)
  const globalFallbacks =
    project.options.fallbackModel?.split(',') ?? project.settings.listValues('fallbackModel').at(-1)?.value ?? []
  const routes = [...(route.fallbacks ?? []), globalFallbacks]
    .flat()
    .filter((name) => name.trim() !== '')
    .map((name) => router.resolve(name, normalizeAlias(name) === 'default' ? undefined : route))
    .filter((other) => !other.problem && formatRouteName(other) !== formatRouteName(route))
  // One model's default level is not passed on to another.
  const isDefaultEffort = getUserEffort(conversation) === undefined && route.effort === getDefaultEffort(project, route)
  const effort = isDefaultEffort ? undefined : route.effort
  return [...new Map(routes.map((other) => [formatRouteName(other), other])).values()].map((other) =>
    applyEffortSettings(conversation, { effort, ...other }),
  )
}

/** Returns the fallback routes that the current turn has not tried yet. */
export function listUntriedFallbacks(conversation: Conversation): Route[] {
  return getSelection(conversation).fallback?.rest ?? listFallbacks(conversation, getRoute(conversation))
}

export function activateFallback(conversation: Conversation, route: Route, rest: Route[]): void {
  getSelection(conversation).fallback = { route, rest }
  conversation.emit({ type: 'changed', what: 'model' })
}
