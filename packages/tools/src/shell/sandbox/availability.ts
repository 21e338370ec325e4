import { spawnSync } from 'node:child_process'
import { buildSafePath, findExecutables, stateFor, truncateToLine } from '@reins/base'
import type { Project, Settings } from '@reins/config'
import { getValueFromScopes, MANAGED_SCOPES } from './settings.ts'

const PROBE_TIMEOUT_MS = 10_000
const NAMESPACES = ['--unshare-user', '--unshare-pid', '--unshare-net']

const getProbeCache = stateFor((_: Settings): { issue?: string | undefined } => ({}))

/**
 * Returns the reason why the sandbox is unavailable, if it is. Starts one to find out, since a container may have
 * bubblewrap but forbid it.
 */
export function getUnavailableReason(project: Project): string | undefined {
  const cache = getProbeCache(project.settings)
  if (!('issue' in cache)) cache.issue = probeSandbox(project)
  return cache.issue
}

function probeSandbox(project: Project): string | undefined {
  if (process.platform === 'darwin') return undefined
  if (process.platform !== 'linux') return 'it needs Linux or macOS'
  const env = { PATH: buildSafePath(project, [project.root]) }
  const [bwrap] = findExecutables(getValueFromScopes(project, 'sandbox.bwrapPath', MANAGED_SCOPES) || 'bwrap', env)
  const [socat] = findExecutables(getValueFromScopes(project, 'sandbox.socatPath', MANAGED_SCOPES) || 'socat', env)
  if (!bwrap || !socat) return `install ${[!bwrap && 'bubblewrap', !socat && 'socat'].filter(Boolean).join(' and ')}`

  const proc = project.settings.get('sandbox.enableWeakerNestedSandbox') ? [] : ['--proc', '/proc']
  const args = ['--ro-bind', '/', '/', ...NAMESPACES, ...proc, '/bin/sh', '-c', ':']
  const { status, stderr, error } = spawnSync(bwrap, args, { cwd: '/', env: {}, timeout: PROBE_TIMEOUT_MS })
  return status === 0
    ? undefined
    : `bubblewrap does not start (${truncateToLine(error?.message ?? String(stderr), 200)})`
}
