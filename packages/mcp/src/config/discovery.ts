import type { Context } from '@deepseek-ai/cordis'
import { type Project, TRUST_HINT } from '@reins/config'
import { createAdmissionCheck, type StartBlocker } from './admission.ts'
import { getEndpointKey, type ParsedDefinitions, parseDefinitions, type ServerDefinition } from './definitions.ts'
import { downgradeDiagnostics, listInertSources } from './inert.ts'
import { loadSources, type ServerSource } from './sources.ts'

/** A server definition, and the reason why it may not start, if any. */
export interface ServerEntry {
  definition: ServerDefinition
  blocker: StartBlocker | undefined
}

/** Returns the servers of `project`, after those of `extraSources`, which take precedence. Starts no server. */
export async function discoverServers(
  ctx: Context,
  project: Project,
  extraSources: ServerSource[] = [],
): Promise<{ entries: ServerEntry[]; issues: ParsedDefinitions['issues'] }> {
  const { definitions, issues } = parseDefinitions(
    [...extraSources, ...(await loadSources(ctx, project))],
    project.report,
  )
  const checkAdmission = createAdmissionCheck(project)
  const entries = definitions.map((definition) => ({ definition, blocker: checkAdmission(definition) }))
  for (const { name, source } of definitions.filter((definition) => definition.source.isUntrusted)) {
    project.report({ kind: 'held', file: source.file, message: `MCP server ${name}`, fix: TRUST_HINT })
  }
  return { entries: disableDuplicates(entries, project), issues }
}

/**
 * Returns the inert servers whose names are not in `takenNames`. One that cannot be started has the reason as its
 * blocker.
 */
export function listInertEntries(project: Project, takenNames: string[]): ServerEntry[] {
  const checkAdmission = createAdmissionCheck(project)
  return parseDefinitions(listInertSources(project), downgradeDiagnostics(project.report))
    .definitions.filter(({ name }) => !takenNames.includes(name))
    .map((definition) => {
      const blocker = checkAdmission(definition)
      return { definition, blocker: blocker && blocker.state !== 'disabled' ? blocker : { state: 'inert' } }
    })
}

/** A plugin's server is not started if the user has already configured the same server. */
function disableDuplicates(entries: ServerEntry[], project: Project): ServerEntry[] {
  const running = entries.filter(({ blocker }) => !blocker).map(({ definition }) => definition)
  const namesByEndpoint = new Map(
    running
      .filter(({ source }) => !source.plugin)
      .map((definition) => [getEndpointKey(definition, project), definition.name]),
  )
  return entries.map(({ definition, blocker }) => {
    const original = !blocker && definition.source.plugin && namesByEndpoint.get(getEndpointKey(definition, project))
    return {
      definition,
      blocker: original ? { state: 'disabled', problem: `It is the same server as ${original}.` } : blocker,
    }
  })
}
