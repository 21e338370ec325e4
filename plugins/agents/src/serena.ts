import { resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { findExecutables } from '@reins/base'
import { type Conversation, type DoctorContext, mcpServers, type Project, type ServerListing } from '@reins/core'

/**
 * The tools that Serena adds to Grep and Read. Their schemas are sent up front, which saves Explore a ToolSearch call.
 */
const SYMBOL_TOOLS = ['get_symbols_overview', 'find_symbol', 'find_referencing_symbols']

/** An allowlist, because a newer Serena may add tools that edit files or run commands. */
const READ_ONLY_TOOLS = new Set([
  ...SYMBOL_TOOLS,
  'find_declaration',
  'find_implementations',
  'find_file',
  'list_dir',
  'read_file',
  'search_for_pattern',
  'list_memories',
  'read_memory',
])

const isSerena = ({ name, summary }: ServerListing): boolean =>
  /serena/i.test(name) || /\bserena(-mcp-server\b| start-mcp-server\b)/.test(summary)

const getToolPrefix = ({ name }: ServerListing): string => `mcp__${name.replace(/[^\w-]/g, '_')}__`

/** Loads Serena's symbol tools for the Explore agent and removes every Serena tool that is not read-only. */
export async function configureExploreTools(explore: Conversation): Promise<void> {
  const servers = (await (await mcpServers(explore.ctx))?.list(explore.main))?.filter(isSerena) ?? []
  if (servers.length === 0) return
  const prefixes = servers.map(getToolPrefix)
  explore.tools.restrict((tool) =>
    prefixes.every((prefix) => !tool.startsWith(prefix) || READ_ONLY_TOOLS.has(tool.slice(prefix.length))),
  )
  explore.tools.load(prefixes.flatMap((prefix) => SYMBOL_TOOLS.map((tool) => prefix + tool)))
  if (servers.some(({ state }) => state === 'connected')) {
    explore.remind("To find a definition or its uses, try Serena's symbol tools before Grep and Read.")
  }
}

export async function checkSerena(ctx: Context, doctor: DoctorContext): Promise<void> {
  const { project } = doctor
  const servers = (await (await mcpServers(ctx))?.survey(project))?.filter(isSerena) ?? []
  for (const { name, file, state, summary } of servers) {
    const executable = /^(?!https?:)[^\s"$]+(?= |$)/.exec(summary)?.[0]
    if (state !== 'pending' && state !== 'connected') {
      project.report({
        kind: 'ignored',
        file,
        message: `Explore cannot use Serena, because "${name}" is ${state}.`,
        fix: 'See /mcp.',
      })
    } else if (executable !== undefined && !isInstalled(project, executable)) {
      const message = `Explore cannot use Serena, because ${executable} was not found.`
      project.report({ kind: 'broken', file, message, fix: `Install it, or correct the command of "${name}".` })
    } else {
      doctor.addFinding({
        topic: 'Plugins',
        name: `Serena (${name})`,
        file,
        detail: 'Explore gets its read-only tools',
      })
    }
  }
}

const isInstalled = ({ env, directory }: Project, executable: string): boolean =>
  findExecutables(executable.includes('/') ? resolve(directory, executable) : executable, env).length > 0
