import { UserError } from '@reins/base'
import {
  describeMarketplace,
  isAnthropicMarketplace,
  type MarketplaceSource,
  normalizeSourceUrl,
  OFFICIAL_MARKETPLACE,
} from '@reins/compat/plugins'
import type { Project } from '@reins/config'
import { PluginLocator } from '../load/locator.ts'

/** `inline` represents `--plugin-dir`, and `skills-dir` the skills directories. */
const RESERVED = new Set([OFFICIAL_MARKETPLACE, 'inline', 'skills-dir'])

export function assertUnreserved(name: string, source: MarketplaceSource): void {
  const createError = (owner: string): UserError =>
    new UserError('reserved-name', `A marketplace cannot be called "${name}": that name is reserved for ${owner}.`)
  if (RESERVED.has(name)) throw createError('Reins')
  if (isAnthropicMarketplace(name) && normalizeSourceUrl(source)?.startsWith('github.com/anthropics/') === false)
    throw createError('Anthropic')
}

/**
 * Rejects a name that another source already uses; otherwise the next install or update of its plugins would come from
 * an untrusted source.
 */
export function assertNameAvailable(project: Project, name: string, source: MarketplaceSource): void {
  const existing = new PluginLocator(project).marketplaces.get(name)
  if (!existing) return
  const from = describeMarketplace(existing.source)
  const isAddedByReins = existing.origin === 'added'
  // A marketplace that Reins did not add may use another form of the same URL, or be replaced by the user's local
  // clone.
  const isSame = isAddedByReins
    ? from === describeMarketplace(source)
    : [undefined, normalizeSourceUrl(existing.source)].includes(normalizeSourceUrl(source))
  if (isSame) return
  const where = existing.origin === 'settings' ? 'from your settings first' : 'in Claude Code first'
  const fix = `Remove it ${isAddedByReins ? `first, with \`reins plugin marketplace remove ${name}\`` : where}.`
  throw new UserError('name-taken', `A marketplace "${name}" already exists, from ${from}. ${fix}`)
}
