import { UserError } from '@reins/base'
import type { CommandResult, Conversation, PickerItem } from '@reins/runtime'
import { getRouter } from '../routing/router.ts'
import { snapshotDefaults } from '../routing/selection.ts'
import { chooseProvider, getAnswer, promptForApiKey } from './onboard.ts'
import {
  changeApiKey,
  describeApiKeySource,
  getProvider,
  getRedactedUrl,
  listProviders,
  refreshModels,
  removeProvider,
  setDefaultProvider,
} from './provider-actions.ts'

const USAGE =
  'Use /provider list, add [NAME], remove NAME, key NAME, refresh [NAME] or default NAME[/MODEL]. Never pass an API key as an argument.'

export async function runProviderCommand(
  args: string,
  conversation: Conversation,
  signal: AbortSignal,
): Promise<CommandResult> {
  const { project, host } = conversation
  const [verb = '', name, ...extra] = args.trim().split(/\s+/)
  const finishChange = (text: string): CommandResult => {
    snapshotDefaults(conversation)
    conversation.emit({ type: 'changed', what: 'model' })
    return { kind: 'text', text }
  }
  if (extra.length > 0) throw new UserError('bad-usage', USAGE)
  if (verb === '' && host?.ask) return createProviderMenu(conversation, signal)
  if (verb === '' || verb === 'list') return listProviders(project)
  if (verb === 'refresh') return { kind: 'text', ...(await refreshModels(project, name, signal)) }
  if (verb === 'add') {
    const onboarding = {
      conversation,
      signal,
      asDefault: conversation.ctx.models.setupProblem(conversation) !== undefined,
    }
    return name ? promptForApiKey(onboarding, { name }) : chooseProvider(onboarding)
  }
  if (name && verb === 'remove') return finishChange(await removeProvider(project, name))
  if (name && verb === 'default') return finishChange(await setDefaultProvider(project, name))
  if (!name || verb !== 'key') throw new UserError('bad-usage', USAGE)
  return {
    kind: 'form',
    form: {
      title: `API key for ${getProvider(project, name).name}`,
      fields: [{ name: 'key', label: 'API key', kind: 'secret' }],
    },
    submit: async (answers) => finishChange(await changeApiKey(project, name, getAnswer(answers, 'key') ?? '')),
  }
}

function createProviderMenu(conversation: Conversation, signal: AbortSignal): CommandResult {
  const { project } = conversation
  const router = getRouter(project)
  const createAction = (label: string, args: string): PickerItem => ({
    label,
    choose: () => runProviderCommand(args, conversation, signal),
  })
  const listActions = (name: string): PickerItem[] => [
    createAction('Make it the default', `default ${name}`),
    createAction('Change its API key', `key ${name}`),
    createAction('Refresh its models', `refresh ${name}`),
    createAction('Remove it', `remove ${name}`),
  ]
  const items = [...router.providers.values()]
    .filter((provider) => router.isConfigured(provider))
    .map((provider): PickerItem => ({
      label: provider.name,
      detail: `${getRedactedUrl(provider)}, key: ${describeApiKeySource(project, provider)}`,
      current: provider.name === router.defaultProvider,
      choose: () => ({ kind: 'picker', title: provider.name, items: listActions(provider.name) }),
    }))
  return { kind: 'picker', title: 'Providers', items: [...items, createAction('Add a provider', 'add')] }
}
