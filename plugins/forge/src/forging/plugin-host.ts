import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage, stateFor, UserError } from '@reins/base'
import { type Conversation, type MountedCode, Project } from '@reins/core'
import { computeSha256 } from '../storage.ts'
import type { Effects } from './effects.ts'
import { mountSource, withTimeout } from './mount.ts'
import { assertForgingAllowed } from './policy.ts'

/** A forged plugin that runs in this process. */
export interface LoadedPlugin {
  name: string
  digest: string
  observed: Effects
}

interface Mount extends LoadedPlugin {
  source: string
  code: MountedCode
  /**
   * The main conversations that have loaded the plugin. Tool names are unique in a process, so they share one mount.
   */
  conversations: Set<Conversation>
}

/** Manages the forged plugins of this process, and tracks which conversations have loaded each. */
class ForgedPluginHost {
  readonly #mounts = new Map<string, Mount>()
  #queue: Promise<unknown> = Promise.resolve()

  /** A closing conversation notifies the forged plugins itself, so they stay mounted until its effects are disposed. */
  readonly #trackLifecycle = stateFor((main: Conversation) => {
    const lifecycle = { isClosing: false }
    main.agent.ctx.on('reins/close', (closing) => void (lifecycle.isClosing ||= closing === main), { prepend: true })
    main.agent.ctx.effect(() => async () => {
      for (const { name } of this.listLoaded(main)) await this.#runExclusive(() => this.#releaseMount(name, main))
    })
    return lifecycle
  })

  listLoaded({ main }: Conversation): LoadedPlugin[] {
    return [...this.#mounts.values()].filter(({ conversations }) => conversations.has(main))
  }

  /**
   * Loads `source`, replacing another revision of `name`. If loading or `persist` fails, the previous state is
   * restored.
   */
  load(
    { main }: Conversation,
    name: string,
    source: string,
    signal: AbortSignal,
    persist?: (loaded: LoadedPlugin) => Promise<void>,
  ): Promise<LoadedPlugin> {
    return this.#runExclusive(async () => {
      assertForgingAllowed(main.project)
      const former = this.#mounts.get(name)
      const replaced = former?.conversations.has(main) ? former : undefined
      if (former && former.source !== source && former.conversations.size > (replaced ? 1 : 0)) {
        throw new UserError('in-use', `Another conversation uses a different revision of ${name}. Unload it there.`)
      }
      if (replaced) await this.#leaveMount(replaced, main)
      try {
        const loaded = await this.#joinMount(main, name, source, signal)
        await persist?.(loaded)
        return loaded
      } catch (error) {
        await this.#releaseMount(name, main)
        if (replaced) await this.#joinMount(main, name, replaced.source)
        throw error
      }
    })
  }

  unload({ main }: Conversation, name: string): Promise<void> {
    return this.#runExclusive(async () => {
      const mount = this.#mounts.get(name)
      if (!mount?.conversations.has(main)) throw new UserError('not-loaded', `The forged plugin ${name} is not loaded.`)
      await this.#leaveMount(mount, main)
    })
  }

  /** Unloads all plugins of `main` when it continues with the `forge` plugin disabled. */
  async unloadAll(main: Conversation): Promise<void> {
    if (this.listLoaded(main).length === 0 || this.#trackLifecycle(main).isClosing) return
    for (const { name } of this.listLoaded(main)) await this.unload(main, name)
  }

  #runExclusive<Result>(operation: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(operation)
    // The caller receives the rejection through `result`.
    this.#queue = result.catch(() => {})
    return result
  }

  async #joinMount(main: Conversation, name: string, source: string, signal?: AbortSignal): Promise<Mount> {
    this.#trackLifecycle(main)
    const mount = this.#mounts.get(name) ?? (await createMount(main, name, source, signal))
    this.#mounts.set(name, mount)
    mount.conversations.add(main)
    await withTimeout(mount.code.notifyOpen(main), signal)
    return mount
  }

  async #leaveMount({ name, code }: Mount, main: Conversation): Promise<void> {
    await waitForStop(main, name, code.notifyClose(main))
    await this.#releaseMount(name, main)
  }

  async #releaseMount(name: string, main: Conversation): Promise<void> {
    const mount = this.#mounts.get(name)
    if (!mount?.conversations.delete(main) || mount.conversations.size > 0) return
    this.#mounts.delete(name)
    await waitForStop(main, name, mount.code.unmount())
  }
}

const getHostByRoot = stateFor((_root: Context) => new ForgedPluginHost())

export const getPluginHost = ({ ctx }: { ctx: Context }): ForgedPluginHost => getHostByRoot(ctx.root)

async function createMount(main: Conversation, name: string, source: string, signal?: AbortSignal): Promise<Mount> {
  const conversations = new Set([main])
  const isInScope = (site: Conversation | Project): boolean =>
    site instanceof Project
      ? conversations.values().some(({ project }) => project === site)
      : conversations.has(site.main)
  return {
    name,
    digest: computeSha256(source),
    source,
    conversations,
    ...(await mountSource(main, { name, source }, isInScope, signal)),
  }
}

/** A plugin cannot block unloading: a timeout or an error produces only a warning. */
function waitForStop(main: Conversation, name: string, stopping: Promise<void>): Promise<void> {
  return withTimeout(stopping).catch((error: unknown) =>
    main.notify('warning', `${name} did not stop cleanly: ${getErrorMessage(error)}`),
  )
}
