import * as acp from '@agentclientprotocol/sdk'
import { setMode } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { getModeState } from './modes.ts'

type SelectOption = acp.SessionConfigOption & { type: 'select'; options: acp.SessionConfigSelectOption[] }

/** Lists the editor's selectors. A model without effort levels has no effort selector. */
export async function listConfigOptions(conversation: Conversation): Promise<SelectOption[]> {
  const { currentModeId, availableModes } = getModeState(conversation)
  const { models, model, efforts, effort } = await conversation.ctx.models.listChoices(conversation)
  const configOptions: SelectOption[] = [
    {
      id: 'mode',
      name: 'Mode',
      category: 'mode',
      type: 'select',
      currentValue: currentModeId,
      options: availableModes.map(({ id, name, description }) => ({ value: id, name, description })),
    },
    {
      id: 'model',
      name: 'Model',
      category: 'model',
      type: 'select',
      currentValue: model,
      options: models.map(({ name, description }) => ({ value: name, name, description })),
    },
  ]
  if (efforts.length === 0) return configOptions
  const options = ['auto', ...efforts].map((level) => ({ value: level, name: level }))
  return [
    ...configOptions,
    { id: 'effort', name: 'Effort', category: 'thought_level', type: 'select', currentValue: effort, options },
  ]
}

/** Applies a selection to `conversation` only. Unlike `/model`, it does not change the user's default. */
export async function setConfigOption(
  conversation: Conversation,
  { configId, value }: acp.SetSessionConfigOptionRequest,
  signal: AbortSignal,
): Promise<void> {
  const configOption = (await listConfigOptions(conversation)).find(({ id }) => id === configId)
  if (!configOption) throw acp.RequestError.invalidParams(undefined, `configId "${configId}" is not an option.`)
  const values = configOption.options.map((option) => option.value)
  if (typeof value !== 'string' || !values.includes(value))
    throw acp.RequestError.invalidParams(undefined, `${configId} must be one of ${values.join(', ')}, not "${value}".`)
  const { models } = conversation.ctx
  if (configId === 'mode') setMode(conversation, value)
  else if (configId === 'model') await models.switchModel(conversation, value, signal)
  else models.setEffort(conversation, value)
}
