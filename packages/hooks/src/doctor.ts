import { delimiter, resolve } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { findExecutables, formatCount, resolvePath, statIfPresent } from '@reins/base'
import { fillPlaceholders, formatHookKey, type HookIssue, isGuardEvent, isUrlAllowed } from '@reins/compat/hooks'
import { findCommandExecutable, findCommandScript, findScriptInArgv } from '@reins/compat/hooks/shell'
import type { Project } from '@reins/config'
import type { DoctorContext } from '@reins/runtime'
import { type Hook, listProjectHooks, reportHookProblem } from './config/hooks.ts'
import { getHookVariables, resolveHookDirectory } from './command/working-directory.ts'
import { formatHookTrigger, getInactiveReason, summarizeHook } from './listing.ts'
import { checkHookTrust } from './trust/pending-trust.ts'

/** Loading the hooks reports configuration errors. This adds the checks that access the file system. */
export async function checkHooks(ctx: Context, doctor: DoctorContext): Promise<void> {
  const { project } = doctor
  const hooks = listProjectHooks(ctx, project)
  await checkHookTrust(project, hooks)
  for (const hook of hooks) {
    const { source, path, event } = hook
    const inactiveReason = getInactiveReason(hook)
    const detail = summarizeHook(hook, 100) + (inactiveReason ? ` (${inactiveReason})` : '')
    doctor.addFinding({ topic: 'Hooks', name: formatHookTrigger(hook), file: source.file, detail })
    const issue = inactiveReason ? undefined : (findScriptIssue(project, hook) ?? findUrlIssue(project, hook))
    if (!issue) continue
    const message = `${formatHookKey(path)} ${issue.message}`
    reportHookProblem(project, source, { ...issue, kind: 'broken', path, message, weakensGuard: isGuardEvent(event) })
  }
  reportMissingExecutables(
    project,
    hooks.filter((hook) => !getInactiveReason(hook)),
  )
}

/** Reports each executable once, because a project's hooks often all use the same one. */
function reportMissingExecutables(project: Project, hooks: Hook[]): void {
  const directories = (project.env['PATH'] ?? '')
    .split(delimiter)
    .map((directory) => resolve(project.directory, directory))
  for (const [executable, dependentHooks] of Map.groupBy(hooks, getHookExecutable)) {
    const [first] = dependentHooks
    if (!executable || !first || findExecutables(executable, { PATH: directories.join(delimiter) }).length > 0) continue
    reportHookProblem(project, first.source, {
      kind: 'broken',
      path: first.path,
      message: `${formatCount(dependentHooks.length, 'hook')} cannot run, because the executable ${executable} was not found.`,
      fix: 'Install it, or add its directory to PATH.',
      weakensGuard: dependentHooks.some(({ event }) => isGuardEvent(event)),
    })
  }
}

function getHookExecutable({ handler }: Hook): string | undefined {
  return handler.type === 'command' && handler.shell !== 'powershell'
    ? findCommandExecutable(handler.command)
    : undefined
}

type HandlerIssue = Pick<HookIssue, 'message' | 'fix'>

function findScriptIssue(project: Project, { handler, source }: Hook): HandlerIssue | undefined {
  if (handler.type !== 'command' || handler.shell === 'powershell') return undefined
  const script = handler.args
    ? findScriptInArgv([handler.command, ...handler.args])
    : findCommandScript(handler.command)
  if (!script) return undefined
  const { home } = project.paths
  const scriptPath = fillPlaceholders(script.path.replace(/\$(\w+)/g, '${$1}'), {
    HOME: home,
    ...getHookVariables(project, source),
  })
  // Only a shell could expand the remaining syntax.
  if (/[$`*?]/.test(scriptPath)) return undefined
  const file = resolvePath(scriptPath, resolveHookDirectory(project, source, project.directory), home)
  const stats = statIfPresent(file)
  if (!stats) return { message: `runs ${file}, which does not exist.`, fix: 'Correct the path, or remove the hook.' }
  const isRunnable = !script.isDirect || (stats.mode & 0o111) !== 0
  return isRunnable ? undefined : { message: `runs ${file}, which is not executable.`, fix: 'Run `chmod +x` on it.' }
}

function findUrlIssue({ settings }: Project, { handler }: Hook): HandlerIssue | undefined {
  const allowed = settings.get('allowedHttpHookUrls')
  if (handler.type !== 'http' || !allowed || isUrlAllowed(handler.url, allowed)) return undefined
  return {
    message: 'posts to a URL that is not in allowedHttpHookUrls.',
    fix: 'Add it there, or remove the hook.',
  }
}
