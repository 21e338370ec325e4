import { join } from 'node:path'
import { isInside, resolveRealPath } from '@reins/base'
import { type AgentDefinition, createConfinedWalk, statWalkEntry } from '@reins/catalog'
import { isReadDenied, markFolder } from '@reins/permissions'
import { type Conversation, isAutoMemoryEnabled, MEMORY_INDEX, readMemoryIndex } from '@reins/runtime'
import type { ToolList } from './tool-list.ts'

export const MEMORY_TOOLS = ['Read', 'Write', 'Edit']

/**
 * Grants an agent access to its memory directory. Returns the system prompt section about it, or undefined if the agent
 * has no memory.
 */
export function setUpAgentMemory(
  conversation: Conversation,
  agent: AgentDefinition,
  list: ToolList,
): string | undefined {
  const { project } = conversation
  const { memory, file } = agent
  if (!memory || !isAutoMemoryEnabled(project)) return undefined
  const relativePath = join(
    memory === 'local' ? 'agent-memory-local' : 'agent-memory',
    agent.name.replace(/[^\w-]/g, '-'),
  )
  const directory = join(
    resolveRealPath(memory === 'user' ? project.paths.reinsHome : join(project.root, '.claude')),
    relativePath,
  )
  if (memory !== 'user' && resolveRealPath(directory) !== directory) {
    project.report({ kind: 'broken', file, message: `The agent has no memory, because ${directory} is a symlink.` })
    return undefined
  }
  // Reins never writes to Claude Code's home directory, so the notes there are read-only.
  const readOnlyDirectories = memory === 'user' ? [join(project.paths.claudeHome, relativePath)] : []
  markFolder(conversation, directory, 'write')
  for (const other of readOnlyDirectories) markFolder(conversation, other, 'read')
  confineAddedTools(conversation, list, [directory, ...readOnlyDirectories].map(resolveRealPath))
  const boundary = memory === 'user' || project.trusted ? undefined : project.root
  return [
    `You keep notes between conversations in ${directory}. Save what will help you next time, one topic to a file, and list the files in ${MEMORY_INDEX} there. Correct notes that turn out wrong.`,
    ...[...readOnlyDirectories, directory].flatMap((other) => readIndexSection(conversation, other, boundary) ?? []),
  ].join('\n\n')
}

/** A tool that was added only for the agent's memory is restricted to `directories`. */
function confineAddedTools(conversation: Conversation, list: ToolList, directories: string[]): void {
  const added = MEMORY_TOOLS.filter((tool) => !list.allowsTool(tool))
  conversation.agent.ctx.on('reins/veto', ({ conversation: caller, tool, input }) => {
    if (caller !== conversation || !added.includes(tool.name)) return undefined
    const access = tool.access(input, caller)
    const allowedDirectories = access.kind === 'read' ? directories : directories.slice(0, 1)
    const isNote =
      'path' in access && allowedDirectories.some((directory) => isInside(directory, resolveRealPath(access.path)))
    return isNote ? undefined : `This agent has ${tool.name} only for its notes in ${directories[0]}.`
  })
}

function readIndexSection(
  conversation: Conversation,
  directory: string,
  boundary: string | undefined,
): string | undefined {
  const { project } = conversation
  const file = join(directory, MEMORY_INDEX)
  if (!statWalkEntry(file, createConfinedWalk(project, boundary)) || isReadDenied(conversation, file)) return undefined
  const index = readMemoryIndex(project, file)
  return index ? `${file}:\n${index}` : undefined
}
