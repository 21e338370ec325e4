import { type Conversation, getAgentServers } from '@reins/runtime'
import { parseDefinitions, type ServerDefinition } from './definitions.ts'
import { isDiscoveryEnabled, type ServerSource } from './sources.ts'

/**
 * Returns the inline servers of a conversation's agent definition. A server that it only names must be in `inherited`.
 */
export function listAgentServerDefinitions(conversation: Conversation, inherited: string[]): ServerDefinition[] {
  const { project } = conversation
  const sources = getAgentServers(conversation).map(({ file, scope, mcpServers = [] }): ServerSource => {
    const mayStart = scope === 'flag' || isDiscoveryEnabled(project)
    const inline = mcpServers.filter(({ config }) => mayStart && config !== undefined)
    for (const { name } of mcpServers.filter(
      (server) => !inline.includes(server) && !inherited.includes(server.name),
    )) {
      project.report({
        kind: 'broken',
        file,
        message: `The agent cannot use the MCP server "${name}", which is not running.`,
      })
    }
    const servers = Object.fromEntries(inline.map(({ name, config }) => [name, config]))
    return { scope: 'agent', file, path: [], servers, isThirdParty: scope === 'project' || scope === 'added' }
  })
  return parseDefinitions(sources, project.report).definitions
}
