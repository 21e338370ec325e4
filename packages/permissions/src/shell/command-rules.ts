import { type Behavior, type CommandPattern, UNKNOWN } from '@reins/compat/rules'
import { getProgramName, type Script, type ShellCommand, splitGitCommand } from '@reins/compat/shell'
import { findRule } from '../rules/policy.ts'
import { type CommandRule, describeRule } from '../rules/rule-set.ts'
import { createRuleCheck, type PermissionCheck } from '../decision.ts'
import type { PermissionScope } from '../scope.ts'

const MAX_DISPLAY_LENGTH = 120

/** Executables that run arbitrary code given as arguments. */
const RUNS_ANYTHING =
  /^(?:(?:ba|z|da)?sh|python[\d.]*|node|deno|bun|tsx|ruby|perl|php|lua|g?awk|sed|find|npx|bunx|uvx|sudo|ssh|env|eval|exec|xargs|source|\.)$/
const RUNS_SCRIPTS = /^(?:npm|pnpm|yarn|bun|uv|poetry|bundle|docker|go|cargo)(?: (?:run|exec|dlx|x))?$/
/** Destructive commands, for which one approval must not become a wildcard rule. */
const DESTRUCTIVE =
  /^(?:rm|mv|cp|dd|chmod|chown|kill|curl|wget|git (?:push|reset|clean|checkout|restore|rebase|config))\b/

export function formatCommandWords(words: string[]): string {
  const text = words
    .map((word) => (/\s/.test(word) ? `"${word}"` : word))
    .join(' ')
    .replaceAll(UNKNOWN, '…')
    .replace(/\s+/g, ' ')
  return `\`${text.length > MAX_DISPLAY_LENGTH ? `${text.slice(0, MAX_DISPLAY_LENGTH)}…` : text}\``
}

/**
 * Lists the variants of a command that deny and ask rules match: each wrapper layer, also with the executable's base
 * name.
 */
export function listCommandVariants({ layers }: ShellCommand): string[][] {
  const forms = layers.flatMap((words) => {
    const program = getProgramName(words)
    const bare = program.startsWith('git-')
      ? ['git', program.slice(4), ...words.slice(1)]
      : [program, ...words.slice(1)]
    return [words, bare, ...(program === 'git' ? [splitGitCommand(bare).command] : [])]
  })
  return [...new Map(forms.map((words) => [words.join(' '), words])).values()]
}

export interface RestrictionMatch {
  words: string[]
  /** False if the command only possibly matches the pattern. */
  isCertain: boolean
}

/** Returns a function that matches a deny or ask pattern against every command in the script. */
export function createRestrictionMatcher(
  source: string,
  { commands, hidesCommand }: Script,
): (pattern: CommandPattern) => RestrictionMatch | undefined {
  const forms = commands.flatMap(listCommandVariants).map((words) => ({ words, text: words.join(' ') }))
  return (pattern) => {
    const certain =
      forms.find(({ text }) => pattern.matches(text))?.words ??
      (pattern.matchesAcrossCommands(source) ? [source] : undefined)
    if (certain) return { words: certain, isCertain: true }
    const possible = hidesCommand ? [source] : forms.find(({ words, text }) => pattern.couldMatch(words, text))?.words
    return possible && { words: possible, isCertain: false }
  }
}

/** Checks a script against the Bash deny and ask rules. */
export function checkCommandRestrictions(source: string, script: Script, scope: PermissionScope): PermissionCheck[] {
  const matchPattern = createRestrictionMatcher(source, script)
  const checks: PermissionCheck[] = []
  for (const behavior of ['deny', 'ask'] satisfies Behavior[]) {
    findRule(scope, (set) =>
      set.getCommandRules(behavior).find((rule) => {
        const match = matchPattern(rule.pattern)
        if (match?.isCertain) checks.unshift(createRuleCheck(rule, formatCommandWords(match.words)))
        else if (match && checks.length === 0) {
          const cause = script.hidesCommand ? ` It cannot be read in full, as ${script.unparsableReason}.` : ''
          checks.push({
            level: 'asked',
            rule,
            reason: `${formatCommandWords(match.words)} could match ${describeRule(rule)}.${cause}`,
          })
        }
        return match?.isCertain
      }),
    )
  }
  return checks
}

/** Whether a pattern allows arbitrary code execution, which auto mode must review. */
export function allowsAnyCode({ isExact, head }: CommandPattern): boolean {
  return !isExact && (head === '' || RUNS_ANYTHING.test(head.replace(/ -\w*[cem]$/, '')) || RUNS_SCRIPTS.test(head))
}

export function findCommandAllowRule(
  { variants }: ShellCommand,
  scope: PermissionScope,
  accepts: (pattern: CommandPattern) => boolean,
): CommandRule | undefined {
  const matchesCommand = (pattern: CommandPattern): boolean =>
    variants.some(
      ({ text, requiredNames }) =>
        pattern.matches(text) &&
        (pattern.isExact || requiredNames.every((name) => pattern.head.split(/[\s'";&|]+/).includes(name))),
    )
  return findRule(scope, (set) =>
    set.getCommandRules('allow').find(({ pattern }) => matchesCommand(pattern) && accepts(pattern)),
  )
}

/** Suggests the narrowest useful rule: the subcommand with any arguments, or else the exact command. */
export function suggestRule({ words, variants, isPlain, isUserDefined }: ShellCommand): string | undefined {
  const [program = ''] = words
  const prefix = words.slice(0, RUNS_SCRIPTS.test(words.slice(0, 2).join(' ')) ? 3 : 2)
  const hasSubcommand =
    prefix.length > 1 && prefix.slice(1).every((word) => /^[a-z][a-z\d:-]*$/.test(word)) && /^[\w./-]+$/.test(program)
  const head = prefix.join(' ')
  if (
    (isPlain || (isUserDefined && variants.some(({ text }) => text.startsWith(head)))) &&
    hasSubcommand &&
    !RUNS_ANYTHING.test(getProgramName(words)) &&
    !RUNS_SCRIPTS.test(head) &&
    !DESTRUCTIVE.test(head)
  )
    return `Bash(${head} *)`
  const text = variants.findLast((variant) => !/[*\0\n\\]/.test(variant.text))?.text
  return text === undefined || text.length > MAX_DISPLAY_LENGTH * 2 ? undefined : `Bash(${text})`
}
