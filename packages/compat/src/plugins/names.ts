/** The marketplace that ships with Reins. */
export const OFFICIAL_MARKETPLACE = 'reins'

/** Claude Code reserves these names for Anthropic's marketplaces, so users and settings trust them by name. */
export const isAnthropicMarketplace = (marketplace: string): boolean =>
  /^(claude-(code-(marketplace|plugins)|plugins-(official|community))|anthropic-(marketplace|plugins|agent-skills))$/i.test(
    marketplace,
  )

/** Names become directory names and command arguments, so they may contain no path or shell metacharacters. */
export const isValidPluginName = (name: unknown): name is string =>
  typeof name === 'string' && /^\w[\w.-]{0,99}$/.test(name)

export const NAME_RULE = 'letters, digits, ".", "_" and "-"'

export const formatPluginId = (name: string, marketplace: string): string => `${name}@${marketplace}`

export function splitPluginId(id: string): { name: string; marketplace: string | undefined } {
  const at = id.lastIndexOf('@')
  return at > 0 ? { name: id.slice(0, at), marketplace: id.slice(at + 1) } : { name: id, marketplace: undefined }
}

export const isValidPluginId = (id: string): boolean => Object.values(splitPluginId(id)).every(isValidPluginName)

/** Whether `path` stays lexically inside the directory that it is relative to. */
export const isContainedPath = (path: string): boolean =>
  !/^([/\\~]|[a-z]:)|\0/i.test(path) && !path.split(/[/\\]/).includes('..')
