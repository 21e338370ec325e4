import { CommandPattern, getFileToolFamily, matchesToolName, parsePermissionRule } from '@reins/compat/rules'
import type { ToolCall } from '@reins/runtime'
import { listRuleToolNames, matchesCall } from './checks.ts'
import { FileAccessChecker } from './rules/file-access.ts'
import { getPathAliases } from './files/symlinks.ts'
import { PathRules } from './rules/path-rules.ts'
import type { Rule } from './rules/rule-set.ts'
import { resolveCallCommand } from './shell-analysis.ts'

/**
 * Whether a call matches a rule such as a hook's `if`. An unparsable rule or command matches, so a blocking hook still
 * runs.
 */
export async function callMatchesRule(
  { tool, input, conversation }: Pick<ToolCall, 'tool' | 'input' | 'conversation'>,
  text: string,
): Promise<boolean> {
  const parsed = parsePermissionRule(text, 'deny').rule
  if (!parsed) return true
  const rule: Rule = { ...parsed, behavior: 'deny', source: { name: 'a hook' } }
  const access = tool.access(input, conversation)
  const request = { tool: tool.name, input, access }
  if (!listRuleToolNames(request).some((name) => matchesToolName(rule.tool, name))) return false
  if (rule.specifier === undefined && rule.literal === undefined) return true
  if (matchesCall(rule, request)) return true
  if (access.kind === 'shell' && rule.specifier !== undefined) {
    const { mayContainCommand } = await import('./shell/index.ts')
    const resolved = await resolveCallCommand(conversation, access.command, request)
    return mayContainCommand(resolved, new CommandPattern(rule.specifier), conversation)
  }
  if (!('path' in access) || !getFileToolFamily(rule.tool)) return false
  const rules = [new PathRules([rule], conversation.project, false)]
  const files = new FileAccessChecker(conversation)
  return getPathAliases(access.path).some((path) => files.findPathRule(rules, path))
}
