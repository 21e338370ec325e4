import { getValueAtPath } from '@reins/compat/json'
import type { CommandPattern } from '@reins/compat/rules'
import { analyzeEffects, analyzeScript, getProgramName, type Script } from '@reins/compat/shell'
import type { PermissionMode } from '@reins/config'
import type { Access } from '@reins/runtime'
import { FileAccessChecker } from '../rules/file-access.ts'
import { getAutoModeSettings } from '../modes/auto/decisions.ts'
import { findRule, listRuleSets } from '../rules/policy.ts'
import type { Rule } from '../rules/rule-set.ts'
import { createRuleCheck, isRestrictiveCheck, needsAllowRule, type PermissionCheck } from '../decision.ts'
import { getScopeProject, type PermissionScope } from '../scope.ts'
import { checkCommand, type ScriptContext } from './command-checks.ts'
import { allowsAnyCode, checkCommandRestrictions, createRestrictionMatcher } from './command-rules.ts'
import { checkFencedCheckouts } from './fence.ts'
import { checkFileUse, UNKNOWN_READ_UNDER_LIMIT } from './file-uses.ts'
import { GlobExpander } from './globs.ts'
import { analyzeResolvedCommand, createShellContext, describeUserDefinitions } from './user-shell/analyze.ts'
import { analyzeFunctionBodies, type FunctionBody } from './user-shell/function-bodies.ts'
import { checkFunctionBody } from './user-shell/function-checks.ts'
import type { ResolvedCommand } from './user-shell/resolve.ts'

type ShellAccess = Extract<Access, { kind: 'shell' }>
type ToolWideRules = { ask: Rule | undefined; allow: Rule | undefined }

export function parseScriptInScope(
  resolved: ResolvedCommand,
  scope: PermissionScope,
  globs = new GlobExpander(),
): Script {
  return analyzeResolvedCommand(resolved, createShellContext(scope, globs))
}

export function listFunctionBodies(
  { functions }: ResolvedCommand,
  script: Script,
  scope: PermissionScope,
  { isWrapperOnly = false } = {},
): FunctionBody[] {
  const context = createShellContext(scope, new GlobExpander())
  return functions.flatMap((userFunction) => analyzeFunctionBodies(userFunction, script, context, isWrapperOnly))
}

/** Lists the command as it was written, if it has aliases, so that a deny or ask rule can name one. */
function listUnexpandedScripts(
  { source, expanded }: ResolvedCommand,
  scope: PermissionScope,
): { source: string; script: Script }[] {
  if (source === expanded) return []
  return [{ source, script: analyzeScript(source, createShellContext(scope, new GlobExpander())) }]
}

/** Whether the script contains, or could contain, a command that matches `pattern`. */
export function mayContainCommand(resolved: ResolvedCommand, pattern: CommandPattern, scope: PermissionScope): boolean {
  const script = parseScriptInScope(resolved, scope)
  return [
    { source: resolved.expanded, script },
    ...listUnexpandedScripts(resolved, scope),
    ...listFunctionBodies(resolved, script, scope),
  ].some((part) => createRestrictionMatcher(part.source, part.script)(pattern) !== undefined)
}

/**
 * Returns the permission checks for a script. `toolWideRules` are the rules that match the call regardless of its
 * command.
 */
export async function checkShellScript(
  resolved: ResolvedCommand,
  sandbox: ShellAccess['sandbox'],
  scope: PermissionScope,
  mode: PermissionMode,
  toolWideRules: ToolWideRules,
): Promise<PermissionCheck[]> {
  const checks = await collectScriptChecks(resolved, sandbox, scope, mode, toolWideRules)
  const definitions = describeUserDefinitions(resolved)
  return checks.map((check) => ({ ...check, reason: [check.reason, ...definitions].join(' ') }))
}

