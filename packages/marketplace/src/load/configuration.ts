import { getValueAtPath } from '@reins/compat/json'
import { formatOptionValue, type PluginOption } from '@reins/compat/plugins'
import { Credentials, type Project } from '@reins/config'
import * as z from 'zod/mini'
import type { Plugin } from './plugin.ts'

export const getCredentialName = (id: string): string => `plugin/${id}`

/** Each value is stored under `secret`, which makes the credential store mask it in tool output. */
export function readPluginSecrets({ paths }: Project, id: string): Record<string, { secret: string }> {
  return new Credentials(paths).get(getCredentialName(id), z.record(z.string(), z.object({ secret: z.string() }))) ?? {}
}

/**
 * Resolves a plugin's option values. Project and local settings are ignored, because the values are substituted into
 * commands.
 */
export function resolveOptionValues(project: Project, { id, options }: Plugin): Record<string, string> {
  if (options.length === 0) return {}
  const layers = project.settings
    .listValues('pluginConfigs')
    .filter(({ layer }) => !['project', 'local'].includes(layer.scope))
  const secrets = options.some(({ isSensitive }) => isSensitive) ? readPluginSecrets(project, id) : {}
  const resolveValue = ({ key, default: fallback }: PluginOption): string | undefined =>
    secrets[key]?.secret ??
    formatOptionValue(
      layers.map(({ value }) => getValueAtPath(value, [id, 'options', key])).findLast((set) => set !== undefined) ??
        fallback,
    )
  return Object.fromEntries(
    options.flatMap((option) => {
      const value = resolveValue(option) ?? (option.isRequired ? undefined : '')
      return value === undefined ? [] : [[option.key, value]]
    }),
  )
}

export function listMissingOptions(project: Project, plugin: Plugin): PluginOption[] {
  const values = resolveOptionValues(project, plugin)
  return plugin.options.filter(({ key, isRequired }) => isRequired && !values[key])
}
