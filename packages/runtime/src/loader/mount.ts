import type { Context, EventOptions } from '@deepseek-ai/cordis'
import { EntryGroup } from '@deepseek-ai/cordis-plugin-loader'
import { getErrorMessage, UserError } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { Project } from '@reins/config'
import { Conversation } from '../conversation/conversation.ts'
import { PLUGIN_SCOPE, type PluginScope, type PluginTarget } from '../plugins/scope.ts'
import type { LoaderEntry } from './boot.ts'

type Listener = (this: unknown, ...args: unknown[]) => unknown
type Subscribe = (name: string, listener: Listener, options?: boolean | EventOptions) => () => unknown

/** A plugin's code, running in this process. */
export interface MountedCode {
  /** Lists the events that the plugin listens to. */
  listEvents(): string[]
  /** Delivers `reins/open` for a conversation that was open before the plugin was mounted. */
  notifyOpen(conversation: Conversation): Promise<void>
  /** Delivers `reins/close` for a conversation that stays open after the plugin is unmounted. */
  notifyClose(conversation: Conversation): Promise<void>
  /** Removes everything that the plugin registered, and waits until its effects are disposed. */
  unmount(): Promise<void>
}

/**
 * Mounts plugin entries whose listeners, tools and commands apply only where `isInScope` is true. If one fails, all are
 * unmounted.
 */
export async function mountCode(
  ctx: Context,
  owner: string,
  entries: LoaderEntry[],
  isInScope: PluginScope,
): Promise<MountedCode> {
  const { loader } = ctx.root
  const listeners = new Set<{ name: string; listener: Listener }>()
  const group = new EntryGroup(createScopedContext(ctx.root, isInScope, listeners), loader)
  const prefixedEntries = entries.map((entry, index) => prefixEntryId(entry, `${owner}/`, index))
  try {
    await group.update(prefixedEntries)
    for (const { id } of prefixedEntries) assertStarted(loader.store[id]?.fiber)
  } catch (cause) {
    await group.stop()
    throw new UserError('mount-failed', `The code of ${owner} did not start: ${getMountErrorMessage(cause)}`, { cause })
  }
  const dispatch = async (event: string, ...args: unknown[]): Promise<void> => {
    for (const { name, listener } of listeners) if (name === event) await listener(...args)
  }
  return {
    listEvents: () => [...new Set(listeners.values().map(({ name }) => name))],
    notifyOpen: (conversation) => dispatch('reins/open', conversation),
    notifyClose: (conversation) => dispatch('reins/close', conversation, 'other'),
    // `stop` would leave the entries in the group for a later start.
    unmount: () => group.update([]),
  }
}

/** Creates a context with scope-filtered `on` and `once`, which all its child contexts inherit. */
function createScopedContext(
  root: Context,
  isInScope: PluginScope,
  listeners: Set<{ name: string; listener: Listener }>,
): Context {
  const { conversations } = root
  const filterByScope = (listener: Listener): Listener =>
    function (...args) {
      const target = resolveEventTarget(args[0], conversations)
      if (!target || isInScope(target)) return listener.apply(this, args)
      // In a waterfall, a listener that does nothing must still call the next one.
      const next = args.at(-1)
      return typeof next === 'function' ? next() : undefined
    }
  const on: Subscribe = function (this: Context, name, listener, options) {
    const entry = { name, listener }
    return this.effect(() => {
      const remove = this.events.on(name, filterByScope(listener), options)
      listeners.add(entry)
      return () => void (listeners.delete(entry) && remove())
    })
  }
  const once: Subscribe = function (this: Context, name, listener, options) {
    const oneShot: Listener = function (...args) {
      remove()
      return listener.apply(this, args)
    }
    const remove = on.call(this, name, oneShot, options)
    return remove
  }
  return root.extend({ [PLUGIN_SCOPE]: isInScope, on, once })
}

/**
 * Returns the conversation or project of an event, from its first argument: that object itself, a tool call, a doctor
 * context, or a dsh agent or session.
 */
function resolveEventTarget(subject: unknown, conversations: Context['conversations']): PluginTarget | undefined {
  if (subject instanceof Conversation || subject instanceof Project) return subject
  if (!isRecord(subject)) return undefined
  const nested = subject['conversation'] ?? subject['project'] ?? subject['agent']
  if (nested) return resolveEventTarget(nested, conversations)
  const id = subject['sessionId'] ?? subject['id']
  return typeof id === 'string' ? conversations.get(id) : undefined
}

/** Entry IDs are global, so a prefix keeps a plugin from replacing an entry of the profile. */
function prefixEntryId(entry: LoaderEntry, prefix: string, index: number): LoaderEntry {
  const id = prefix + (entry.id ?? index)
  if (!entry.group || !Array.isArray(entry.config)) return { ...entry, id }
  return {
    ...entry,
    id,
    config: entry.config.map((child: LoaderEntry, childIndex) => prefixEntryId(child, `${id}/`, childIndex)),
  }
}

function assertStarted(fiber: Context['fiber'] | undefined): void {
  if (!fiber || fiber.store) return
  const missing = Object.keys(fiber.inject).filter((service) => fiber.ctx.get(service) === undefined)
  if (missing.length > 0) throw new Error(`it needs ${missing.join(', ')}, which nothing provides.`)
}

function getMountErrorMessage(error: unknown): string {
  if (error instanceof AggregateError) return getMountErrorMessage(error.errors[0])
  return getErrorMessage(error).replace(/^failed to \w+ loader entry .*?\): /, '')
}
