import type { Report } from '../diagnostics/index.ts'
import { parseDocument, readGlobs } from '../markdown/index.ts'
import { type InstructionText, parseInstructions } from './text.ts'

/** The front matter key that lists a rule's file globs, by dialect. */
const GLOB_KEYS = { claude: 'paths', cursor: 'globs', copilot: 'applyTo' } as const

export type RuleDialect = keyof typeof GLOB_KEYS

export interface Rule extends InstructionText {
  /** If unset, the rule always applies. */
  globs?: string[] | undefined
}

/** Returns undefined for a rule that cannot be parsed, or that its dialect applies only on request. */
export async function parseRule(source: string, dialect: RuleDialect, report: Report): Promise<Rule | undefined> {
  const key = GLOB_KEYS[dialect]
  const document = await parseDocument(source, [key, 'alwaysApply'], report)
  if (!document) return undefined
  const { frontMatter, body, bodyLine } = document
  const rule = parseInstructions(body, bodyLine)
  if (dialect === 'cursor' && frontMatter.getBoolean('alwaysApply')) return rule
  if (dialect !== 'claude' && !frontMatter.getList(key)?.length) {
    report({ kind: 'ignored', message: 'This rule applies only on request.', fix: `Add "${key}" to load it.` })
    return undefined
  }
  const globs = readGlobs(frontMatter, key)
  if (dialect !== 'cursor') return { ...rule, globs }
  // In Cursor, a bare `*.ts` matches in any directory.
  return { ...rule, globs: globs?.map((glob) => (glob.includes('/') ? glob : `**/${glob}`)) }
}
