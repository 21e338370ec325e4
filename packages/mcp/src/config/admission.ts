import { isRestrictedToPlugins } from '@reins/catalog'
import { getValueAtPath } from '@reins/compat/json'
import { findBlockingSetting, isRemote, parsePolicyEntry, type ServerPolicy } from '@reins/compat/mcp'
import { getSourceLocation, type Project, readEnv } from '@reins/config'
import type { ServerInactiveReason } from '@reins/runtime'
import { expandDefinition, type ServerDefinition } from './definitions.ts'
import { getManagedFile, isManaged } from './sources.ts'
import { editStore, getChoiceKeyPath, getClaudeValues, readStore } from './store.ts'

export interface StartBlocker {
  state: ServerInactiveReason
  problem?: string
}

/** Returns a function that reports why a definition may not start under the current settings. */
export function createAdmissionCheck(project: Project): (definition: ServerDefinition) => StartBlocker | undefined {
  const store = readStore(project)
  const getChoice = (...keys: string[]): unknown => getValueAtPath(store, getChoiceKeyPath(project, ...keys))
  return (definition) => {
    const { name, config, source } = definition
    if (source.isUntrusted) return { state: 'held' }
    const problem = getPolicyViolation(project, definition)
    if (problem) return { state: 'blocked', problem }
    if (isRemote(config) && config.url === '') return { state: 'disabled', problem: 'It has no url.' }
    const isEnabled =
      getChoice('enabled', name) ?? !(config.disabled || isInClaudeList(project, 'disabledMcpServers', name))
    if (!isEnabled) return { state: 'disabled' }
    return source.scope === 'project' ? getApprovalBlocker(project, definition, getChoice('approved', name)) : undefined
  }
}

export function getPolicyViolation(project: Project, definition: ServerDefinition): string | undefined {
  const { scope } = definition.source
  if (scope !== 'managed' && isManaged(project)) return `${getManagedFile(project)} decides which servers run.`
  if (!['managed', 'plugin', 'flag', 'sdk'].includes(scope) && isRestrictedToPlugins(project.settings, 'mcp')) {
    return 'Your organisation allows only the servers of plugins.'
  }
  const policy = loadServerPolicy(project)
  // Without a policy nothing is expanded, so an inert server's secrets stay unread.
  if (!policy.allowed && policy.denied.length === 0) return undefined
  const setting = findBlockingSetting(policy, definition.name, expandDefinition(definition, project).config)
  return setting && `The setting ${setting} blocks it.`
}

/** An approval applies to the definition's digest, so a changed command requires approval again. */
export function recordApproval(
  project: Project,
  servers: Pick<ServerDefinition, 'name' | 'digest'>[],
  isApproved: boolean,
): Promise<void> {
  return editStore(project, () =>
    servers.map(({ name, digest }) => [getChoiceKeyPath(project, 'approved', name), isApproved && digest]),
  )
}

export function recordEnabled(project: Project, names: string[], isEnabled: boolean): Promise<void> {
  return editStore(project, () => names.map((name) => [getChoiceKeyPath(project, 'enabled', name), isEnabled]))
}

function getApprovalBlocker(
  project: Project,
  { name, digest }: ServerDefinition,
  storedApproval: unknown,
): StartBlocker | undefined {
  const { settings, options } = project
  if (settings.get('disabledMcpjsonServers').includes(name)) {
    return { state: 'rejected', problem: 'The setting disabledMcpjsonServers names it.' }
  }
  if (storedApproval === digest) return undefined
  if (storedApproval === false || isInClaudeList(project, 'disabledMcpjsonServers', name)) return { state: 'rejected' }
  const isApproved =
    settings.get('enableAllProjectMcpServers') ||
    settings.get('enabledMcpjsonServers').includes(name) ||
    getClaudeValues(project, 'enableAllProjectMcpServers').includes(true) ||
    isInClaudeList(project, 'enabledMcpjsonServers', name) ||
    // In CI, where no user can be asked, trust for one run approves every server that the project defines.
    options.trustProject ||
    readEnv(options.env, 'REINS_TRUST_PROJECT')
  return isApproved ? undefined : { state: 'unapproved' }
}

const isInClaudeList = (project: Project, key: string, name: string): boolean =>
  getClaudeValues(project, key).flat().includes(name)

export function loadServerPolicy({ settings, options, report }: Project): ServerPolicy {
  const isManagedOnly = settings
    .listValues('allowManagedMcpServersOnly')
    .some(({ layer, value }) => layer.scope === 'managed' && value)
  // A project's `env` must not change what an entry means.
  const lookUp = (name: string): string | undefined => {
    const managed = settings.layers
      .filter(({ scope }) => scope === 'managed')
      .map(({ data }) => getValueAtPath(data, ['env', name]))
    return managed.findLast((value) => typeof value === 'string') ?? options.env[name]
  }
  const parseEntries = (
    key: 'allowedMcpServers' | 'deniedMcpServers',
    onlyManaged = false,
  ): ServerPolicy['allowed'] => {
    const lists = settings.listValues(key).filter(({ layer }) => !onlyManaged || layer.scope === 'managed')
    if (lists.length === 0) return undefined
    return lists.flatMap(({ value, layer }) =>
      [value].flat().flatMap((raw) => {
        const entry = parsePolicyEntry(raw, lookUp)
        if (entry) return [entry]
        const message = `An entry of "${key}" has no serverName, serverUrl or serverCommand, so it is ignored.`
        report({ kind: 'broken', ...getSourceLocation(layer, [key]), message })
        return []
      }),
    )
  }
  return { allowed: parseEntries('allowedMcpServers', isManagedOnly), denied: parseEntries('deniedMcpServers') ?? [] }
}
