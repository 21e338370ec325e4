import { LIMITS } from '../diagnostics/index.ts'
import type { FrontMatter } from '../markdown/index.ts'
import { splitToolList, toCanonicalToolName } from '../rules/index.ts'

/**
 * Returns the tool names or rules under `key`, with canonical names. An unknown name is kept so that an error can
 * report it.
 */
export function readToolList(frontMatter: FrontMatter, key: string): string[] | undefined {
  const entries = frontMatter.getList(key, /,/)
  if (!entries) return undefined
  const tools = splitToolList(entries).map((entry) => entry.replace(/^\w+/, toCanonicalToolName))
  return [...new Set(tools)]
}

/** Truncating a list could drop a restriction, so a file whose list exceeds the limit is rejected. */
export function hasTooManyTools(frontMatter: FrontMatter, ...lists: (string[] | undefined)[]): boolean {
  if (lists.every((list = []) => list.length <= LIMITS.toolsInList)) return false
  frontMatter.report('', { kind: 'broken', message: `Skipped: it lists more than ${LIMITS.toolsInList} tools.` })
  return true
}

/**
 * Returns undefined for `inherit`. A name that no API accepts, such as `Claude Sonnet 4.5`, becomes its family's alias.
 */
export function readModel(frontMatter: FrontMatter): string | undefined {
  const model = frontMatter.getString('model')
  if (model === undefined || model.toLowerCase() === 'inherit') return undefined
  const [, family] = /^(?:claude[\s\d.-]+)?(opus|sonnet|haiku|fable)\b/i.exec(model) ?? []
  const isId = /^claude-\S+$/.test(model) && !/^claude-[a-z]+(-[1-4]|-\d\.\d)?$/.test(model)
  return family && !isId && !model.endsWith(']') ? family.toLowerCase() : model
}

export function readEffort(frontMatter: FrontMatter): string | undefined {
  return frontMatter.getEnum('effort', ['low', 'medium', 'high', 'xhigh', 'max'])
}

/**
 * Converts `
 * ` to a newline. Authors write it in plain scalars, where YAML keeps it as two characters.
 */
export function readProse(frontMatter: FrontMatter, key: string): string | undefined {
  return frontMatter.getString(key)?.replace(/\\{1,2}n/g, '\n')
}

/** Reports each unknown key that resembles one of `knownKeys`. Other unknown keys are ignored. */
export function reportMisspellings(
  frontMatter: FrontMatter,
  knownKeys: readonly string[],
  lookalikes: Record<string, string>,
): void {
  const normalizeKey = (key: string): string => key.toLowerCase().replace(/[-_]/g, '')
  const presentKeys = new Set(frontMatter.keys)
  for (const key of presentKeys.values().filter((other) => !knownKeys.includes(other))) {
    const normalized = normalizeKey(key)
    const intended = Object.hasOwn(lookalikes, normalized)
      ? lookalikes[normalized]
      : knownKeys.find((each) => normalizeKey(each) === normalized)
    if (!intended || presentKeys.has(intended)) continue
    frontMatter.report(key, {
      kind: 'ignored',
      message: `"${key}" has no effect here.`,
      fix: `Did you mean "${intended}"?`,
      weakensGuard: /^(tools|dis)/.test(intended),
    })
  }
}
