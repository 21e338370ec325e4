import { UserError } from '@reins/base'
import type { Project } from '@reins/core'

const RESTRICTING_KEYS = ['strictKnownMarketplaces', 'disableSideloadFlags']

/** A forged plugin comes from no marketplace, so it would bypass an organisation's marketplace allowlist. */
export function assertForgingAllowed({ settings }: Project): void {
  for (const { scope, file, data } of settings.layers) {
    const key = scope === 'managed' ? RESTRICTING_KEYS.find((entry) => data[entry]) : undefined
    if (key) throw new UserError('blocked', `Your organisation allows no forged plugins: ${file} sets ${key}.`)
  }
}
