import { VERSION } from '@reins/base'
import type { Conversation, Inventory } from '@reins/runtime'
import type { Message } from './message.ts'

export async function collectInventory(conversation: Conversation): Promise<Inventory> {
  const inventory: Inventory = {
    agents: [],
    skills: [],
    mcp_servers: [],
    plugins: [],
    output_style: 'default',
    available_output_styles: ['default'],
  }
  await conversation.ctx.parallel('reins/inventory', conversation, inventory)
  return inventory
}

export async function createInitMessage(conversation: Conversation): Promise<Message> {
  const { ctx, project, route } = conversation
  const inventory = await collectInventory(conversation)
  return {
    type: 'system',
    subtype: 'init',
    cwd: conversation.directory,
    model: route.model,
    permissionMode: conversation.mode,
    tools: conversation.tools.list().map(({ name }) => name),
    slash_commands: ctx.slashCommands.list(conversation).map(({ name }) => name),
    ...inventory,
    agents: inventory.agents.map(({ name }) => name),
    betas: project.options.betas,
    apiKeySource: project.env['ANTHROPIC_API_KEY'] ? 'ANTHROPIC_API_KEY' : 'none',
    claude_code_version: VERSION,
  }
}
