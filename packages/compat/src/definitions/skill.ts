import type { Report } from '../diagnostics/index.ts'
import { parseDocument, readGlobs } from '../markdown/index.ts'
import { hasTooManyTools, readEffort, readModel, readProse, readToolList, reportMisspellings } from './fields.ts'

/** A parsed `SKILL.md` or command file. Both have the same format. */
export interface SkillFile {
  /** The `name` key. The invocation name is derived from the file's path instead. */
  label: string | undefined
  /** Includes `when_to_use`. */
  description: string
  argumentHint: string | undefined
  argumentNames: string[]
  isForModel: boolean
  isForUser: boolean
  /** Allow rules for the turn that invokes the skill. */
  allowedTools: string[]
  /** Deny rules for the turn that invokes the skill. */
  disallowedTools: string[]
  model: string | undefined
  effort: string | undefined
  /** Set by `context: fork`. */
  fork: { agent: string | undefined; inBackground: boolean } | undefined
  /** Not yet validated. */
  hooks: unknown
  /** The skill is listed for the model only after it accesses a matching file. */
  globs: string[] | undefined
  shell: 'bash' | 'powershell'
  body: string
}

const KEYS = [
  'name',
  'description',
  'when_to_use',
  'argument-hint',
  'arguments',
  'disable-model-invocation',
  'user-invocable',
  'allowed-tools',
  'disallowed-tools',
  'model',
  'effort',
  'context',
  'agent',
  'background',
  'hooks',
  'paths',
  'shell',
]

const MAX_SUMMARY_LENGTH = 1000

export async function parseSkill(text: string, report: Report): Promise<SkillFile | undefined> {
  const document = await parseDocument(text, KEYS, report)
  if (!document) return undefined
  const { frontMatter } = document
  const body = document.body.trim()
  const allowedTools = readToolList(frontMatter, 'allowed-tools') ?? []
  const disallowedTools = readToolList(frontMatter, 'disallowed-tools') ?? []
  if (hasTooManyTools(frontMatter, allowedTools, disallowedTools)) return undefined
  reportMisspellings(frontMatter, KEYS, { tools: 'allowed-tools' })
  const summary = readProse(frontMatter, 'description') ?? getFirstParagraph(body)
  const whenToUse = readProse(frontMatter, 'when_to_use')
  const disableKey = 'disable-model-invocation'
  return {
    label: frontMatter.getString('name'),
    description: whenToUse ? `${summary} ${whenToUse}` : summary,
    argumentHint: frontMatter.getString('argument-hint'),
    argumentNames: (frontMatter.getList('arguments') ?? []).filter((name) => /^[a-z_][\w-]*$/i.test(name)),
    // An unparsable value more likely means true.
    isForModel: frontMatter.getValue(disableKey) === undefined || frontMatter.getBoolean(disableKey) === false,
    isForUser: frontMatter.getBoolean('user-invocable') ?? true,
    allowedTools,
    disallowedTools,
    model: readModel(frontMatter),
    effort: readEffort(frontMatter),
    fork:
      frontMatter.getEnum('context', ['fork', 'inline']) === 'fork'
        ? { agent: frontMatter.getString('agent'), inBackground: frontMatter.getBoolean('background') ?? true }
        : undefined,
    hooks: frontMatter.getValue('hooks'),
    globs: readGlobs(frontMatter, 'paths'),
    shell: frontMatter.getEnum('shell', ['bash', 'powershell']) ?? 'bash',
    body,
  }
}

function getFirstParagraph(body: string): string {
  const [paragraph = ''] = body.slice(0, MAX_SUMMARY_LENGTH).split(/\n[ \t]*\n/, 1)
  return paragraph.replace(/^#+ /, '')
}
