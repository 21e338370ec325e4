import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { parseEnv } from 'node:util'
import {
  type Environment,
  omitInvalidVariables,
  readText,
  resolvePath,
  runProcess,
  statIfPresent,
  truncateToLine,
  UserError,
} from '@reins/base'
import { parseLooseJson } from '@reins/compat/json'
import { anchorPaths, isSecretName, type RemoteConfig, type StdioConfig } from '@reins/compat/mcp'
import { childEnvironment, type Project, readEnv } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import type { ServerDefinition } from '../config/definitions.ts'
import * as z from 'zod/mini'

/** The context in which a server is started. */
export interface LaunchContext {
  project: Project
  definition: ServerDefinition
  /** The first conversation that uses the server. Undefined for a health check. */
  main: Conversation | undefined
  /** Removes the values of expanded variables from `text`. */
  redact(text: string): string
}

const BASELINE = /^(HOME|LOGNAME|PATH|SHELL|TERM|USER|LANG|TMPDIR|CLAUDECODE)$/
const HELPER_TIMEOUT_MS = 10_000

const Headers = z.record(z.string(), z.string())

type ProjectServer = Pick<LaunchContext, 'definition' | 'project'>

const getProjectDirectory = ({ definition, project }: ProjectServer): string =>
  definition.source.base ?? project.directory

/**
 * Never an untrusted project, since `npx`, `uv run` and `python -m` load code from their working directory. Never the
 * home directory either, which a server with the argument `.` would then expose.
 */
const getBaseDirectory = (server: ProjectServer): string =>
  server.project.trusted ? getProjectDirectory(server) : join(server.project.paths.reinsHome, 'mcp-start')

export function ensureStartDirectory(launchContext: LaunchContext): string {
  const directory = getBaseDirectory(launchContext)
  if (!launchContext.project.trusted) mkdirSync(directory, { recursive: true, mode: 0o700 })
  return directory
}

/**
 * Returns the directory in which a server's process would start. A `cwd` that starts with a variable is returned
 * unexpanded.
 */
export function getPlannedDirectory(server: ProjectServer): string | undefined {
  const { config } = server.definition
  if (!('command' in config)) return undefined
  const { cwd = '.' } = config
  return cwd.startsWith('${') ? cwd : resolvePath(cwd, getBaseDirectory(server), server.project.paths.home)
}

/** The relative paths of a server passed for this run refer to the launch directory, trusted or not. */
export function anchorFlagServerPaths({ definition, project }: LaunchContext, config: StdioConfig): StdioConfig {
  const { scope } = definition.source
  if (project.trusted || (scope !== 'flag' && scope !== 'sdk')) return config
  return anchorPaths(config, project.directory, existsSync)
}

function getInheritedEnvironment(launchContext: LaunchContext, keep: (name: string) => boolean): Environment {
  const pluginVariables = Object.entries(launchContext.definition.source.variables ?? {}).filter(([name]) =>
    name.startsWith('CLAUDE_'),
  )
  const kept = Object.entries(childEnvironment(launchContext)).filter(([name]) => keep(name))
  return Object.fromEntries([...kept, ['CLAUDE_PROJECT_DIR', getProjectDirectory(launchContext)], ...pluginVariables])
}

export function buildServerEnvironment(launchContext: LaunchContext, { env, envFile }: StdioConfig): Environment {
  const { project } = launchContext
  const isBaselineOnly = readEnv(project.env, 'CLAUDE_CODE_MCP_ALLOWLIST_ENV')
  const text = envFile ? readText(resolvePath(envFile, ensureStartDirectory(launchContext), project.paths.home)) : ''
  if (text === undefined) throw new UserError('no-file', `Its envFile ${envFile} does not exist.`)
  const configured = omitInvalidVariables({ ...parseEnv(text), ...env }, (message) =>
    project.report({ kind: 'broken', message: `MCP server "${launchContext.definition.name}": ${message}` }),
  )
  return { ...getInheritedEnvironment(launchContext, (name) => !isBaselineOnly || BASELINE.test(name)), ...configured }
}

/** Returns the configured headers, overridden by those that `headersHelper` prints. */
export async function resolveHeaders(
  launchContext: LaunchContext,
  config: RemoteConfig,
  signal: AbortSignal,
): Promise<Record<string, string>> {
  const lowercaseKeys = (headers: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]))
  if (!config.headersHelper) return lowercaseKeys(config.headers)
  const { name, source } = launchContext.definition
  const isSecret = (variable: string): boolean =>
    (isSecretName(variable) && !variable.startsWith('GIT_CONFIG_KEY_')) || variable === 'ANTHROPIC_CUSTOM_HEADERS'
  const env = {
    ...getInheritedEnvironment(launchContext, (variable) => !source.isThirdParty || !isSecret(variable)),
    CLAUDE_CODE_MCP_SERVER_NAME: name,
    CLAUDE_CODE_MCP_SERVER_URL: source.isThirdParty ? launchContext.redact(config.url) : config.url,
  }
  // The user's own helper must not find a project's script by a relative path.
  const runsOutsideProject = ['user', 'managed'].includes(source.scope) || !launchContext.project.trusted
  const { claudeHome, home } = launchContext.project.paths
  const cwd =
    source.variables?.['CLAUDE_PLUGIN_ROOT'] ??
    (runsOutsideProject ? ([claudeHome, home].find(statIfPresent) ?? '/') : getProjectDirectory(launchContext))
  // With word splitting disabled, an unquoted `${CLAUDE_PLUGIN_ROOT}` may contain spaces.
  const script = `${source.plugin ? 'IFS=; ' : ''}${config.headersHelper}`
  const run = await runProcess('/bin/sh', ['-c', script], { cwd, env, signal, timeoutMs: HELPER_TIMEOUT_MS })
  const helperHeaders = run.exitCode === 0 ? Headers.safeParse(parseLooseJson(run.stdout).value).data : undefined
  if (helperHeaders) return { ...lowercaseKeys(config.headers), ...lowercaseKeys(helperHeaders) }
  const reason =
    run.failure ??
    (run.exitCode
      ? `It exited with ${run.exitCode}. ${truncateToLine(run.stderr, 200)}`
      : 'It must print a JSON object of strings.')
  throw new UserError('headers-helper', `Its headersHelper failed. ${reason}`)
}
