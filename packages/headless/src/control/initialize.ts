import { isRecord } from '@reins/compat/json'
import { type Flags, throwUnsupported, UNSUPPORTED_SDK_OPTIONS } from '@reins/config'
import { addHooks, type Client, type Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import { collectInventory } from '../messages/init.ts'
import { parseMessage } from '../messages/parse-message.ts'

/** The SDK's marker for the end of a cached prefix. Reins sets its own cache breakpoints. */
const CACHE_BOUNDARY = '__SYSTEM_PROMPT_DYNAMIC_BOUNDARY__'
const ALIASES = ['opus', 'sonnet', 'haiku']

const Options = z.object({
  systemPrompt: z.nullish(z.union([z.string(), z.array(z.string())])),
  appendSystemPrompt: z.nullish(z.string()),
  excludeDynamicSections: z.nullish(z.boolean()),
  forwardSubagentText: z.nullish(z.boolean()),
  jsonSchema: z.nullish(z.record(z.string(), z.unknown())),
  mcpServers: z.nullish(z.record(z.string(), z.unknown())),
  plugins: z.nullish(z.array(z.strictObject({ type: z.literal('local'), path: z.string() }))),
  title: z.nullish(z.string()),
})

const Matcher = z.object({
  matcher: z.nullish(z.string()),
  timeout: z.nullish(z.number()),
  hookCallbackIds: z.array(z.string()),
})
const Hooks = z.object({ hooks: z.nullish(z.record(z.string(), z.array(Matcher))) })

/** Merges the options of the SDK's `initialize` request into `flags`. They have the same meaning as the flags. */
export function mergeInitializeOptions(flags: Flags, declared: Record<string, unknown>): Flags {
  for (const [reason, names] of UNSUPPORTED_SDK_OPTIONS) {
    const name = names.find((other) => isSet(declared[other]))
    if (name) throwUnsupported(`The SDK option ${name}`, reason)
  }
  const { mcpServers, plugins, ...options } = parseMessage(Options, declared)
  // If the caller sets no system prompt, the SDK sends an empty one. The model still needs the default prompt's
  // environment details.
  const systemPrompt = [options.systemPrompt ?? []].flat().filter((part) => part !== CACHE_BOUNDARY)
  return {
    ...flags,
    systemPrompt: systemPrompt.join('\n\n') || flags.systemPrompt || undefined,
    appendSystemPrompt: options.appendSystemPrompt ?? flags.appendSystemPrompt,
    excludeDynamicSystemPromptSections: options.excludeDynamicSections ?? flags.excludeDynamicSystemPromptSections,
    forwardSubagentText: options.forwardSubagentText ?? flags.forwardSubagentText,
    jsonSchema: options.jsonSchema ? JSON.stringify(options.jsonSchema) : flags.jsonSchema,
    mcpConfig: mcpServers ? [...(flags.mcpConfig ?? []), JSON.stringify({ mcpServers })] : flags.mcpConfig,
    pluginDir: plugins ? [...(flags.pluginDir ?? []), ...plugins.map(({ path }) => path)] : flags.pluginDir,
    name: flags.name ?? (flags.resume || flags.continue || flags.fromClaude ? undefined : (options.title ?? undefined)),
  }
}

/** Registers the client's hook callbacks, replacing any that it declared earlier. */
export function addHookCallbacks(conversation: Conversation, client: Client): void {
  const toHookGroup = ({ matcher, timeout, hookCallbackIds }: z.infer<typeof Matcher>): object => ({
    matcher: matcher ?? undefined,
    hooks: hookCallbackIds.map((id) => ({
      type: 'callback',
      timeout: timeout ?? undefined,
      run: (input: Record<string, unknown>, signal: AbortSignal) =>
        client.request({ subtype: 'hook_callback', callback_id: id, input, tool_use_id: input['tool_use_id'] }, signal),
    })),
  })
  const events = Object.entries(parseMessage(Hooks, client.declared).hooks ?? {})
  const hooks = Object.fromEntries(events.map(([event, matchers]) => [event, matchers.map(toHookGroup)]))
  addHooks(conversation, { scope: 'session', file: 'Agent SDK', hooks })
}

export async function createInitializeResponse(conversation: Conversation): Promise<object> {
  const { ctx, project, client } = conversation
  const { agents, output_style, available_output_styles } = await collectInventory(conversation)
  return {
    commands: listCommands(conversation),
    agents,
    output_style,
    available_output_styles,
    models: ALIASES.map((alias) => {
      const { provider, model } = ctx.models.resolve(project, alias)
      return { value: alias, resolvedModel: model, displayName: alias, description: `${provider}/${model}` }
    }),
    account: {},
    ...(isSet(client?.declared['hooks']) && { hooks_applied: true }),
    ...(isSet(client?.declared['mcpServers']) && { mcp_servers_applied: true }),
    ...(isSet(client?.declared['plugins']) && { plugins_applied: true }),
  }
}

export function listCommands(conversation: Conversation): { name: string }[] {
  return conversation.ctx.slashCommands
    .list(conversation)
    .map(({ name, description, hint = '', aliases }) => ({ name, description, argumentHint: hint, aliases }))
}

function isSet(value: unknown): boolean {
  return isRecord(value) || Array.isArray(value) ? Object.keys(value).length > 0 : Boolean(value)
}
