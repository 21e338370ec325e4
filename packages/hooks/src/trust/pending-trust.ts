import { stripControlCharacters, truncateToLine } from '@reins/base'
import { describeHandler, type Handler } from '@reins/compat/hooks'
import { type Project, TRUST_HINT } from '@reins/config'
import type { Hook } from '../config/hooks.ts'

// Handlers are recreated on each settings reload, and so on each change of trust.
const checks = new WeakMap<Handler, Promise<void>>()
const handlersLoadingProjectCode = new WeakSet<Handler>()

/** Whether a hook requires trust: the project defines it, or `checkHookTrust` found that it would run project code. */
export const isHookPendingTrust = ({ source, handler }: Hook): boolean =>
  source.isUntrusted === true || handlersLoadingProjectCode.has(handler)

/** In an untrusted project, checks once whether each non-project command hook would run project code. */
export async function checkHookTrust(project: Project, hooks: Hook[]): Promise<void> {
  if (project.trusted) return
  for (const hook of hooks) {
    const { handler, source, disabledBy } = hook
    if (handler.type !== 'command' || source.isUntrusted || disabledBy) continue
    await checks.getOrInsertComputed(handler, () => checkCommandHook(project, { ...hook, handler }))
  }
}

async function checkCommandHook(project: Project, hook: Hook & { handler: Handler<'command'> }): Promise<void> {
  const { event, matcher, handler, source } = hook
  const { loadsProjectCode } = await import('./project-code.ts')
  // A command that cannot be analysed could run anything.
  if (!(await loadsProjectCode(project, handler, source).catch(() => true))) return
  handlersLoadingProjectCode.add(handler)
  project.report({
    kind: 'held',
    file: source.file,
    message: `your ${event} hook \`${stripControlCharacters(truncateToLine(describeHandler(handler), 40))}\``,
    fix: TRUST_HINT,
    waiting: { hooks: { [event]: [{ matcher, hooks: [handler] }] } },
  })
}
