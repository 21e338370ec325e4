import { analyzeEffects } from '@reins/compat/shell'
import { isRestrictiveCheck, type PermissionCheck } from '../../decision.ts'
import { checkCommand, type ScriptContext } from '../command-checks.ts'
import { checkCommandRestrictions } from '../command-rules.ts'
import { checkFencedCheckouts } from '../fence.ts'
import { checkFileUse } from '../file-uses.ts'
import type { FunctionBody } from './function-bodies.ts'

/**
 * Applies deny and ask rules to the body of a user's function. Nothing in it needs an allow rule of its own. A body that
 * has the caller's arguments also gets the built-in restrictions, such as those on protected paths and `rm -rf ~`.
 */
export async function checkFunctionBody(
  { subject, source, script, isGuess, hasArguments }: FunctionBody,
  context: ScriptContext,
): Promise<PermissionCheck[]> {
  const checks = checkCommandRestrictions(source, script, context.scope)
  for (const command of script.commands) {
    const effects = analyzeEffects(command.words, command.isPiped)
    // Without `git`, no process is started to list what a git command prints.
    checks.push(...(await checkCommand(command, { kind: 'other', accesses: effects.accesses }, context)))
    checks.push(...checkFencedCheckouts(source, command, effects, context.files))
  }
  for (const redirect of script.redirects) checks.push(...(await checkFileUse(redirect, redirect.directories, context)))
  // The other protected checks concern paths that are unknown, which most functions have.
  const isDefinite = ({ level, changes }: PermissionCheck): boolean => level !== 'protected' || changes === 'file'
  return checks
    .filter((check) => isRestrictiveCheck(check) && (check.rule || (hasArguments && isDefinite(check))))
    .map(({ level, rule, reason }) => ({
      level: isGuess && level === 'denied' ? 'asked' : level,
      rule,
      reason: `In ${subject}: ${reason}`,
    }))
}
