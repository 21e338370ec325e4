import { resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { resolvePath, statIfPresent } from '@reins/base'
import type { Project } from '@reins/config'
import type { DoctorContext } from '@reins/runtime'
import { APPROVAL_HINT, formatServerState } from './status-text.ts'
import { loadServerPolicy } from './config/admission.ts'
import { expandDefinition, type ServerDefinition, toServerListing } from './config/definitions.ts'
import { discoverServers, listInertEntries } from './config/discovery.ts'

/** Starts no server, unlike `reins mcp list`. */
export async function diagnoseServers(ctx: Context, checkup: DoctorContext): Promise<void> {
  const { project } = checkup
  loadServerPolicy(project)
  const { entries } = await discoverServers(ctx, project)
  const inert = listInertEntries(
    project,
    entries.map(({ definition }) => definition.name),
  )
  for (const { definition, blocker } of [
    ...entries,
    ...inert.filter((entry) => entry.definition.source.scope !== 'preset'),
  ]) {
    const listing = toServerListing(definition, blocker?.state ?? 'pending')
    const detail = blocker ? `${listing.summary} (${formatServerState(listing)})` : listing.summary
    checkup.addFinding({ topic: 'MCP servers', name: listing.name, file: listing.file, detail })
    if (!blocker) checkReadiness(project, definition)
    if (blocker?.state === 'unapproved') {
      const message = `The MCP server "${listing.name}" requires your approval.`
      project.report({ kind: 'ignored', file: listing.file, message, fix: `Run ${APPROVAL_HINT}.` })
    }
  }
}

function checkReadiness(project: Project, definition: ServerDefinition): void {
  const { name, source } = definition
  const { config, missing } = expandDefinition(definition, project)
  if (missing.length > 0) {
    const message = `The MCP server "${name}" uses ${missing.join(', ')}, which ${missing.length > 1 ? 'are' : 'is'} not set.`
    return project.report({ kind: 'ignored', file: source.file, message, fix: 'Set it, or write ${NAME:-default}.' })
  }
  if (config.type !== 'stdio') return
  const { home } = project.paths
  const cwd = resolvePath(config.cwd ?? '.', source.base ?? project.directory, home)
  const directories = (config.env['PATH'] ?? project.env['PATH'] ?? '').split(':')
  const candidatePaths = config.command.includes('/')
    ? [resolvePath(config.command, cwd, home)]
    : directories.map((directory) => resolve(cwd, directory, config.command))
  if (candidatePaths.some((path) => statIfPresent(path)?.isFile())) return
  project.report({
    kind: 'broken',
    file: source.file,
    message: `The executable of the MCP server "${name}" was not found: ${config.command}`,
  })
}
