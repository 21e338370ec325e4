import { mkdirSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { getAssetPath, isInside, listDirectory, resolvePath, resolveRealPath, statIfPresent } from '@reins/base'
import { Credentials, Project, type ToolCall } from '@reins/core'
import { getInheritedSettings } from './capture-setup.ts'
import { listTaskDirectories } from './task.ts'

interface ConfinedProjectOptions extends Partial<Omit<Project['options'], 'settings'>> {
  cwd: string
  /** The directory that replaces the home directory, `~/.reins` and `~/.claude`. */
  base: string
  settings?: Record<string, unknown>
  official?: string[]
}

/** Creates a project that shares only provider connections and deny rules with `live`. */
export function createConfinedProject(
  ctx: Context,
  live: Project,
  { base, settings, official = [], ...options }: ConfinedProjectOptions,
): Project {
  const paths = {
    ...live.paths,
    home: join(base, 'home'),
    reinsHome: join(base, 'reins'),
    claudeHome: join(base, 'claude'),
    claudeState: join(base, 'home', '.claude.json'),
  }
  const plugins = listDirectory(getAssetPath('plugins')).map((name) => [`${name}@reins`, official.includes(name)])
  const mergedSettings = {
    ...settings,
    ...getInheritedSettings(live, 'live'),
    ...createSecuritySettings(ctx, live),
    enabledPlugins: Object.fromEntries(plugins),
  }
  mkdirSync(paths.reinsHome, { recursive: true })
  const { file, envFile } = new Credentials(live.paths)
  const trialCredentials = new Credentials(paths)
  if (statIfPresent(file)) symlinkSync(file, trialCredentials.file)
  if (statIfPresent(envFile)) symlinkSync(envFile, trialCredentials.envFile)
  const env = {
    ...live.env,
    // The bundled tasks need Node, which the user may not have.
    PATH: [live.env['PATH'], dirname(process.execPath)].filter(Boolean).join(delimiter),
    CLAUDE_CODE_SUBPROCESS_ENV_SCRUB: '1',
    CODEX_HOME: undefined,
    REINS_TRUST_PROJECT: undefined,
  }
  const { disallowedTools } = live.options
  return new Project(
    { ...options, env, disallowedTools, settings: JSON.stringify(mergedSettings), strictMcpConfig: true },
    paths,
  )
}

function createSecuritySettings(ctx: Context, live: Project): Record<string, unknown> {
  const { settings } = live
  const unreadable = listHiddenPaths(ctx, live).map((path) => `Read(/${path})`)
  const secrets = settings.get('sandbox.credentials.envVars').map(({ name }) => ({ name, mode: 'deny' }))
  return {
    // Hooks run outside the sandbox, where they could run what the model wrote.
    disableAllHooks: true,
    // An allow rule would open the sandbox to a directory or a host.
    disableSkillAllowedTools: true,
    autoMemoryEnabled: false,
    permissions: { defaultMode: 'acceptEdits', deny: [...settings.get('permissions.deny'), ...unreadable] },
    sandbox: {
      enabled: true,
      failIfUnavailable: true,
      allowUnsandboxedCommands: false,
      enableWeakerNestedSandbox: settings.get('sandbox.enableWeakerNestedSandbox'),
      network: { strictAllowlist: true },
      credentials: { envVars: secrets },
    },
  }
}

/**
 * Lists the paths that a trial may not read: checks and solutions, git's copies of them, earlier results, and the
 * user's denied paths.
 */
function listHiddenPaths(ctx: Context, live: Project): string[] {
  const { settings, paths, repository } = live
  const directories = [...listTaskDirectories(live), paths.reinsHome, ...(repository ? [repository.commonDir] : [])]
  const configuredPaths = [
    ...settings.listValues('sandbox.filesystem.denyRead'),
    ...settings
      .listValues('sandbox.credentials.files')
      .map(({ value, layer }) => ({ value: value.map(({ path }) => path), layer })),
  ].flatMap(({ value, layer }) => value.map((path) => resolvePath(path, layer.base, paths.home)))
  return [
    ...directories.filter(statIfPresent).map(resolveRealPath),
    ...configuredPaths,
    ...ctx.permissions.listRuleGlobs(live, 'deny', 'Read'),
  ]
}

/** Returns the reason to deny a call in a trial, regardless of what the setup's skills or agents allow. */
export function getDenialReason({ tool, input, conversation }: ToolCall): string | undefined {
  const access = tool.access(input, conversation)
  if (access.kind === 'shell' && access.sandbox !== 'inside') return 'In an eval, commands stay inside the sandbox.'
  if (access.kind === 'fetch' || tool.name === 'WebSearch') return 'An eval has no network.'
  const isOutside = access.kind === 'write' && !isInside(conversation.project.directory, resolveRealPath(access.path))
  return isOutside ? 'In an eval, only the working directory can be changed.' : undefined
}
