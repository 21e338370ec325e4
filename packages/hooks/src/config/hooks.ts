import type { Context } from '@deepseek-ai/cordis'
import { stateFor } from '@reins/base'
import { formatHookKey, type HookIssue, isGuardEvent, lintHook, type ParsedHook, parseHooks } from '@reins/compat/hooks'
import { findJsonPathLine } from '@reins/compat/json'
import { type Project, type Settings, type SettingsLayer, TRUST_HINT } from '@reins/config'
import { type Conversation, findHookDisablingSetting, getAddedHooks, type HookSource } from '@reins/runtime'
import { loadCodexSources } from './codex.ts'

export interface Hook extends ParsedHook {
  source: HookSource
  isCodex: boolean
  /** The setting or flag that disables the hook. */
  disabledBy: string | undefined
}

/** Keyed by the `Settings` object, so a reload invalidates the cache. */
const getHookCache = stateFor((_settings: Settings): { projectHooks?: Hook[]; added: WeakMap<HookSource, Hook[]> } => ({
  added: new WeakMap(),
}))

/** Lists the hooks from settings files, Codex and plugins, including disabled ones. */
export function listProjectHooks(ctx: Context, project: Project): Hook[] {
  const cache = getHookCache(project.settings)
  if (cache.projectHooks) return cache.projectHooks
  const pluginSources = ctx.get('pluginService')?.getComponents(project).hooks ?? []
  return (cache.projectHooks = [
    ...loadCodexSources(project).flatMap((source) => parseSourceHooks(ctx, project, source, true)),
    ...pluginSources.flatMap((source) => parseSourceHooks(ctx, project, source)),
    ...project.settings.layers.flatMap((layer) => parseSourceHooks(ctx, project, toHookSource(layer))),
  ])
}

/** Lists all of a conversation's hooks, including disabled ones. */
export function listConversationHooks(conversation: Conversation): Hook[] {
  const { ctx, project } = conversation
  const { added } = getHookCache(project.settings)
  const getSourceHooks = (source: HookSource): Hook[] => {
    const hooks = added.getOrInsertComputed(source, () => parseSourceHooks(ctx, project, source))
    // A subagent's own Stop hooks run on its SubagentStop event.
    if (source.scope !== 'agent' || !conversation.parent) return hooks
    return hooks.map((hook) => (hook.event === 'Stop' ? { ...hook, event: 'SubagentStop' } : hook))
  }
  return [...listAddedSources(conversation).flatMap(getSourceHooks), ...listProjectHooks(ctx, project)]
}

/** Lists the enabled hooks for `event`, including those that are pending trust. */
export function listEventHooks(conversation: Conversation, event: Hook['event']): Hook[] {
  return listConversationHooks(conversation).filter((hook) => hook.event === event && !hook.disabledBy)
}

export function reportHookProblem(
  { report }: Project,
  { file, text }: HookSource,
  { path, ...problem }: HookIssue,
): void {
  const findLine = (length: number): number | undefined =>
    text === undefined ? undefined : findJsonPathLine(text, ['hooks', ...path.slice(0, length)])
  report({ ...problem, file, line: findLine(path.length) ?? findLine(path.length - 1) })
}

function listAddedSources(conversation: Conversation): HookSource[] {
  const inherited = conversation.parent ? listAddedSources(conversation.parent) : []
  return [...inherited.filter(({ scope }) => scope !== 'agent'), ...getAddedHooks(conversation).values()]
}

function toHookSource({ scope, file, text, base, data, pendingTrust }: SettingsLayer): HookSource {
  const isProjectLayer = scope === 'project' || scope === 'local'
  return {
    scope,
    file,
    text,
    base: isProjectLayer ? base : undefined,
    hooks: data['hooks'] ?? pendingTrust['hooks'],
    isUntrusted: 'hooks' in pendingTrust,
  }
}

function parseSourceHooks(ctx: Context, project: Project, source: HookSource, isCodex = false): Hook[] {
  if (source.hooks === undefined) return []
  const { hooks, issues } = parseHooks(source.hooks)
  const disabledBy = findHookDisablingSetting(project, source)
  if (!disabledBy && !source.isUntrusted) {
    const found = [...issues, ...hooks.flatMap(lintHook), ...hooks.flatMap((hook) => checkRunnerAvailable(ctx, hook))]
    for (const problem of found) reportHookProblem(project, source, problem)
  }
  // Untrusted hooks in a settings file were already reported with its other keys.
  const isSettingsSource = project.settings.layers.some(({ file }) => file === source.file)
  if (!disabledBy && source.isUntrusted && hooks.length > 0 && !isSettingsSource) {
    const message = `${isCodex ? 'Codex' : source.scope} hooks`
    project.report({ kind: 'held', file: source.file, message, fix: TRUST_HINT, waiting: { hooks: source.hooks } })
  }
  return hooks.map((hook) => ({ ...hook, source, isCodex, disabledBy }))
}

function checkRunnerAvailable(ctx: Context, { event, handler: { type }, path }: ParsedHook): HookIssue[] {
  if ((type !== 'agent' && type !== 'mcp_tool') || ctx.bail('reins/hook-runner', type)) return []
  const message = `${formatHookKey(path)} does not run: this profile has no ${type} handlers.`
  return [{ kind: 'unsupported', path, message, weakensGuard: isGuardEvent(event) }]
}
