import { type CommandPattern, UNKNOWN } from '@reins/compat/rules'
import { type Effects, type FileUse, getProgramName, listContactedHosts, type ShellCommand } from '@reins/compat/shell'
import { findDomainRule } from '../rules/domains.ts'
import { findRule, findToolWideRule } from '../rules/policy.ts'
import { describeRule, type Rule } from '../rules/rule-set.ts'
import { createRuleCheck, isRestrictiveCheck, needsAllowRule, type PermissionCheck } from '../decision.ts'
import { getScopeProject, type PermissionScope } from '../scope.ts'
import { findCommandAllowRule, formatCommandWords, suggestRule } from './command-rules.ts'
import {
  checkCriticalRemoval,
  checkFileUse,
  checkPathArguments,
  checkUnknownFile,
  type FileCheckContext,
} from './file-uses.ts'
import { checkGitRead } from './git-reads.ts'
import { isGitSafe } from './git-safety.ts'
import { isShadowed } from './shadowing.ts'

/** The script-level context in which a single command is checked. */
export interface ScriptContext extends FileCheckContext {
  /** Whether an allow rule with `pattern` applies in the current mode. */
  accepts(pattern: CommandPattern): boolean
  isFullyParsed: boolean
  /** The number of commands that modify files. If non-zero, a later command may see a different file system state. */
  editCount: number
  mayStage: boolean
}

const UNSAFE_GIT = 'The git repository there is not trusted, and could make git run an executable.'
const SHADOWED = 'Your PATH would find an executable of that name in the project.'

/** Returns the permission checks for one command. */
export async function checkCommand(
  command: ShellCommand,
  effects: Effects,
  context: ScriptContext,
): Promise<PermissionCheck[]> {
  const { words, layers } = command
  const unsafeReason = effects.kind === 'other' ? undefined : await findUnsafeReason(command, effects, context)
  const isUnderstood = effects.kind !== 'other' && unsafeReason === undefined
  const rule = findCommandAllowRule(
    command,
    context.scope,
    (pattern) => context.accepts(pattern) && (pattern.isExact || !effects.needsExactRule),
  )
  const files = await checkCommandFiles(
    command,
    effects,
    context,
    effects.kind === 'read-only' && unsafeReason !== UNSAFE_GIT && unsafeReason !== SHADOWED,
  )
  const restrictions = [
    ...files.filter(isRestrictiveCheck),
    ...(context.isSandboxed ? [] : checkNetworkAccess(command, rule, context.scope)),
  ]

  const reason = `No rule allows ${formatCommandWords(layers[0] ?? words)}.`
  const suggestion = context.isFullyParsed ? suggestRule(command) : undefined
  // An Edit rule applies to file tools and redirections. It does not allow `rm`.
  const requirements = files
    .filter((requirement) => !isRestrictiveCheck(requirement))
    .map((requirement): PermissionCheck =>
      requirement.changes && requirement.level === 'allowed' ? { level: 'edit', reason, changes: 'file' } : requirement,
    )
  const changes = isUnderstood && effects.kind === 'read-only' ? undefined : 'maybe'
  if (isUnderstood && !requirements.some(needsAllowRule))
    return [
      ...restrictions,
      { level: 'safe', reason: `${formatCommandWords(words)} needs no approval.` },
      ...requirements,
    ]
  if (rule) return [...restrictions, { ...createRuleCheck(rule, formatCommandWords(words)), changes }]
  if (isUnderstood)
    return [
      ...restrictions,
      ...requirements.map((requirement) => (requirement.changes ? { ...requirement, suggestion } : requirement)),
    ]
  return [
    ...restrictions,
    { level: 'unmatched', reason: unsafeReason ? `${reason} ${unsafeReason}` : reason, changes, suggestion },
  ]
}

