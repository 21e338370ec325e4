import { createRouteSchema, type RouteEntry, type Setting, type Settings } from '@reins/config'
import * as z from 'zod/mini'

export function createRouteEntrySchema(): z.ZodMiniType<RouteEntry> {
  return z.pipe(
    z.transform((entry) => (typeof entry === 'string' ? { model: entry } : entry)),
    createRouteSchema(),
  )
}

/**
 * Returns one entry of `routes` or `providers` as a separate setting, so that an invalid entry does not invalidate the
 * others. Returns undefined if the entry is invalid in any file, since the remaining files could send code to another
 * vendor.
 */
export function getEntrySetting<Value>(
  settings: Settings,
  parent: 'routes' | 'providers',
  name: string,
  schema: z.ZodMiniType<Value>,
): Setting<Value> | undefined {
  const entry = { path: [parent, name], schema }
  const written = settings.listValues(parent).filter(({ value }) => value[name] !== undefined && value[name] !== null)
  return settings.listValues(entry).length === written.length ? entry : undefined
}
