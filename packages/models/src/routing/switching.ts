import { stateFor, UserError } from '@reins/base'
import type { Project } from '@reins/config'
import type { Conversation, Route } from '@reins/runtime'
import * as z from 'zod/mini'
import { normalizeAlias } from './aliases.ts'
import { formatRouteName, getRouter } from './router.ts'
import { getRoute, requireEffort, resetSelection } from './selection.ts'

const RECORD_KEY = 'model'
const SavedModel = z.object({ name: z.string(), provider: z.string() })

/** The user's last model switch, which persists across `/clear`. */
const getLastSwitch = stateFor((_: Project): { name?: string } => ({}))

export async function switchModel(conversation: Conversation, name: string, signal?: AbortSignal): Promise<Route> {
  const router = getRouter(conversation.project)
  if (!router.isAllowed(name)) throw new UserError('model-refused', formatUnavailableMessage(name))
  const from = getRoute(conversation)
  const to = router.resolve(name)
  if (to.problem) throw new UserError('model-refused', to.problem)
  // A gateway may use any model ID. Anthropic's API does not, and a typo would be saved as the default.
  const provider = router.providers.get(to.provider)
  if (
    to.provider === 'anthropic' &&
    provider?.needsKey &&
    !to.model.startsWith('claude-') &&
    !provider.models[to.model]
  ) {
    throw new UserError(
      'model-refused',
      `"${name}" is not an alias, a provider/model or a Claude model. /model lists them.`,
    )
  }
  const event = {
    subject: to.model,
    input: { from_model: from.model, to_model: to.model, requested_model: name },
    signal,
  }
  const { blocked, permission } = await conversation.hooks.fire({ name: 'PreModelSwitch', ...event })
  const isDenied =
    permission?.decision === 'deny' ||
    (permission?.decision === 'ask' && !(await confirmSwitch(conversation, to, permission.reason, signal)))
  if (blocked !== undefined || isDenied) {
    throw new UserError(
      'model-refused',
      `A hook denied the switch to ${to.model}. ${blocked ?? permission?.reason ?? ''}`.trim(),
    )
  }
  signal?.throwIfAborted()
  resetSelection(conversation)
  conversation.model = getLastSwitch(conversation.project).name = name
  conversation.record.setChoice(RECORD_KEY, { name, provider: to.provider })
  await conversation.hooks.fire({ name: 'PostModelSwitch', ...event })
  return getRoute(conversation)
}

async function confirmSwitch(
  { host }: Conversation,
  to: Route,
  body: string | undefined,
  signal = new AbortController().signal,
): Promise<boolean> {
  const options = [{ value: 'Switch' }, { value: 'Stay' }]
  const field = { name: 'answer', label: `Switch to ${formatRouteName(to)}?`, kind: 'choice' as const, options }
  return (
    (await host?.ask?.({ title: 'A hook requires confirmation', body, fields: [field] }, signal))?.['answer'] ===
    'Switch'
  )
}

/** Validates the flags, and restores the saved model of a resumed conversation. */
export function restoreModelChoice(conversation: Conversation): void {
  const { project, record, origin } = conversation
  const { options, env } = project
  const router = getRouter(project)
  if (options.effort !== undefined) requireEffort(options.effort)
  const saved = options.model || env['ANTHROPIC_MODEL'] ? undefined : record.get(RECORD_KEY, SavedModel)
  if (saved && router.resolve(saved.name).provider !== saved.provider && !router.isAlias(saved.name)) {
    conversation.notify(
      'warning',
      `This conversation ran on ${saved.name}, whose provider is no longer configured. Continuing with ${formatRouteName(router.resolve(undefined))}.`,
    )
  } else {
    const name = origin === 'clear' ? getLastSwitch(project).name : saved?.name
    if (name !== undefined) conversation.model ??= name
  }
  const name = conversation.model ?? options.model
  if (name && normalizeAlias(name) !== 'default')
    record.setChoice(RECORD_KEY, { name, provider: router.resolve(name).provider })
  if (!router.isAllowed(router.configuredModel)) {
    conversation.notify(
      'warning',
      `${formatUnavailableMessage(router.configuredModel)} Using ${getRoute(conversation).model}.`,
    )
  }
}

const formatUnavailableMessage = (name: string): string => `The model "${name}" is not in "availableModels".`
