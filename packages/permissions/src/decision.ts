import { type PermissionMode, TRUST_HINT } from '@reins/config'
import type { CallExplanation, HookOutcome } from '@reins/runtime'
import { describeRule, type Rule } from './rules/rule-set.ts'

/**
 * The result of one permission check before the mode is applied, strictest first.
 * - `denied`: denied in every mode
 * - `asked`: requires user approval in every mode
 * - `protected`: requires user approval regardless of allow rules, unless permissions are bypassed
 * - `unmatched`: no rule matches
 * - `edit`: a write inside the working directories
 * - `allowed`: a rule or the sandbox allows it
 * - `safe`: needs no approval
 */
const CHECK_LEVELS = ['denied', 'asked', 'protected', 'unmatched', 'edit', 'allowed', 'safe'] as const
export type CheckLevel = (typeof CHECK_LEVELS)[number]

/** The permission check of one effect of a call, such as running one command or writing one file. */
export interface PermissionCheck {
  level: CheckLevel
  /** A complete sentence. */
  reason: string
  rule?: Rule | undefined
  /** For plan mode: `file` if the call certainly modifies a file, `maybe` if it may have other side effects. */
  changes?: 'file' | 'maybe' | undefined
  /** The narrowest allow rule that would approve this effect. */
  suggestion?: string | undefined
}

export interface PermissionDecision extends CallExplanation {
  rule?: Rule | undefined
}

export type HookDecision = Pick<HookOutcome, 'permission' | 'untrustedHookFile'>

const MAX_SUGGESTIONS = 5

const LEVEL_BY_BEHAVIOR = { deny: 'denied', ask: 'asked', allow: 'allowed' } as const

export const isRestrictiveCheck = ({ level }: PermissionCheck): boolean =>
  CHECK_LEVELS.indexOf(level) < CHECK_LEVELS.indexOf('unmatched')

/** Whether an allow rule would change the level of the check. */
export const needsAllowRule = ({ level }: PermissionCheck): boolean => level === 'unmatched' || level === 'edit'

/** Creates the check for a matched `rule`. `subject` starts the sentence in `reason`. */
export function createRuleCheck(rule: Rule, subject: string): PermissionCheck {
  return { level: LEVEL_BY_BEHAVIOR[rule.behavior], rule, reason: `${subject} matches ${describeRule(rule)}.` }
}

/**
 * Combines the checks, the mode and the hook decision into the final decision. The strictest check takes precedence.
 */
export function decidePermission(
  checks: PermissionCheck[],
  mode: PermissionMode,
  { permission, untrustedHookFile }: HookDecision = {},
): PermissionDecision {
  const ranked = checks.toSorted((a, b) => CHECK_LEVELS.indexOf(a.level) - CHECK_LEVELS.indexOf(b.level))
  const [{ level, reason, rule } = { level: 'unmatched', reason: 'No rule allows this call.' }] = ranked
  const requireApproval = (decision: Omit<PermissionDecision, 'kind'>): PermissionDecision =>
    mode === 'dontAsk'
      ? {
          kind: 'deny',
          rule: decision.rule,
          reason: `${decision.reason} The mode dontAsk denies calls that need approval.`,
        }
      : { kind: 'ask', ...decision }

  if (level === 'denied') return { kind: 'deny', reason, rule }
  if (mode === 'plan' && checks.some(({ changes }) => changes === 'file')) {
    return { kind: 'deny', reason: 'Plan mode changes no files. Finish the plan and call ExitPlanMode.' }
  }
  if (untrustedHookFile !== undefined) {
    return requireApproval({
      reason: `A PreToolUse hook in ${untrustedHookFile} matches this call, but the project is not trusted, so it cannot run. ${TRUST_HINT}`,
    })
  }
  if (level === 'asked') return requireApproval({ reason, rule })
  const hook = `A PreToolUse hook${permission?.file ? ` in ${permission.file}` : ''}`
  const reasonSuffix = permission?.reason ? `: ${permission.reason}` : '.'
  if (permission?.decision === 'ask') return requireApproval({ reason: `${hook} asks for approval${reasonSuffix}` })
  if (mode === 'bypassPermissions') return { kind: 'allow', reason: 'Permissions are bypassed.' }
  if (level === 'protected') return requireApproval({ reason, rule })
  if (mode === 'plan' && checks.some(({ changes }) => changes)) {
    return requireApproval({ reason: 'This call may change something, and plan mode is on.' })
  }
  if (level === 'allowed' || level === 'safe') return { kind: 'allow', reason, rule }
  if (permission?.decision === 'allow') return { kind: 'allow', reason: `${hook} allows it${reasonSuffix}` }

  const acceptsEdits = mode === 'acceptEdits' || mode === 'auto'
  if (level === 'edit' && acceptsEdits)
    return { kind: 'allow', reason: `The mode ${mode} allows edits in the working directories.` }
  if (mode === 'auto') return { kind: 'review', reason }
  const unapproved = ranked.filter((other) => other.level === 'unmatched' || (other.level === 'edit' && !acceptsEdits))
  return requireApproval({ reason, always: suggestAlwaysAllow(unapproved, mode) })
}

function suggestAlwaysAllow(unapproved: PermissionCheck[], mode: PermissionMode): PermissionDecision['always'] {
  if (mode === 'default' && unapproved.every(({ level }) => level === 'edit')) return { mode: 'acceptEdits' }
  if (unapproved.some(({ suggestion }) => suggestion === undefined)) return undefined
  const rules = [...new Set(unapproved.flatMap(({ suggestion }) => suggestion ?? []))]
  return rules.length <= MAX_SUGGESTIONS ? { rules } : undefined
}
