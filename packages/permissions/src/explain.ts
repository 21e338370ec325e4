import { resolvePath, UserError } from '@reins/base'
import { getFileToolFamily, parseDomainSpecifier, toCanonicalToolName } from '@reins/compat/rules'
import type { Access } from '@reins/runtime'
import { collectPermissionChecks } from './checks.ts'
import { getEffectiveMode, getInitialMode } from './modes/modes.ts'
import { decidePermission, type PermissionDecision } from './decision.ts'
import { getScopeCwd, getScopeProject, type PermissionScope } from './scope.ts'

const NEEDS_NO_APPROVAL = /^(?:Agent|Skill|Task[A-Z]\w+|TodoWrite|Sleep|ToolSearch|EnterPlanMode)$/

/** Returns the decision for a call written in rule syntax, such as `Bash(git push)`. Hooks do not run. */
export async function explainCall(scope: PermissionScope, call: string): Promise<PermissionDecision> {
  const [, name, subject] = /^([\w.-]+)(?:\(([^]*)\))?$/.exec(call.trim()) ?? []
  if (name === undefined) {
    throw new UserError('bad-call', `"${call}" is not a call. Write it like Bash(git push) or Read(.env).`)
  }
  const tool = toCanonicalToolName(name)
  const mode = 'project' in scope ? getEffectiveMode(scope) : getInitialMode(scope)
  return decidePermission(
    await collectPermissionChecks({ tool, input: {}, access: inferAccess(tool, subject, scope) }, scope, mode),
    mode,
  )
}

function inferAccess(tool: string, subject: string | undefined, scope: PermissionScope): Access {
  const family = getFileToolFamily(tool)
  if (!family && tool !== 'Bash' && tool !== 'WebFetch') {
    return NEEDS_NO_APPROVAL.test(tool) ? { kind: 'none', name: subject } : { kind: 'other', name: subject }
  }
  if (!subject) throw new UserError('bad-call', `Specify the argument of ${tool}, as in Bash(git push) or Read(.env).`)
  if (tool === 'Bash') return { kind: 'shell', command: subject }
  if (!family)
    return {
      kind: 'fetch',
      url: subject.includes('://') ? subject : `https://${parseDomainSpecifier(subject) ?? subject}`,
    }
  const path = resolvePath(subject, getScopeCwd(scope), getScopeProject(scope).paths.home)
  return family === 'Read' ? { kind: 'read', path } : { kind: 'write', path }
}

export function describeDecision({ kind, reason }: PermissionDecision): string {
  const outcome = { allow: 'Allowed.', ask: 'Asks first.', deny: 'Denied.', review: 'Auto mode decides.' }[kind]
  return `${outcome} ${reason}`
}
