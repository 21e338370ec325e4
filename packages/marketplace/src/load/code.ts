import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage, UserError } from '@reins/base'
import { Project } from '@reins/config'
import { type Conversation, mountCode, type MountedCode, type PluginTarget } from '@reins/runtime'
import type { LoaderEntry } from '@reins/runtime/boot'
import { computeDigest } from '../store/digest.ts'
import type { Plugin } from './plugin.ts'
import { getPluginRegistry, type PluginRegistry } from './registry.ts'

interface Mount {
  root: string
  code: MountedCode
  /** The projects in which the plugin is enabled. */
  projects: Set<Project>
}

/** Keeps a plugin's in-process code mounted while any project in this process has the plugin enabled. */
export class CodeHost {
  readonly #ctx: Context
  readonly #mounts = new Map<string, Mount>()
  readonly #synced = new WeakMap<Project, { registry: PluginRegistry; failures: Promise<Map<string, string>> }>()
  #queue: Promise<unknown> = Promise.resolve()

  constructor(ctx: Context) {
    this.#ctx = ctx.root
  }

  /** Mounts and unmounts code to match the project's enabled plugins. Returns load errors by plugin ID. */
  sync(project: Project): Promise<Map<string, string>> {
    const registry = getPluginRegistry(project)
    const last = this.#synced.get(project)
    if (last?.registry === registry) return last.failures
    const failures = this.#runExclusive(() => this.#reconcile(project, registry.active))
    this.#synced.set(project, { registry, failures })
    return failures
  }

  /** Releases a project whose last conversation has closed. */
  async release(project: Project): Promise<void> {
    this.#synced.delete(project)
    await this.#runExclusive(async () => {
      for (const id of [...this.#mounts.keys()].toReversed()) await this.#releaseMount(id, project)
    })
  }

  #runExclusive<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work)
    // The rejection is delivered to the caller through `result`.
    this.#queue = result.catch(() => {})
    return result
  }

  async #reconcile(project: Project, active: Plugin[]): Promise<Map<string, string>> {
    const codePlugins = active.filter(({ patch }) => patch !== undefined)
    const failures = new Map<string, string>()
    const recordFailure = (id: string, work: Promise<void>): Promise<void> =>
      work.catch((error: unknown) => {
        failures.set(id, getErrorMessage(error))
        project.report({ kind: 'broken', message: getErrorMessage(error) })
      })
    for (const id of [...this.#mounts.keys()].toReversed()) {
      if (!codePlugins.some((plugin) => plugin.id === id)) await recordFailure(id, this.#detachProject(id, project))
    }
    for (const plugin of codePlugins) await recordFailure(plugin.id, this.#attachProject(plugin, project))
    return failures
  }

  async #attachProject(plugin: Plugin, project: Project): Promise<void> {
    const existing = this.#mounts.get(plugin.id)
    const isUpdated = existing !== undefined && existing.root !== plugin.root
    if (existing?.projects.has(project) && !isUpdated) return
    // Two versions would register the same tools, so an update applies to all projects at once.
    const others = isUpdated ? [...existing.projects] : []
    for (const other of others) await this.#detachProject(plugin.id, other)
    const mount = this.#mounts.get(plugin.id) ?? (await this.#mount(plugin))
    for (const target of new Set([...others, project])) {
      mount.projects.add(target)
      for (const conversation of this.#listConversations(target)) await mount.code.notifyOpen(conversation)
    }
  }

  async #detachProject(id: string, project: Project): Promise<void> {
    const mount = this.#mounts.get(id)
    if (!mount?.projects.has(project)) return
    try {
      for (const conversation of this.#listConversations(project)) await mount.code.notifyClose(conversation)
    } finally {
      await this.#releaseMount(id, project)
    }
  }

  async #releaseMount(id: string, project: Project): Promise<void> {
    const mount = this.#mounts.get(id)
    if (!mount?.projects.delete(project) || mount.projects.size > 0) return
    this.#mounts.delete(id)
    await mount.code.unmount()
  }

  async #mount(plugin: Plugin): Promise<Mount> {
    const projects = new Set<Project>()
    const isInScope = (site: PluginTarget): boolean => projects.has(site instanceof Project ? site : site.project)
    const code = await mountCode(this.#ctx, plugin.id, await this.#loadRows(plugin), isInScope)
    const mount = { root: plugin.root, code, projects }
    this.#mounts.set(plugin.id, mount)
    return mount
  }

  async #loadRows({ id, name, origin, root, digest, patch = '' }: Plugin): Promise<LoaderEntry[]> {
    const builtInRows =
      origin === 'official' ? structuredClone(this.#ctx.get('officialPluginEntries')?.[name]) : undefined
    if (builtInRows) return builtInRows
    if (origin === 'claude-code' || origin === 'folder' || origin === 'skills') {
      const command = origin === 'skills' ? `--plugin-dir ${root}` : `reins plugin install ${id}`
      throw new UserError(
        'unvetted-code',
        `The in-process code of ${id} requires your approval. Approve it with \`${command}\`.`,
      )
    }
    if (digest !== undefined && computeDigest(root) !== digest) {
      const fix = `Run \`reins plugin update ${id}\` to restore them.`
      throw new UserError(
        'digest-mismatch',
        `The files of ${id} have changed since you installed it, so its code is disabled. ${fix}`,
      )
    }
    return (await import('./patch.ts')).readMountableRows(patch)
  }

  #listConversations(project: Project): Conversation[] {
    return this.#ctx.conversations.list().filter((conversation) => conversation.project === project)
  }
}
