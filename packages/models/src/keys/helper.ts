import { runProcess, stateFor } from '@reins/base'
import { type Project, readEnv } from '@reins/config'
import { LlmError } from '@reins/runtime/llm'
import type { ApiKey } from '../routing/api-keys.ts'

const TIMEOUT_MS = 2 * 60_000

interface HelperState {
  latest?: { command: string; at: number; key: Promise<string>; signal: AbortSignal | undefined } | undefined
  /** Every key printed so far, since an old one may still be valid and must stay masked. */
  printedKeys: Set<string>
}

const getHelperState = stateFor((_: Project): HelperState => ({ printedKeys: new Set() }))

export const getHelperKeys = (project: Project): ReadonlySet<string> => getHelperState(project).printedKeys

export function invalidateHelperKey(project: Project): void {
  getHelperState(project).latest = undefined
}

/** Fills in the API key that `apiKeyHelper` prints. Requests share one run until its TTL expires. */
export async function resolveHelperKey(
  project: Project,
  key: ApiKey,
  signal: AbortSignal | undefined,
): Promise<ApiKey> {
  const { helper: command } = key
  if (command === undefined) return key
  const state = getHelperState(project)
  const ttlMs = readEnv(project.env, 'CLAUDE_CODE_API_KEY_HELPER_TTL_MS')
  if (state.latest?.command !== command || Date.now() - state.latest.at >= ttlMs) {
    state.latest = { command, at: Date.now(), key: runHelper(project, command, signal), signal }
  }
  const { latest } = state
  try {
    const value = await latest.key
    state.printedKeys.add(value)
    return { ...key, value, token: value }
  } catch (error) {
    if (state.latest === latest) invalidateHelperKey(project)
    // The request that started the run was cancelled, and this one was not.
    if (latest.signal?.aborted && !signal?.aborted) return resolveHelperKey(project, key, signal)
    throw error
  }
}

async function runHelper(project: Project, command: string, signal: AbortSignal | undefined): Promise<string> {
  const { directory, env, paths, trusted } = project
  const { exitCode, stdout } = await runProcess('/bin/sh', ['-c', command], {
    // In an untrusted project, the user's helper must not resolve the project's scripts or packages.
    cwd: trusted ? directory : paths.home,
    env,
    signal,
    timeoutMs: TIMEOUT_MS,
  })
  const key = stdout.trim()
  if (exitCode === 0 && /^\S+$/.test(key)) return key
  // The output may contain the API key, so the error omits it.
  const reason =
    exitCode === 0
      ? 'did not print exactly one API key'
      : exitCode === undefined
        ? 'did not finish'
        : `exited with code ${exitCode}`
  throw new LlmError(`The apiKeyHelper command ${reason}. Run it in a shell to see why.`, 'AUTH')
}
