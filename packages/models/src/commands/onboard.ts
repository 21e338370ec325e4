import { getErrorMessage } from '@reins/base'
import { API_KINDS, type ModelLimits } from '@reins/config'
import type { CommandResult, Conversation, FormAnswers, FormField } from '@reins/runtime'
import { findApiKey } from '../routing/api-keys.ts'
import { saveListedModels } from '../routing/listed-models.ts'
import { PRESETS } from '../routing/presets.ts'
import { formatRouteName, getRouter } from '../routing/router.ts'
import { getRoute, snapshotDefaults } from '../routing/selection.ts'
import { fetchModels, probeModel, type ProbeOptions } from './probe.ts'
import {
  addProvider,
  formatKeySavedMessage,
  type NewProvider,
  planProvider,
  setDefaultProvider,
  validateApiKey,
} from './provider-actions.ts'

const CUSTOM = 'custom'

export interface Onboarding {
  conversation: Conversation
  signal: AbortSignal
  /** False when adding a provider without changing the default. */
  asDefault: boolean
}

export function getAnswer(answers: FormAnswers, name: string): string | undefined {
  return [answers[name]].flat()[0]?.trim() || undefined
}

export function chooseProvider(onboarding: Onboarding): CommandResult {
  const options = [
    ...[...PRESETS].map(([value, { label, keyVariables }]) => ({
      value,
      label,
      detail: keyVariables.length > 0 ? undefined : 'on this machine, no API key',
    })),
    { value: CUSTOM, label: 'Another server', detail: 'a gateway, or any server that implements one of the four APIs' },
  ]
  return {
    kind: 'form',
    form: { title: 'Connect a model', fields: [{ name: 'provider', label: 'Provider', kind: 'choice', options }] },
    submit: (answers) => promptForApiKey(onboarding, { name: getAnswer(answers, 'provider') ?? CUSTOM }),
  }
}

/**
 * Nothing is saved until a test request succeeds. After a failure the form is shown again, with `failure` as its body.
 */
export function promptForApiKey(onboarding: Onboarding, requested: NewProvider, failure?: string): CommandResult {
  const { project } = onboarding.conversation
  const preset = PRESETS.get(requested.name)
  const known = preset && getRouter(project).providers.get(requested.name)
  const isVendor = preset !== undefined && preset.keyVariables.length > 0
  const custom: FormField[] = [
    {
      name: 'name',
      label: 'Provider name',
      kind: 'text',
      initial: requested.name === CUSTOM ? 'local' : requested.name,
    },
    { name: 'api', label: 'API', kind: 'choice', options: API_KINDS.map((value) => ({ value })) },
  ]
  const baseUrlField: FormField = {
    name: 'baseUrl',
    label: 'Base URL',
    kind: 'text',
    initial: requested.baseUrl ?? known?.baseUrl,
    placeholder: 'http://127.0.0.1:8080/v1',
  }
  const hasKey = known && findApiKey(project, known)
  const key: FormField = { name: 'key', label: 'API key', kind: 'secret', optional: !isVendor || Boolean(hasKey) }
  const note = hasKey
    ? `Leave the API key empty to use the one from ${hasKey.source}.`
    : 'Reins sends one small test request, then saves the API key in a file that only you can read.'
  return {
    kind: 'form',
    form: {
      title: `Connect ${preset?.label ?? 'a server'}`,
      body: failure ?? note,
      fields: [...(preset ? [] : custom), ...(isVendor ? [] : [baseUrlField]), key],
    },
    submit(answers) {
      const [name = requested.name, api, baseUrl, secret] = ['name', 'api', 'baseUrl', 'key'].map((field) =>
        getAnswer(answers, field),
      )
      const next = { name, api, baseUrl }
      return retryFormOnError(onboarding, next, () => chooseModel(onboarding, next, secret))
    },
  }
}

async function retryFormOnError(
  onboarding: Onboarding,
  requested: NewProvider,
  action: () => Promise<CommandResult>,
): Promise<CommandResult> {
  try {
    return await action()
  } catch (error) {
    onboarding.signal.throwIfAborted()
    return promptForApiKey(onboarding, requested, `Setup failed. ${getErrorMessage(error)}`)
  }
}

async function chooseModel(
  onboarding: Onboarding,
  requested: NewProvider,
  secret: string | undefined,
): Promise<CommandResult> {
  const { conversation, signal } = onboarding
  const { project } = conversation
  const { provider } = planProvider(project, requested)
  const key = secret === undefined ? undefined : { source: 'this form', value: validateApiKey(secret) }
  const probe = { project, provider, key, signal }
  const haiku = getRouter(project).resolve('haiku')
  const defaultModel =
    provider.preset?.defaults && (haiku.provider === provider.name ? haiku.model : provider.preset.defaults.haiku)
  if (defaultModel) {
    await probeModel(probe, defaultModel)
    return saveProvider(onboarding, requested, probe)
  }
  // Not every server lists its models. The test request determines whether this one works.
  const listed = await fetchModels(probe).catch((): Record<string, ModelLimits> => ({}))
  const options = Object.keys(listed).map((value) => ({ value }))
  const field: FormField =
    options.length > 0
      ? { name: 'model', label: 'Model', kind: 'choice', options, other: true }
      : { name: 'model', label: 'Model', kind: 'text' }
  return {
    kind: 'form',
    form: {
      title: `Choose a model from ${provider.name}`,
      body: options.length > 0 ? undefined : 'The server listed no models. Enter a model ID.',
      fields: [field],
    },
    submit: (answers) =>
      retryFormOnError(onboarding, requested, async () => {
        const model = getAnswer(answers, 'model') ?? ''
        await probeModel(probe, model)
        await saveListedModels(project, provider.name, listed)
        return saveProvider(onboarding, { ...requested, model }, probe)
      }),
  }
}

async function saveProvider(
  { conversation, asDefault }: Onboarding,
  requested: NewProvider,
  { project, provider, key }: ProbeOptions,
): Promise<CommandResult> {
  const { name, model } = requested
  await addProvider(project, requested, key?.value)
  if (asDefault) {
    await setDefaultProvider(project, model ? `${name}/${model}` : name)
    snapshotDefaults(conversation)
    const isDefault = getRouter(project).resolve(undefined).provider === name
    conversation.model = isDefault ? undefined : `${name}/${model ?? provider.preset?.defaults?.sonnet}`
  }
  const lines = [
    `${provider.preset?.label ?? name} works.`,
    key && formatKeySavedMessage(project, provider),
    asDefault ? `The model is ${formatRouteName(getRoute(conversation))}.` : 'Choose one of its models with /model.',
  ]
  return { kind: 'text', text: lines.filter(Boolean).join(' ') }
}
