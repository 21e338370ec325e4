import { limitGlobstars, MAX_PATH_LENGTH } from './path-pattern.ts'
import { toCanonicalToolName } from './tool-list.ts'
import { matchesWildcard } from './wildcard.ts'

export const BEHAVIORS = ['deny', 'ask', 'allow'] as const
export type Behavior = (typeof BEHAVIORS)[number]

/** `Tool` or `Tool(specifier)`. */
export interface ParsedRule {
  /** The rule's source text. */
  text: string
  /** May contain wildcards. */
  tool: string
  specifier?: string | undefined
  /** Set for a deny or ask rule that cannot be parsed: it matches every call that contains this text. */
  literal?: string | undefined
}

export interface RuleParseResult {
  /** Missing if the rule has no effect. */
  rule?: ParsedRule
  /** The validation error, as the predicate of a sentence. */
  issue?: string
}

const FILE_TOOLS = new Map<string, 'Read' | 'Edit'>([
  ['Read', 'Read'],
  ['Glob', 'Read'],
  ['Grep', 'Read'],
  ['Edit', 'Edit'],
  ['Write', 'Edit'],
  ['NotebookEdit', 'Edit'],
])

/** The parameter that a tool's specifier applies to. Matching it as plain text would be easy to bypass. */
const MAIN_PARAMETER = /^(?:(?:command|file_path|notebook_path|path|url)\s*:\s*(?!\*$))+/

/** Returns the kind of file access if the specifier of `tool` is a path. */
export const getFileToolFamily = (tool: string): 'Read' | 'Edit' | undefined => FILE_TOOLS.get(tool)

/** An invalid allow rule grants nothing. An invalid deny or ask rule still applies as far as it can be interpreted. */
export function parsePermissionRule(source: string, behavior: Behavior): RuleParseResult {
  const text = source.trim()
  const [, name, inner] = /^([\w*.-]+)(?:\(([^]+)\))?$/.exec(text) ?? []
  if (name === undefined) return parseMalformedRule(text, behavior)
  const tool = toCanonicalToolName(name)
  const rawSpecifier = name === 'NotebookRead' ? (inner ?? '//**/*.ipynb') : inner
  const specifier = rawSpecifier?.trim().replace(/\\([()])/g, '$1')
  if (behavior === 'allow' && tool.includes('*') && !/^mcp__[^*]+__/.test(tool)) {
    return { issue: 'grants nothing, since a wildcard may only follow "mcp__SERVER__"' }
  }
  if (specifier === undefined || specifier === '*' || specifier === 'domain:*') return { rule: { text, tool } }

  const family = getFileToolFamily(tool)
  if (behavior === 'allow' && family && family !== tool) {
    return { issue: `grants nothing. Write it as "${family}(${specifier})"` }
  }
  if ((family || tool === 'Bash' || tool === 'WebFetch') && MAIN_PARAMETER.test(specifier)) {
    if (behavior === 'allow') return { issue: 'grants nothing, since it names a parameter' }
    const intended = `${name}(${specifier.replace(MAIN_PARAMETER, '')})`
    return { rule: { tool, ...parsePermissionRule(intended, behavior).rule, text }, issue: `is read as "${intended}"` }
  }
  if (tool === 'WebFetch' && !/^(?:domain|prompt)\s*:/.test(specifier)) {
    if (behavior === 'allow') return { issue: 'grants nothing. Write it as "WebFetch(domain:HOST)"' }
    const domain = `domain:${specifier.replace(/^[\w*]+:\/\//, '').replace(/[/:].*/, '')}`
    return { rule: { text, tool, specifier: domain }, issue: `is read as "WebFetch(${domain})"` }
  }
  if (family && specifier.length > MAX_PATH_LENGTH) return parseMalformedRule(text, behavior)
  const shorter = family ? limitGlobstars(specifier) : specifier
  if (shorter === specifier) return { rule: { text, tool, specifier } }
  if (behavior === 'allow') return { issue: 'grants nothing, since it has too many "**"' }
  return {
    rule: { text, tool, specifier: shorter },
    issue: `has too many "**", so it is read as "${name}(${shorter})"`,
  }
}

function parseMalformedRule(text: string, behavior: Behavior): RuleParseResult {
  if (behavior === 'allow' || text === '') return { issue: 'cannot be parsed, so it has no effect' }
  const [, name = '*', rest = text] = /^([A-Z]\w*|mcp__[\w-]+)\s*[(:]([^]*)$/.exec(text) ?? []
  const literal = trimTrailingSyntax(rest.replace(/^(?:domain:|[\s*]|[.~]?\/)+/, ''))
  return {
    rule: { text, tool: toCanonicalToolName(name), literal },
    issue: 'cannot be parsed, so it is matched as literal text',
  }
}

/** Removes trailing wildcards, slashes and parentheses. */
function trimTrailingSyntax(text: string): string {
  const last = text.split('').findLastIndex((char, index) => !/[\s*/)]/.test(char) && !text.startsWith(':*', index))
  return text.slice(0, last + 1)
}

/** Whether a rule's tool `pattern` matches `tool`. `mcp__server` matches all of that server's tools. */
export function matchesToolName(pattern: string, tool: string): boolean {
  if (matchesWildcard(pattern, tool)) return true
  return pattern.startsWith('mcp__') && !pattern.includes('__', 'mcp__'.length) && tool.startsWith(`${pattern}__`)
}

/** Whether a specifier such as `model:opus` matches the call's `input`. */
export function matchesParameter({ tool, specifier = '' }: ParsedRule, input: Record<string, unknown>): boolean {
  const colon = specifier.indexOf(':')
  if (colon < 0) return false
  const [value, pattern] = [input[specifier.slice(0, colon).trim()], specifier.slice(colon + 1).trim()]
  // `Bash(timeout:*)` refers to the `timeout` executable.
  if (tool === 'Bash' && pattern === '*') return false
  const isScalar = typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
  return isScalar && matchesWildcard(pattern, String(value))
}

/**
 * Whether `Agent(name)` or `Skill(name *)` matches `name` and its arguments. A deny or ask rule needs only the name.
 */
export function matchesName(specifier: string, name: string, isGuard: boolean): boolean {
  return specifier.split(',').some((entry) => {
    const pattern = entry.trim().replace(/^\//, '')
    if (isGuard && name.startsWith(`${pattern} `)) return true
    return matchesWildcard(pattern, name) || matchesWildcard(pattern.replace(/[ :]\*$/, ' *'), `${name} `)
  })
}
