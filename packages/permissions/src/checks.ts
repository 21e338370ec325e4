import { type Behavior, getFileToolFamily, matchesName, matchesParameter } from '@reins/compat/rules'
import type { PermissionMode } from '@reins/config'
import type { Access, ToolInput } from '@reins/runtime'
import { FileAccessChecker } from './rules/file-access.ts'
import { matchesHost, parseHostname } from './rules/domains.ts'
import { findRule, findToolWideRule } from './rules/policy.ts'
import type { Rule } from './rules/rule-set.ts'
import { createRuleCheck, needsAllowRule, type PermissionCheck } from './decision.ts'
import type { PermissionScope } from './scope.ts'
import { resolveCallCommand } from './shell-analysis.ts'

/** The parts of a tool call that permission rules match against. */
export interface PermissionRequest {
  tool: string
  input: ToolInput
  access: Access
}

/** For each kind of access, the tool whose rules apply to every tool with that access. */
const RULE_TOOL_BY_ACCESS: Partial<Record<Access['kind'], string>> = {
  read: 'Read',
  write: 'Edit',
  shell: 'Bash',
  fetch: 'WebFetch',
}

export function listRuleToolNames({ tool, access }: PermissionRequest): string[] {
  return [...new Set([tool, RULE_TOOL_BY_ACCESS[access.kind] ?? tool])]
}

/** Returns one check for each effect of the call, evaluated against the permission rules. */
export async function collectPermissionChecks(
  request: PermissionRequest,
  scope: PermissionScope,
  mode: PermissionMode,
): Promise<PermissionCheck[]> {
  const { tool, access } = request
  const [deny, ask, allow] = (['deny', 'ask', 'allow'] as const).map((kind) => findCallRule(request, scope, kind))
  if (deny) return [createRuleCheck(deny, 'This call')]
  if (access.kind === 'shell') {
    const { checkShellScript } = await import('./shell/index.ts')
    const resolved = await resolveCallCommand(scope, access.command, request)
    const checks = await checkShellScript(resolved, access.sandbox, scope, mode, { ask, allow })
    if (!access.isEmulated) return checks
    const ruleChecks = checks.filter(({ level }) => level === 'denied' || level === 'asked')
    return [...ruleChecks, { level: 'safe', reason: 'Each file of this command is checked separately.' }]
  }
  const accessCheck = checkAccess(tool, access, scope)
  const isAllowedByRule = allow && needsAllowRule(accessCheck)
  return [
    ...(ask ? [createRuleCheck(ask, 'This call')] : []),
    isAllowedByRule ? { ...createRuleCheck(allow, 'This call'), changes: accessCheck.changes } : accessCheck,
  ]
}

/** Whether the specifier of `rule` matches the call. Paths and shell commands are matched separately. */
export function matchesCall(rule: Rule, { input, access }: PermissionRequest): boolean {
  const { specifier = '', literal, behavior } = rule
  if (literal !== undefined) return getAccessSubject(access, input).includes(literal)
  if (behavior !== 'allow' && matchesParameter(rule, input)) return true
  if (access.kind === 'fetch') return matchesHost(rule, parseHostname(access.url))
  return (
    'name' in access &&
    access.name !== undefined &&
    !getFileToolFamily(rule.tool) &&
    matchesName(specifier, access.name, behavior !== 'allow')
  )
}

function findCallRule(request: PermissionRequest, scope: PermissionScope, behavior: Behavior): Rule | undefined {
  const findSpecificRule = (tool: string): Rule | undefined =>
    findRule(scope, (set) => set.getToolRules(behavior, tool).specific.find((rule) => matchesCall(rule, request)))
  return listRuleToolNames(request)
    .map((tool) => findSpecificRule(tool) ?? findToolWideRule(scope, behavior, tool))
    .find(Boolean)
}

function getAccessSubject(access: Access, input: ToolInput): string {
  if (access.kind === 'shell') return access.command
  if (access.kind === 'fetch') return access.url
  return 'path' in access ? access.path : (access.name ?? JSON.stringify(input))
}

function checkAccess(
  tool: string,
  access: Exclude<Access, { kind: 'shell' }>,
  scope: PermissionScope,
): PermissionCheck {
  switch (access.kind) {
    case 'none':
      return { level: 'safe', reason: `${tool} needs no approval.` }
    case 'read':
      return new FileAccessChecker(scope).checkRead(access.path)
    case 'write':
      return new FileAccessChecker(scope).checkWrite(access.path)
    case 'fetch': {
      const host = parseHostname(access.url)
      const suggestion = /^[^*]+$/.test(host) ? `WebFetch(domain:${host})` : undefined
      return { level: 'unmatched', reason: `No rule allows fetching from ${host}.`, suggestion }
    }
    case 'other': {
      const rule = access.name === undefined ? tool : `${tool}(${access.name})`
      const changes = access.readOnly ? undefined : 'maybe'
      return {
        level: 'unmatched',
        reason: `No rule allows ${rule}.`,
        suggestion: /[*,]/.test(rule) ? undefined : rule,
        changes,
      }
    }
  }
}
