import { UserError } from '@reins/base'
import { editSettings, getSettingSchema } from '@reins/config'
import type { CommandResult, Conversation } from '@reins/runtime'

const FAMILIES = ['opus', 'sonnet', 'haiku']

/** Creates the menu that edits `routes` in the user settings. */
export function createRoutesMenu(conversation: Conversation): CommandResult {
  const aliases = new Set([...FAMILIES, ...Object.keys(conversation.project.settings.get('routes') ?? {})])
  const items = [...aliases].map((alias) => ({
    label: alias,
    detail: describeRouteTarget(conversation, alias),
    choose: () => createRouteForm(conversation, alias),
  }))
  return {
    kind: 'picker',
    title: 'Routes',
    items: [...items, { label: 'Add a route', choose: () => createRouteForm(conversation) }],
  }
}

function describeRouteTarget({ ctx, project }: Conversation, alias: string): string {
  const { provider, model, problem } = ctx.models.resolve(project, alias)
  return problem ?? `${provider}/${model}`
}

function createRouteForm(conversation: Conversation, alias?: string): CommandResult {
  const route = alias === undefined ? undefined : conversation.ctx.models.resolve(conversation.project, alias)
  return {
    kind: 'form',
    form: {
      title: alias === undefined ? 'New route' : `Route for ${alias}`,
      body: 'Leave the model empty to remove the route.',
      fields: [
        ...(alias === undefined ? [{ name: 'alias', label: 'Alias', kind: 'text' as const }] : []),
        {
          name: 'model',
          label: 'Model',
          kind: 'text',
          optional: true,
          placeholder: 'provider/model',
          initial: route && !route.problem ? `${route.provider}/${route.model}` : undefined,
        },
      ],
    },
    submit: (answers) =>
      setRoute(conversation, alias ?? String(answers['alias']).trim(), String(answers['model'] ?? '').trim()),
  }
}

async function setRoute(conversation: Conversation, alias: string, model: string): Promise<CommandResult> {
  const { ctx, project } = conversation
  if (!/^\w[\w.-]*$/.test(alias)) throw new UserError('bad-alias', `Invalid alias "${alias}": expected a single word.`)
  // A name with an unknown prefix resolves to the default provider, which a route must never do.
  const route = model ? ctx.models.resolve(project, model) : undefined
  if (route && !model.startsWith(`${route.provider}/`)) {
    throw new UserError('bad-route', `"${model}" names no provider. Use provider/model, and add the provider first.`)
  }
  await editSettings(project, 'user', (data) => {
    const before = getSettingSchema('routes').safeParse(data['routes']).data?.[alias]
    // Preserve the route's effort, limits and fallbacks.
    const hasDetails = model !== '' && typeof before === 'object' && before !== null
    return [[hasDetails ? ['routes', alias, 'model'] : ['routes', alias], model || undefined]]
  })
  conversation.emit({ type: 'changed', what: 'model' })
  return createRoutesMenu(conversation)
}
