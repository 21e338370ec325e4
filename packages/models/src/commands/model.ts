import type { JsonEdit } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { toCanonicalModelId } from '@reins/compat/model-id'
import { editSettings, EFFORTS, listModelSettingsKeys, type Project } from '@reins/config'
import type { CommandResult, Conversation, Models, PickerItem } from '@reins/runtime'
import { normalizeAlias } from '../routing/aliases.ts'
import { capEffort, listSupportedEfforts, resolveEffort } from '../routing/effort.ts'
import { FAMILIES } from '../routing/presets.ts'
import { formatRouteName, getRouter } from '../routing/router.ts'
import { getDefaults, getRoute, requireEffort, setEffort } from '../routing/selection.ts'
import { findSetupProblem } from '../routing/setup.ts'
import { switchModel } from '../routing/switching.ts'
import { describeRoute } from './format.ts'

/** A non-interactive choice applies to one run. An interactive choice is also saved as the user's default. */
const isInteractive = ({ host }: Conversation): boolean => host?.ask !== undefined

export async function runModelCommand(
  args: string,
  conversation: Conversation,
  signal: AbortSignal,
): Promise<CommandResult> {
  const { project } = conversation
  const name = args.trim()
  if (name === '') return { kind: 'picker', title: 'Model', items: listModelItems(conversation, signal) }
  const route = await switchModel(conversation, name, signal)
  if (isInteractive(conversation)) await editSettings(project, 'user', () => [[['model'], name]])
  const lines = [`The model is now ${describeRoute(route)}.`, findSetupProblem(project, route)]
  return { kind: 'text', text: lines.filter(Boolean).join('\n') }
}

export function listChoices(conversation: Conversation): Awaited<ReturnType<Models['listChoices']>> {
  const { current, models } = listModels(conversation)
  const route = getRoute(conversation)
  // The current model may be misconfigured or no longer allowed, but a selector must contain its value.
  if (!models.some(({ name }) => name === current))
    models.push({ name: current, description: route.problem ?? describeRoute(route) })
  const supported = listSupportedEfforts(conversation.project, route)
  const effort = resolveEffort(supported, route.effort) ?? 'auto'
  const efforts = supported.filter(
    (level) => level === effort || capEffort(conversation.project, { ...route, effort: level }).effort === level,
  )
  return { models, model: current, efforts, effort }
}

function listModelItems(conversation: Conversation, signal: AbortSignal): PickerItem[] {
  const { current, models } = listModels(conversation)
  return models.map(({ name, description }) => ({
    label: name,
    detail: description,
    current: name === current,
    choose: () => runModelCommand(name, conversation, signal),
  }))
}

function listModels(conversation: Conversation): { current: string; models: { name: string; description: string }[] } {
  const { project } = conversation
  const router = getRouter(project)
  const current = normalizeAlias(conversation.model ?? getDefaults(conversation).model)
  const aliases = ['default', ...FAMILIES, 'opusplan', ...router.entries.keys()].filter(
    (alias) => alias !== 'vision' && alias !== 'gauge',
  )
  const models = [...router.providers.values()]
    .filter((provider) => router.isConfigured(provider))
    .flatMap(({ name, models: configuredModels, preset }) =>
      [...Object.keys(configuredModels), ...Object.values(preset?.defaults ?? {})].map((id) => `${name}/${id}`),
    )
  const describeChoice = (name: string): string =>
    name === 'opusplan'
      ? 'opus in plan mode, sonnet otherwise'
      : describeRoute(router.resolve(name)).replace(`${name} (`, '(')
  const names = [
    ...new Set([...aliases, current, project.env['ANTHROPIC_CUSTOM_MODEL_OPTION'] || current, ...models]),
  ].filter((name) => router.isAllowed(name) && !router.resolve(name).problem)
  return { current, models: names.map((name) => ({ name, description: describeChoice(name) })) }
}

export async function runEffortCommand(args: string, conversation: Conversation): Promise<CommandResult> {
  const { project } = conversation
  const previous = getRoute(conversation)
  const applyCap = (effort: string): string | undefined => capEffort(project, { ...previous, effort }).effort
  if (args.trim() === 'status') return { kind: 'text', text: `Effort is ${previous.effort ?? 'auto'}.` }
  if (args.trim() === '') {
    const items = ['auto', ...EFFORTS.filter((level) => applyCap(level) === level)].map((level) => ({
      label: level,
      current: level === (previous.effort ?? 'auto'),
      choose: () => runEffortCommand(level, conversation),
    }))
    return { kind: 'picker', title: 'Effort', items }
  }
  const level = requireEffort(args)
  setEffort(conversation, level)
  // `max` is the most expensive level, so it is never saved as the default.
  if (isInteractive(conversation) && level !== 'max') await saveEffort(project, previous.model, level)
  return { kind: 'text', text: describeEffortChange(conversation, level, applyCap(level)) }
}

function describeEffortChange(conversation: Conversation, level: string, cappedLevel: string | undefined): string {
  const { project } = conversation
  const route = getRoute(conversation)
  if (level === 'auto' && !project.env['CLAUDE_CODE_EFFORT_LEVEL'])
    return `Effort is now auto${route.effort ? `, which is ${route.effort} on ${route.model}` : ''}.`
  if (route.effort === cappedLevel && cappedLevel !== level && level !== 'auto')
    return `Effort is now ${cappedLevel}, the highest that "maxEffortLevel" allows.`
  if ((route.effort ?? 'auto') !== level)
    return `Effort stays ${route.effort ?? 'auto'} for now: CLAUDE_CODE_EFFORT_LEVEL, a skill or a plugin sets it.`
  const effectiveLevel = resolveEffort(listSupportedEfforts(project, route), level)
  const note =
    effectiveLevel && effectiveLevel !== level ? ` ${formatRouteName(route)} maps it to ${effectiveLevel}.` : ''
  return `Effort is now ${level}.${note}`
}

/** Saves `level` for `model` in the user's settings. `auto` removes each level there that applies to the model. */
async function saveEffort(project: Project, model: string, level: string): Promise<void> {
  await editSettings(project, 'user', ({ modelSettings, effortLevel }) => {
    const keys = isRecord(modelSettings) ? listModelSettingsKeys(modelSettings, model) : []
    if (level !== 'auto') return [[['modelSettings', keys[0] ?? toCanonicalModelId(model), 'effortLevel'], level]]
    const paths = [
      ...keys.map((key) => ['modelSettings', key, 'effortLevel']),
      ...(effortLevel ? [['effortLevel']] : []),
    ]
    return paths.map((path): JsonEdit => [path, undefined])
  })
}