async function checkCommandFiles(
  command: ShellCommand,
  effects: Effects,
  context: ScriptContext,
  canAskGit: boolean,
): Promise<PermissionCheck[]> {
  const { words, directories, layers, isPlain } = command
  const { accesses = [], git } = effects
  const program = getProgramName(words)
  const critical = /^rm(?:dir)?$/.test(program) ? checkCriticalRemoval(command, accesses, context.scope) : undefined
  const checks: PermissionCheck[] = critical ? [critical] : []
  const accessKinds = [...new Set(accesses.map(({ operation }) => operation))]
  const extraUses = listAmbiguousGlobMatches(command, accesses).flatMap((path): FileUse[] =>
    accessKinds.map((how) => ({ operation: how, path, tree: accesses[0]?.tree })),
  )
  const cwdUses: FileUse[] = program === 'git' ? [{ operation: 'list', path: '.' }] : []
  for (const use of [...accesses, ...extraUses, ...cwdUses]) {
    // A critical removal always requires approval, so skip scanning the tree.
    checks.push(...(await checkFileUse(critical ? { ...use, tree: undefined } : use, directories, context)))
  }

  // Ignore the sandbox, because it does not hide the contents of git objects.
  const unconfined = { ...context, isSandboxed: false }
  for (const directory of git && context.files.hasRestrictions('Read') ? directories : []) {
    const check =
      git && canAskGit
        ? await checkGitRead(git, directory, unconfined, context.mayStage)
        : checkUnknownFile('read', unconfined)
    if (check) checks.push(check)
  }
  const commandWords = new Set(words)
  const unexplained = layers
    .flatMap((layer) => layer.slice(1))
    .filter((word) => !effects.accesses || (!isPlain && !commandWords.has(word)))

  return [...checks, ...checkPathArguments(unexplained, directories, context)]
}

/**
 * Lists the matches of a glob in the position of a pattern, flag or target. Bash may put any of them in that position.
 */
function listAmbiguousGlobMatches({ globs, words }: ShellCommand, uses: FileUse[]): string[] {
  const files = new Set(uses.filter(({ from }) => from === undefined).map(({ path }) => path))
  const commandWords = new Set(words)
  const isNonFileArgument = (match: string): boolean => commandWords.has(match) && !files.has(match)
  return globs.flatMap(({ matches }) =>
    uses.length > 0 && matches.length > 1 && matches.some(isNonFileArgument) ? matches : [],
  )
}

/** Returns why a read-only or file-editing command cannot be authorized by checking its files alone. */
async function findUnsafeReason(
  command: ShellCommand,
  { kind, accesses = [] }: Effects,
  { scope, editCount }: ScriptContext,
): Promise<string | undefined> {
  const { words, directories, globs } = command
  if (isShadowed(command, getScopeProject(scope))) return SHADOWED
  for (const directory of getProgramName(words) === 'git' ? directories : []) {
    if (!(await isGitSafe(getScopeProject(scope), directory, editCount > 0))) return UNSAFE_GIT
  }
  if (command.isUserDefined) return 'An alias or a function always needs a rule.'
  if (!command.isPlain) return 'A variable or a wrapper changes what it does.'
  if (command.readsVariable) return 'It could print an environment variable.'
  const used = new Set(accesses.map(({ path }) => path))
  const mayMatchMore =
    editCount > (kind === 'file-edit' ? 1 : 0) &&
    globs.some(({ pattern, matches }) => /^[-*?[]/.test(pattern) || !used.has(matches[0] ?? pattern))
  if ((mayMatchMore && accesses.length > 0) || listAmbiguousGlobMatches(command, accesses).length > 0)
    return 'A glob in it could expand to a flag or a script.'
  const tool =
    kind === 'file-edit' ? 'Edit' : accesses.some(({ operation }) => operation === 'read') ? 'Read' : undefined
  const restriction = tool && (findToolWideRule(scope, 'deny', tool) ?? findToolWideRule(scope, 'ask', tool))
  return restriction && `It would bypass ${describeRule(restriction)}.`
}

/** Applies WebFetch deny and ask rules to commands such as `curl`, unless the command's allow rule names the host. */
function checkNetworkAccess(
  { words }: ShellCommand,
  allowedBy: Rule | undefined,
  scope: PermissionScope,
): PermissionCheck[] {
  return listContactedHosts(words).flatMap((host) => {
    const findRestriction = (behavior: 'deny' | 'ask'): Rule | undefined =>
      host === UNKNOWN
        ? findRule(scope, (set) => set.getToolRules(behavior, 'WebFetch').specific[0])
        : findDomainRule(scope, behavior, host)
    const rule = findToolWideRule(scope, 'deny', 'WebFetch') ?? findRestriction('deny') ?? findRestriction('ask')
    if (!rule || allowedBy?.text.split(/[\s/:()'"]/).includes(host)) return []
    return { level: 'protected', rule, reason: `${formatCommandWords(words)} would bypass ${describeRule(rule)}.` }
  })
}
