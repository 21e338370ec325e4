import {
  type Capability,
  type CatalogueEntry,
  type Conversation,
  getCatalog,
  getPluginControl,
  mcpServers,
  type ServerListing,
  TRUST_HINT,
} from '@reins/core'

/** Formats a tool call as the model would make it. Returns undefined if the conversation lacks the tool. */
type CallFormatter = (tool: string, input: object) => string | undefined

const formatUserCommand = (line: string): string => `The user types ${line}`

/** Lists every capability that the conversation has or could enable, without starting anything. */
export async function listCapabilities(conversation: Conversation): Promise<Capability[]> {
  const { ctx } = conversation
  const servers = (await (await mcpServers(ctx))?.list(conversation)) ?? []
  const plugins = (await getPluginControl(ctx))?.listPlugins(conversation) ?? []
  const names = new Set(conversation.tools.list().map(({ name }) => name))
  const formatCall: CallFormatter = (tool, input) => (names.has(tool) ? `${tool} ${JSON.stringify(input)}` : undefined)
  const capabilities = [
    ...listToolCapabilities(conversation, servers),
    ...(await listDefinitionCapabilities(conversation, formatCall)),
    ...servers.map((server) => toServerCapability(server, formatCall)),
    ...plugins.map((plugin) => toPluginCapability(plugin, formatCall)),
  ]
  await ctx.serial('reins/capabilities', conversation, capabilities)
  return capabilities
}

function listToolCapabilities(conversation: Conversation, servers: ServerListing[]): Capability[] {
  const offered = new Set(conversation.tools.listLoaded())
  const serverByTool = new Map(servers.flatMap(({ name, tools }) => tools.map((tool) => [tool, `mcp:${name}`])))
  return conversation.tools.list().map((tool) => ({
    ref: `tool:${tool.name}`,
    name: tool.name,
    description: conversation.tools.getDescription(tool),
    state: 'active',
    source: serverByTool.get(tool.name) ?? 'Reins or a plugin',
    next: offered.has(tool) ? `Call ${tool.name}` : `ToolSearch {"query":"select:${tool.name}"}`,
  }))
}

async function listDefinitionCapabilities(
  conversation: Conversation,
  formatCall: CallFormatter,
): Promise<Capability[]> {
  const { ctx } = conversation
  const { skills } = await getCatalog(conversation).load()
  const found: Capability[] = []
  for (const { kind, name, description, file: source, isForModel, isForUser } of skills) {
    if (!getCatalog(conversation).isSkillAllowed(conversation, { name })) continue
    const call = isForModel ? formatCall('Skill', { skill: name }) : undefined
    if (!call && !isForUser) continue
    const state = call ? 'active' : 'user-only'
    found.push({
      ref: `${kind}:${name}`,
      name,
      description,
      state,
      source,
      next: call ?? formatUserCommand(`/${name}`),
    })
  }
  for (const { name, description, file: source } of getCatalog(conversation).listVisibleAgents(conversation)) {
    const next = formatCall('Agent', { subagent_type: name })
    if (!next) continue
    found.push({ ref: `agent:${name}`, name, description, state: 'active', source, next })
  }
  // A skill is a slash command too, and reading its description as one is slow.
  const listed = new Set(skills.map(({ name }) => name))
  const commands = ctx.slashCommands.list(conversation).filter(({ name }) => !listed.has(name))
  for (const { name, description } of commands) {
    const next = formatUserCommand(`/${name}`)
    found.push({ ref: `command:${name}`, name, description, state: 'user-only', source: 'Reins or a plugin', next })
  }
  return found
}

function toServerCapability(server: ServerListing, formatCall: CallFormatter): Capability {
  const { name, description, summary, state, file } = server
  return {
    ref: `mcp:${name}`,
    name,
    // Few definitions have a description, but a command line often names what the server is for.
    description: description ?? summary,
    state: state === 'connected' ? 'active' : state,
    source: file,
    next: getServerNextStep(server, formatCall),
  }
}

function getServerNextStep({ name, state, problem }: ServerListing, formatCall: CallFormatter): string {
  switch (state) {
    case 'inert':
      return formatCall('mcp_control', { action: 'start', name }) ?? formatUserCommand(`/mcp start ${name}`)
    case 'connected':
    case 'pending':
      return formatCall('ToolSearch', { query: `+${name}` }) ?? 'Call its tools'
    case 'held':
      return `For the user: ${TRUST_HINT}`
    case 'blocked':
      return 'None: a policy blocks it'
    case 'needs-auth':
      return formatUserCommand(`/mcp login ${name}`)
    case 'failed':
      return formatUserCommand(`/mcp reconnect ${name}`)
    case 'unapproved':
    case 'rejected':
      return problem ?? formatUserCommand(`/mcp approve ${name}`)
    case 'disabled':
      return problem ?? formatUserCommand(`/mcp enable ${name}`)
  }
}

function toPluginCapability(
  { id, name, description, state, marketplace }: CatalogueEntry,
  formatCall: CallFormatter,
): Capability {
  const load = formatCall('plugin_control', { action: 'load', name: id })
  const next = {
    active: 'None: it is enabled',
    inactive: load ?? formatUserCommand(`/plugin enable ${id}`),
    available: load ?? formatUserCommand(`/plugin install ${id}`),
    blocked: 'None: a policy, or safe mode, blocks it',
  }[state]
  return { ref: `plugin:${id}`, name, description, state, source: `the marketplace ${marketplace}`, next }
}
