import { delimiter, resolve } from 'node:path'
import { type Environment, findExecutables, isInside, shellQuote } from '@reins/base'
import type { Handler } from '@reins/compat/hooks'
import { UNKNOWN } from '@reins/compat/rules'
import { analyzeEffects, analyzeScript, getProgramName, type Invocation, type Script } from '@reins/compat/shell'
import type { Project } from '@reins/config'
import { getPathAliases, isGitSafe } from '@reins/permissions'
import type { HookSource } from '@reins/runtime'
import { getHookVariables } from '../command/working-directory.ts'
import { buildExecArgv, buildHookScript } from '../command/command-line.ts'
import { createIsolationVariables, listUntrustedDirectories } from './environment.ts'
import { listAssignedCodePaths, listLoadedCodePaths } from './loaders.ts'

/** Git subcommands that only read refs and settings, and run no executable that the repository configures. */
const SAFE_GIT_SUBCOMMAND = /^(?:rev-parse|symbolic-ref|branch|config|remote get-url)(?: |$)/

/** Whether a hook's command would load code from the untrusted project. True if the command cannot be fully parsed. */
export async function loadsProjectCode(
  project: Project,
  handler: Handler<'command'>,
  source: HookSource,
): Promise<boolean> {
  const { directory, paths: appPaths } = project
  const untrusted = listUntrustedDirectories(project)
  if (untrusted.length === 0) return false
  if (handler.shell === 'powershell') return true
  const variables = getHookVariables(project, source)
  const env = { ...project.env, ...createIsolationVariables(project, directory), ...variables }
  const text = handler.args
    ? buildExecArgv(handler, variables, source).map(shellQuote).join(' ')
    : await buildHookScript(handler.command, variables)
  const script = analyzeScript(text, { cwd: directory, home: appPaths.home, env })
  if (script.hidesCommand) return true

  const trustedRoots = [
    appPaths.claudeHome,
    appPaths.reinsHome,
    variables['CLAUDE_PLUGIN_ROOT'] ?? appPaths.reinsHome,
  ].flatMap(getPathAliases)
  const isUntrustedPath = (path: string): boolean =>
    path.includes(UNKNOWN) ||
    getPathAliases(path).some(
      (alias) => untrusted.some((root) => isInside(root, alias)) && !trustedRoots.some((root) => isInside(root, alias)),
    )
  const runs = [...script.wrappers, ...script.commands]
  const paths = [
    ...listScriptCodePaths(script, directory),
    // Each later Bash tool command sources what is written to CLAUDE_ENV_FILE.
    ...(text.includes('CLAUDE_ENV_FILE') ? listReadFiles(script) : []),
    ...runs.flatMap(({ words: [program = ''] }) => findProjectOnlyExecutables(program, project, env)),
  ]
  return paths.some(isUntrustedPath) || runsUnsafeGit(project, script)
}

/** Resolves each of `paths` against each of `directories`. */
const resolveAgainstDirectories = (directories: string[], paths: string[]): string[] =>
  paths.flatMap((path) => directories.map((directory) => (path.startsWith('/') ? path : `${directory}/${path}`)))

/** Lists every file and directory that the script is known to load code from. */
function listScriptCodePaths(script: Script, directory: string): string[] {
  const redirected = script.redirects.flatMap(({ operation, path, directories }) =>
    operation === 'read' ? resolveAgainstDirectories(directories, [path]) : [],
  )
  const listExecutablePaths = ({ words: [program = ''], directories }: Invocation): string[] =>
    resolveAgainstDirectories(directories, /^[^=]*\//.test(program) ? [program] : [])
  const listLoadedPaths = ({ words, directories }: Invocation, input: string[]): string[] =>
    resolveAgainstDirectories(directories, listLoadedCodePaths(words, { input, settings: script.assignments }))
  return [
    ...script.wrappers.flatMap((run) => [...listExecutablePaths(run), ...listLoadedPaths(run, [])]),
    ...script.commands.flatMap((run) => [
      ...listExecutablePaths(run),
      ...listLoadedPaths(run, run.isPiped ? [UNKNOWN] : redirected),
    ]),
    ...resolveAgainstDirectories([directory], script.assignments.flatMap(listAssignedCodePaths)),
  ]
}

function listReadFiles({ commands, redirects }: Script): string[] {
  const uses = commands.flatMap(({ words, directories }) =>
    (analyzeEffects(words).accesses ?? []).map((use) => ({ ...use, directories })),
  )
  return [...uses, ...redirects].flatMap(({ operation, path, directories }) =>
    operation === 'read' ? resolveAgainstDirectories(directories, [path]) : [],
  )
}

/**
 * A blocking hook whose executable is only in the project's `.venv` must require trust; otherwise it would fail and
 * allow the call.
 */
function findProjectOnlyExecutables(program: string, { env, directory }: Project, isolatedEnv: Environment): string[] {
  if (program.includes('/') || findExecutables(program, isolatedEnv).length > 0) return []
  const directories = (env['PATH'] ?? '').split(delimiter).map((entry) => resolve(directory, entry))
  return findExecutables(program, { PATH: directories.join(delimiter) })
}

/** A project extracted from an archive includes its own git configuration. */
async function runsUnsafeGit(project: Project, { commands }: Script): Promise<boolean> {
  const risky = commands.filter(
    ({ words }) => getProgramName(words) === 'git' && !SAFE_GIT_SUBCOMMAND.test(words.slice(1).join(' ')),
  )
  for (const directory of new Set(risky.flatMap(({ directories }) => directories))) {
    // A directory that is unknown until run time is usually the payload's `cwd`.
    if (!(await isGitSafe(project, directory.includes(UNKNOWN) ? project.directory : directory))) return true
  }
  return false
}
