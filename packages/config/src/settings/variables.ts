import { type Environment, omitInvalidVariables } from '@reins/base'
import type { Report } from '@reins/compat/diagnostics'
import { getSourceLocation, type Settings } from './settings.ts'

/**
 * Returns `inherited` overridden by the `env` setting. An invalid entry is reported, and a lower-precedence value then
 * applies.
 */
export function resolveEnvironment(inherited: Environment, settings: Settings, report: Report): Environment {
  const layers = settings.listValues('env').map(({ value: entries, layer }) => {
    const variables = Object.entries(entries).map(([name, value]) => {
      // `null` cancels the value from a lower-precedence file.
      if (value === null) return [name, undefined]
      return [name, typeof value === 'string' ? value : JSON.stringify(value)]
    })
    return omitInvalidVariables(Object.fromEntries(variables), (message, name) =>
      report({ kind: 'broken', ...getSourceLocation(layer, ['env', name]), message }),
    )
  })
  const merged: Environment = Object.assign({}, ...layers)
  return { ...inherited, ...Object.fromEntries(Object.entries(merged).filter(([, value]) => value !== undefined)) }
}
