import { join } from 'node:path'
import { editJsonFile, getErrorMessage, type JsonEdit, readJsonObject, UserError } from '@reins/base'
import { getValueAtPath, isRecord } from '@reins/compat/json'
import { extractServers, isPlainName, isRemote, parseServer } from '@reins/compat/mcp'
import type { Project } from '@reins/config'
import { getPolicyViolation, recordApproval } from '../config/admission.ts'
import { expandDefinition, parseDefinitions, type ServerDefinition, toServerListing } from '../config/definitions.ts'
import { loadConfiguredSources, type ServerSource } from '../config/sources.ts'
import { editStore, getChoiceKeyPath, getProjectKeyPath, getStoreFile } from '../config/store.ts'
import { OAuthCredentialStore } from '../oauth/saved.ts'

export type Scope = 'local' | 'project' | 'user'

export async function addServer(
  project: Project,
  scope: Scope,
  name: string,
  raw: unknown,
  clientSecret?: string,
): Promise<string> {
  if (!isPlainName(name))
    throw new UserError('bad-name', `A server's name may contain only letters, digits, - and _, unlike "${name}".`)
  const parsed = parseServer(raw)
  if ('issue' in parsed) throw new UserError('bad-server', `Cannot add ${name}: ${parsed.issue.message}.`)
  const file = scope === 'project' ? join(project.directory, '.mcp.json') : getStoreFile(project)
  const source: ServerSource = {
    scope,
    file,
    path: [],
    servers: { [name]: raw },
    base: scope === 'project' ? project.directory : undefined,
  }
  const [definition] = parseDefinitions([source], project.report).definitions
  const problem = definition && getPolicyViolation(project, definition)
  if (!definition || problem) throw new UserError('blocked', `Cannot add ${name}. ${problem}`)
  const { config } = expandDefinition(definition, project)
  if (isRemote(config) && !/^(https?:\/\/|wss?:\/\/|\$\{)/i.test(config.url)) {
    throw new UserError('bad-url', `Cannot add ${name}: its URL must start with https:// or http://.`)
  }
  await editServers(project, source, (path) => {
    // Checked inside the lock, so that only one of two concurrent adds succeeds.
    if (findDefiningSources(project, name).some((other) => other.scope === scope)) {
      throw new UserError('exists', `The ${scope} scope has a server ${name} already. Remove it first.`)
    }
    return [[[...path, name], raw]]
  })
  if (scope === 'project') await recordApproval(project, [definition], true)
  if (clientSecret && isRemote(config))
    await new OAuthCredentialStore(project, name, config.url).write({ clientSecret })
  return `Added ${name} to the ${scope} scope, in ${file}: ${toServerListing(definition, 'pending').summary}`
}

export async function removeServer(project: Project, name: string, scope?: Scope): Promise<string> {
  const all = findDefiningSources(project, name)
  const sources = all.filter((source) => !scope || source.scope === scope)
  const scopes = [...new Set(sources.map((source) => source.scope))]
  const [source] = sources
  if (!source)
    throw new UserError(
      'unknown-server',
      `There is no server ${name} in the ${scope ?? 'local, project or user'} scope.`,
    )
  if (scopes.length > 1)
    throw new UserError('ambiguous', `${name} is in the scopes ${scopes.join(' and ')}. Choose with --scope.`)
  const { claudeState } = project.paths
  const isInClaudeState = sources.some(({ file }) => file === claudeState)
  await editServers(project, source, (path) => [[[...path, name], isInClaudeState ? null : undefined]])
  if (all.length === sources.length)
    await deleteCredentials(
      project,
      parseDefinitions([source], () => {}).definitions.find((definition) => definition.name === name),
    )
  return `Removed ${name} from the ${source.scope} scope.${isInClaudeState ? ` Claude Code keeps it, since Reins never changes ${claudeState}.` : ''}`
}

export async function resetChoices(project: Project): Promise<string> {
  const path = getChoiceKeyPath(project, 'approved')
  await editStore(project, (store) => (getValueAtPath(store, path) === undefined ? [] : [[path, undefined]]))
  return "Reins has forgotten which of this project's servers you approved or rejected. Those in settings files stay."
}

/** Copies Claude Desktop's servers. One that cannot be added is reported, and the rest are still added. */
export async function importFromDesktop(project: Project, scope: Scope): Promise<string> {
  const directory = process.platform === 'darwin' ? 'Library/Application Support' : '.config'
  const file = join(project.paths.home, directory, 'Claude', 'claude_desktop_config.json')
  const servers = readJsonObject(file)['mcpServers']
  const lines: string[] = []
  for (const [name, raw] of Object.entries(isRecord(servers) ? servers : {}))
    lines.push(await addServer(project, scope, name, raw).catch(getErrorMessage))
  if (lines.length === 0) throw new UserError('no-servers', `There are no servers in ${file}.`)
  return lines.join('\n')
}

/**
 * Returns the sources that define `name`, including invalid definitions, except in a scope where it was removed for
 * Reins.
 */
export function findDefiningSources(project: Project, name: string): ServerSource[] {
  const getEntry = ({ path, servers }: ServerSource): unknown => {
    const table = path ? servers : extractServers(servers).servers
    return isRecord(table) && Object.hasOwn(table, name) ? table[name] : undefined
  }
  const sources = loadConfiguredSources(project).filter((source) => getEntry(source) !== undefined)
  return sources.filter(({ scope }) => !sources.some((other) => other.scope === scope && getEntry(other) === null))
}

function editServers(
  project: Project,
  { scope, file }: ServerSource,
  plan: (path: string[]) => JsonEdit[],
): Promise<void> {
  if (scope !== 'project')
    return editStore(project, () => plan([...(scope === 'local' ? getProjectKeyPath(project) : []), 'mcpServers']))
  // A file without the wrapper stays without it.
  const getServersPath = (data: object): string[] => {
    const { path, servers } = extractServers(data)
    return path.length === 0 && Object.keys(Object(servers)).length === 0 ? ['mcpServers'] : path
  }
  return editJsonFile(file, (data) => plan(getServersPath(data)), 0o644)
}

async function deleteCredentials(project: Project, definition: ServerDefinition | undefined): Promise<void> {
  const config = definition && expandDefinition(definition, project).config
  if (config && isRemote(config)) await new OAuthCredentialStore(project, definition.name, config.url).write({})
}
