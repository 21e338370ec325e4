import { join } from 'node:path'
import { Context, type Fiber } from '@deepseek-ai/cordis'
import { type EntryOptions, Group, Loader } from '@deepseek-ai/cordis-plugin-loader'
import { getErrorMessage, UserError } from '@reins/base'

export type LoaderEntry = EntryOptions

/** Inserts plugin entries, or modifies the entry with this `id`. */
export type Patch = Partial<LoaderEntry> & { insert?: LoaderEntry[] }

export interface PatchLayer {
  label: string
  patches: Patch[]
}

export interface LoaderHost {
  /** The dsh home directory. */
  home: string
  importModule(name: string): Promise<unknown>
}

/**
 * Starts a Cordis application from composed plugin entries. dsh's `boot` mounts them through a YAML file and rewrites
 * that file whenever a plugin changes its config or stops, which an installation directory must not depend on.
 */
export async function mountEntries(entries: LoaderEntry[], host: LoaderHost): Promise<Context> {
  // The patch of dsh-home-paths makes dsh read this instead of DSH_HOME, which is left unchanged.
  Object.assign(globalThis, { [Symbol.for('reins.home')]: host.home })
  const ctx = new Context()
  try {
    ctx.provide('dshHomePath', (...segments: string[]) => join(host.home, ...segments))
    await ctx.plugin(Loader)
    const { loader } = ctx
    // The loader has no public API for supplying modules, but imports through this field if it is set.
    Object.assign(loader, { internal: { import: (name: string) => host.importModule(name) } })
    loader.builtins['group'] = Group
    await loader.root.update(entries)
    await loader.await()
    for (const { options, fiber } of loader.entries()) if (fiber) assertStarted(options, fiber)
    return ctx
  } catch (error) {
    await ctx.fiber.dispose()
    throw new UserError('boot-failed', `Reins cannot start: ${getFirstErrorMessage(error)}`, { cause: error })
  }
}

function assertStarted(entry: LoaderEntry, fiber: Fiber): void {
  if (fiber.store) return
  const missing = Object.keys(fiber.inject).filter((service) => fiber.ctx.get(service) === undefined)
  if (missing.length > 0)
    throw new Error(`plugin entry ${entry.id} (${entry.name}) needs ${missing.join(', ')}, which no entry provides.`)
}

function getFirstErrorMessage(error: unknown): string {
  if (error instanceof AggregateError) return getFirstErrorMessage(error.errors[0])
  return getErrorMessage(error)
    .replaceAll(/\s*\n\s*/g, ' ')
    .replaceAll('loader entry', 'plugin entry')
}
