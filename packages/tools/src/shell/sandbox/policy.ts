import type { SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime'
import { isInside, resolvePath, resolveRealPath } from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import { type Project, readEnv, type SettingKeyWithValue, type SettingsLayer, type SettingsScope } from '@reins/config'
import {
  getWorkingDirectories,
  isLimitedToWorkingDirectories,
  isRepositoryLayer,
  listAccessiblePaths,
  listRuleDomains,
  listRuleGlobs,
} from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { createReadLimit } from './read-limit.ts'
import { getValueFromScopes, listEntries, MANAGED_SCOPES, PERSONAL_SCOPES } from './settings.ts'
import { listUnwritablePaths, listWritableGitDirectories } from './write-policy.ts'

/** The runtime's configuration, with every path a plain string. */
export interface SandboxPolicy extends SandboxRuntimeConfig {
  filesystem: Record<'allowWrite' | 'denyWrite' | 'allowRead' | 'denyRead', string[]> & { disabled: boolean }
}

/** Returns what the current settings and permission rules allow a confined command. */
export function buildSandboxPolicy(conversation: Conversation): SandboxPolicy {
  const { project } = conversation
  const { settings } = project
  return {
    filesystem: buildFilesystemPolicy(conversation),
    network: buildNetworkPolicy(conversation),
    credentials: buildCredentialsPolicy(project),
    ignoreViolations: settings.get('sandbox.ignoreViolations'),
    enableWeakerNestedSandbox: settings.get('sandbox.enableWeakerNestedSandbox'),
    enableWeakerNetworkIsolation: settings.get('sandbox.enableWeakerNetworkIsolation'),
    allowAppleEvents: getValueFromScopes(project, 'sandbox.allowAppleEvents', PERSONAL_SCOPES),
    ripgrep: getValueFromScopes(project, 'sandbox.ripgrep', PERSONAL_SCOPES),
    bwrapPath: getValueFromScopes(project, 'sandbox.bwrapPath', MANAGED_SCOPES),
    socatPath: getValueFromScopes(project, 'sandbox.socatPath', MANAGED_SCOPES),
  }
}

const stripTrailingGlobstar = (path: string): string => path.replace(/(?<=.)\/(\*\*)?$/, '')

const resolveSettingPath = ({ paths }: Project, path: string, { base }: SettingsLayer): string =>
  stripTrailingGlobstar(resolvePath(path, base, paths.home))

function buildFilesystemPolicy(conversation: Conversation): SandboxPolicy['filesystem'] {
  const { project } = conversation
  const isLimited = isLimitedToWorkingDirectories(project, 'read')
  const listPaths = (key: SettingKeyWithValue<string[]>): string[] =>
    listEntries(project, key).map(({ entry, layer }) => resolveSettingPath(project, entry, layer))
  const listGrants = (key: SettingKeyWithValue<string[]>, scopes?: SettingsScope[]): string[] =>
    listEntries(project, key, scopes)
      .filter(({ layer }) => !isLimited || !isRepositoryLayer(project, layer))
      .map(({ entry, layer }) => resolveSettingPath(project, entry, layer))
  const listPathsFromRules = (effect: 'allow' | 'deny', tool: 'Read' | 'Edit'): string[] =>
    listRuleGlobs(conversation, effect, tool).map(stripTrailingGlobstar)
  // A writable path is readable too, so under the limit neither a rule nor the repository adds one outside it.
  const accessible = isLimited ? listAccessiblePaths(conversation, 'read') : ['/']
  const directories = [...getWorkingDirectories(conversation), ...listPathsFromRules('allow', 'Edit')]
    .map(resolveRealPath)
    .filter((path) => accessible.some((directory) => isInside(directory, path)))
  const allowWrite = [
    ...directories,
    ...[...listWritableGitDirectories(conversation), ...listGrants('sandbox.filesystem.allowWrite')].map(
      resolveRealPath,
    ),
  ]
  const denyRead = [...listPaths('sandbox.filesystem.denyRead'), ...listPathsFromRules('deny', 'Read')]
  const readScopes = getValueFromScopes(project, 'sandbox.filesystem.allowManagedReadPathsOnly', MANAGED_SCOPES)
    ? MANAGED_SCOPES
    : undefined
  const limit = isLimited ? createReadLimit(conversation, denyRead, allowWrite) : { allowRead: [], denyRead: [] }
  return {
    allowWrite,
    denyWrite: [
      ...listUnwritablePaths(conversation),
      ...listPaths('sandbox.filesystem.denyWrite'),
      ...listPathsFromRules('deny', 'Edit'),
    ],
    allowRead: [...listGrants('sandbox.filesystem.allowRead', readScopes), ...limit.allowRead],
    denyRead: [...denyRead, ...limit.denyRead],
    disabled: isFilesystemIsolationDisabled(project),
  }
}

function isFilesystemIsolationDisabled(project: Project): boolean {
  if (readEnv(project.env, 'CLAUDE_CODE_SUBPROCESS_ENV_SCRUB')) return false
  const isPinned =
    project.settings.layers.some(
      ({ scope, data }) => scope === 'managed' && getValueAtPath(data, ['sandbox', 'filesystem']),
    ) || listEntries(project, 'sandbox.credentials.files', MANAGED_SCOPES).some(({ entry }) => entry.mode === 'deny')
  return (
    getValueFromScopes(project, 'sandbox.filesystem.disabled', isPinned ? MANAGED_SCOPES : PERSONAL_SCOPES) === true
  )
}

function buildNetworkPolicy(conversation: Conversation): SandboxPolicy['network'] {
  const { project } = conversation
  const { settings } = project
  const isLocked = getValueFromScopes(project, 'sandbox.network.allowManagedDomainsOnly', MANAGED_SCOPES) === true
  const allowed = [
    ...listEntries(project, 'sandbox.network.allowedDomains').map(({ entry, layer }) => ({
      domain: entry,
      scope: layer.scope,
    })),
    ...listRuleDomains(conversation, 'allow'),
  ]
  const denied = listRuleDomains(conversation, 'deny').map(({ domain }) => domain)
  const isStrict = settings
    .listValues('sandbox.network.strictAllowlist')
    .some(({ value, layer }) => value && PERSONAL_SCOPES.includes(layer.scope))
  return {
    allowedDomains: allowed.filter(({ scope }) => !isLocked || scope === 'managed').map(({ domain }) => domain),
    deniedDomains: [...settings.get('sandbox.network.deniedDomains'), ...denied],
    strictAllowlist: isLocked || isStrict,
    allowUnixSockets: settings.get('sandbox.network.allowUnixSockets'),
    allowAllUnixSockets: settings.get('sandbox.network.allowAllUnixSockets'),
    allowLocalBinding: settings.get('sandbox.network.allowLocalBinding'),
    allowMachLookup: settings.get('sandbox.network.allowMachLookup'),
    httpProxyPort: settings.get('sandbox.network.httpProxyPort'),
    socksProxyPort: settings.get('sandbox.network.socksProxyPort'),
    tlsTerminate: getValueFromScopes(project, 'sandbox.network.tlsTerminate', PERSONAL_SCOPES),
  }
}

/** A mask lets the proxy send the real secret out, which a repository may not ask for. A denial beats a mask. */
function buildCredentialsPolicy(project: Project): SandboxPolicy['credentials'] {
  const isHonored = ({ entry, layer }: { entry: { mode: string }; layer: SettingsLayer }): boolean =>
    entry.mode === 'deny' || PERSONAL_SCOPES.includes(layer.scope)
  const files = listEntries(project, 'sandbox.credentials.files')
    .filter(isHonored)
    .map(({ entry, layer }) => ({
      ...entry,
      path: resolveSettingPath(project, entry.path, layer),
    }))
  const variables = listEntries(project, 'sandbox.credentials.envVars')
    .filter(isHonored)
    .map(({ entry }) => entry)
  return {
    files: applyDenyPrecedence(files, ({ path }) => path),
    envVars: applyDenyPrecedence(variables, ({ name }) => name),
    allowPlaintextInject: getValueFromScopes(project, 'sandbox.credentials.allowPlaintextInject', PERSONAL_SCOPES),
    awsPairs: getValueFromScopes(project, 'sandbox.credentials.awsPairs', PERSONAL_SCOPES),
    sigv4: getValueFromScopes(project, 'sandbox.credentials.sigv4', PERSONAL_SCOPES),
  }
}

function applyDenyPrecedence<Entry extends { mode: string }>(
  entries: Entry[],
  getName: (entry: Entry) => string,
): Entry[] {
  const denied = new Set(entries.filter(({ mode }) => mode === 'deny').map(getName))
  return entries.filter((entry) => entry.mode === 'deny' || !denied.has(getName(entry)))
}