async function collectScriptChecks(
  resolved: ResolvedCommand,
  sandbox: ShellAccess['sandbox'],
  scope: PermissionScope,
  mode: PermissionMode,
  toolWideRules: ToolWideRules,
): Promise<PermissionCheck[]> {
  const command = resolved.expanded
  const globs = new GlobExpander()
  const script = parseScriptInScope(resolved, scope, globs)
  const checks = [{ source: command, script }, ...listUnexpandedScripts(resolved, scope)].flatMap((part) =>
    checkCommandRestrictions(part.source, part.script, scope),
  )
  if (checks.some(({ level }) => level === 'denied')) return checks

  const isSandboxed = sandbox === 'inside'
  const commands = script.commands.map((shellCommand) => ({
    each: shellCommand,
    effects: analyzeEffects(shellCommand.words, shellCommand.isPiped),
  }))
  const written = script.redirects.filter(({ operation, path }) => operation === 'write' && !path.startsWith('/dev/'))
  const editCount = written.length + commands.filter(({ effects }) => effects.kind === 'file-edit').length
  const mayStage = commands.some(
    ({ each: shellCommand, effects }) => getProgramName(shellCommand.words) === 'git' && effects.kind === 'other',
  )
  const classifiesAll =
    mode === 'auto' && getAutoModeSettings(getScopeProject(scope)).some(({ classifyAllShell }) => classifyAllShell)
  const accepts = (pattern: CommandPattern): boolean => mode !== 'auto' || !(classifiesAll || allowsAnyCode(pattern))
  const files = new FileAccessChecker(scope, 'shell')
  const asksAboutUnknownReads = files.limits.isActive('read') && !(isSandboxed && isolatesFiles(scope))
  const context: ScriptContext = {
    scope,
    files,
    asksAboutUnknownReads,
    isSandboxed,
    accepts,
    editCount,
    mayStage,
    changesNothing:
      written.length === 0 &&
      commands.every(({ each: shellCommand, effects }) => shellCommand.isPlain && effects.kind === 'read-only'),
    isFullyParsed: !script.unparsableReason,
  }
  for (const { each: shellCommand, effects } of commands)
    checks.push(...(await checkCommand(shellCommand, effects, context)))
  checks.push(
    ...commands.flatMap(({ each: shellCommand, effects }) =>
      checkFencedCheckouts(command, shellCommand, effects, context.files),
    ),
  )
  for (const redirect of script.redirects) checks.push(...(await checkFileUse(redirect, redirect.directories, context)))
  if (resolved.functions.length > 0) {
    const hasRules = hasRestrictiveRules(scope)
    for (const body of listFunctionBodies(resolved, script, scope, { isWrapperOnly: !hasRules }))
      if (hasRules || body.hasArguments) checks.push(...(await checkFunctionBody(body, context)))
  }
  // A glob reveals the names in a directory. If a rule allows the command, only deny and ask rules apply to that.
  const hasNoAllowRule = checks.every(({ level }) => level !== 'allowed')
  checks.push(
    ...[...globs.listed]
      .map((directory) => context.files.checkRead(directory))
      .filter((check) => hasNoAllowRule || isRestrictiveCheck(check)),
  )
  if (script.unparsableReason) {
    checks.push({
      // Otherwise padding a script past the size limit would bypass the file rules.
      level: script.isTooLarge && !isSandboxed ? 'protected' : 'unmatched',
      reason: `This command cannot be read in full, as ${script.unparsableReason}.`,
      changes: 'maybe',
    })
  }
  if (script.unparsableReason && asksAboutUnknownReads) checks.push(UNKNOWN_READ_UNDER_LIMIT)
  if (sandbox === 'escape')
    checks.push({
      level: asksAboutUnknownReads ? 'asked' : 'protected',
      reason: 'This command would run outside the sandbox.',
    })
  // The sandbox replaces the approval that a tool-wide Bash ask rule requires.
  const isCoveredBySandbox =
    isSandboxed &&
    mode !== 'plan' &&
    toolWideRules.ask?.specifier === undefined &&
    toolWideRules.ask?.literal === undefined
  if (toolWideRules.ask && !isCoveredBySandbox) checks.push(createRuleCheck(toolWideRules.ask, 'This command'))
  if (checks.length === 0) checks.push({ level: 'safe', reason: 'This command does nothing.' })

  const scriptApproval = findScriptApproval(command, toolWideRules.allow, mode, context)
  return scriptApproval
    ? checks.map((check) => (needsAllowRule(check) ? { ...scriptApproval, changes: check.changes } : check))
    : checks
}

const hasRestrictiveRules = (scope: PermissionScope): boolean =>
  listRuleSets(scope).some(({ rules }) => rules.some(({ behavior }) => behavior !== 'allow'))

const isolatesFiles = (scope: PermissionScope): boolean =>
  !getScopeProject(scope).settings.layers.some(
    ({ data }) => getValueAtPath(data, ['sandbox', 'filesystem', 'disabled']) === true,
  )

/** Returns the check that allows the entire script (the sandbox or an allow rule), ignoring deny and ask rules. */
function findScriptApproval(
  command: string,
  toolWideRule: Rule | undefined,
  mode: PermissionMode,
  context: ScriptContext,
): PermissionCheck | undefined {
  const { scope, isSandboxed } = context
  if (isSandboxed && mode !== 'plan') return { level: 'allowed', reason: 'It runs inside the sandbox.' }
  const exact = findRule(scope, (set) =>
    set
      .getCommandRules('allow')
      .find(({ pattern }) => pattern.isExact && pattern.matches(command.trim()) && context.accepts(pattern)),
  )
  const rule = exact ?? (mode === 'auto' ? undefined : toolWideRule)
  return rule && createRuleCheck(rule, 'This command')
}
