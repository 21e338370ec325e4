import { resolvePath, resolveRealPath, statIfPresent, UserError } from '@reins/base'
import { type LaunchOptions, Project, resolveAppPaths } from '@reins/config'

/**
 * Creates a separate project for each conversation, as each terminal has. Flags that grant access apply only to the
 * launch directory, so other directories get only `--settings` and the flags that select a model or restrict access.
 */
export function createProject(directory: string, launch: LaunchOptions): Project {
  if (!statIfPresent(directory)?.isDirectory()) throw new UserError('no-folder', `Directory not found: ${directory}`)
  if (resolveRealPath(directory) === resolveRealPath(launch.cwd)) return new Project({ ...launch })
  const { bare, safeMode, strictMcpConfig, settingSources, disallowedTools, tools } = launch
  const { model, fallbackModel, effort, betas } = launch
  const { REINS_TRUST_PROJECT: _, ...env } = launch.env
  const limits = { bare, safeMode, strictMcpConfig, settingSources, disallowedTools, tools }
  const sharedOptions = { ...limits, model, fallbackModel, effort, betas, settings: resolveSettingsOption(launch) }
  return new Project({ ...sharedOptions, cwd: directory, env: { ...env, PWD: directory } }, resolveAppPaths(launch))
}

/** Makes a `--settings` path absolute, so that it names the same file in every directory. */
function resolveSettingsOption(launch: LaunchOptions): string | undefined {
  const { settings, cwd } = launch
  const isFile = settings !== undefined && !settings.trimStart().startsWith('{')
  return isFile ? resolvePath(settings, cwd, resolveAppPaths(launch).home) : settings
}
