import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { OFFICIAL_MARKETPLACE } from '@reins/compat/plugins'
import { activePlugins } from '@reins/runtime'
import { mountEntries } from '@reins/runtime/boot'
import { modules, pluginRows, profiles } from 'virtual:profiles'
import { type BootOptions, listUserPatchFiles, loadBuiltInProfile } from './profile.ts'

export type { BootOptions }

/** Bit flags for code paths. The first run that exercises each path saves the code cache again. */
const BOOTED = 1
const ANSWERED = 2
const USED_A_TOOL = 4
const RESUMED = 8
const LOADED_A_PLUGIN = 16

/** Composes a profile from its layers and mounts it. An invalid layer throws a one-line error. */
export async function bootProfile(options: BootOptions): Promise<Context> {
  const files = listUserPatchFiles(options)
  const builtIn = await loadBuiltInProfile(options.profile)
  const knownModules = { ...modules, ...builtIn.modules }
  const precomposed = files.length === 0 ? profiles[options.profile] : undefined
  const { rows, origins } = precomposed
    ? { rows: structuredClone(precomposed.rows), origins: undefined }
    : (await import('./layers.ts')).composeLayers(builtIn.layers, files)
  for (const row of rows) if (options.configs?.[row.id]) row.config = options.configs[row.id]
  const fallbackOrigin = join(options.paths.reinsHome, 'cordis.patch.yml')

  const ctx = await mountEntries(
    rows.filter(({ id }) => !options.disabledIds?.includes(id)),
    {
      home: options.paths.reinsHome,
      async importModule(name) {
        if (Object.hasOwn(knownModules, name)) return knownModules[name]?.()
        const { importExternal } = await import('./external.ts')
        return importExternal(name, origins?.get(name) ?? fallbackOrigin)
      },
    },
  )
  ctx.provide('officialPluginEntries', pluginRows)
  warmUp.stage |= BOOTED
  ctx.on('reins/open', (conversation) => {
    if (conversation.origin === 'resume') warmUp.stage |= RESUMED
    if (activePlugins(conversation).some(({ id }) => !id.endsWith(`@${OFFICIAL_MARKETPLACE}`)))
      warmUp.stage |= LOADED_A_PLUGIN
  })
  ctx.on('reins/event', (_, { type }) => {
    if (type === 'reply') warmUp.stage |= ANSWERED
    if (type === 'tool-end') warmUp.stage |= USED_A_TOOL
  })
  return ctx
}

/**
 * Returns the profile's plugin entries as YAML, with comments that name the source layers. `!!js` expressions are not
 * evaluated.
 */
export async function dumpConfig(options: BootOptions, { defaultsOnly }: { defaultsOnly: boolean }): Promise<string> {
  const { renderLayers } = await import('./layers.ts')
  const files = listUserPatchFiles(options)
  return renderLayers((await loadBuiltInProfile(options.profile)).layers, defaultsOnly ? [] : files)
}
