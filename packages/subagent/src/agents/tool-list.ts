import type { AgentFile } from '@reins/compat/definitions'
import { matchesName, matchesToolName, parsePermissionRule, toCanonicalToolName } from '@reins/compat/rules'

/** The parsed `tools` and `disallowedTools` of an agent. */
export interface ToolList {
  allowsTool(tool: string): boolean
  /** The entries of `disallowedTools` that deny only some calls, such as `Bash(git push *)`. */
  denyRules: string[]
  /** Set if `tools` lists the agent types that the agent may start. */
  allowsType: ((name: string) => boolean) | undefined
}

export function parseToolList({ tools, disallowedTools = [] }: Pick<AgentFile, 'tools' | 'disallowedTools'>): ToolList {
  const listed = tools?.map(splitEntry)
  const denied = disallowedTools.flatMap((entry) => parsePermissionRule(entry, 'deny').rule ?? [])
  const removed = denied.filter(({ specifier, literal }) => specifier === undefined && literal === undefined)
  const types = listed?.filter(({ tool }) => tool === 'Agent').map(({ specifier = '*' }) => specifier)
  return {
    allowsTool: (name) =>
      (listed?.some(({ tool }) => matchesToolName(tool, name)) ?? true) &&
      !removed.some(({ tool }) => matchesToolName(tool, name)),
    denyRules: denied.filter((rule) => !removed.includes(rule)).map(({ text }) => text),
    allowsType: types && ((name) => types.some((specifier) => matchesName(specifier, name, false))),
  }
}

function splitEntry(entry: string): { tool: string; specifier: string | undefined } {
  const [, name = entry, specifier] = /^([^(]+)\(([^]*)\)$/.exec(entry) ?? []
  return { tool: toCanonicalToolName(name), specifier }
}
