import type { Diagnostic, Report } from '../diagnostics/index.ts'
import { type FrontMatterEntry, splitEntries } from './entries.ts'
import { splitList } from './lists.ts'
import { getSourceText, hasObviousSyntaxError, parseLenientValue, parseSimpleValue } from './values.ts'
import { parseYaml } from './yaml.ts'

/** The front matter of a Markdown file, with a typed accessor for each kind of value. */
export class FrontMatter {
  readonly #values: Map<string, unknown>
  readonly #entries: Map<string, FrontMatterEntry>
  readonly #report: Report

  constructor(values: Map<string, unknown>, report: Report, entries: FrontMatterEntry[] = []) {
    this.#values = values
    this.#entries = new Map(entries.map((entry) => [entry.key, entry]))
    this.#report = report
  }

  /** Every key in the source, known or not. */
  get keys(): string[] {
    return [...this.#entries.keys()]
  }

  getLine(key: string): number | undefined {
    return this.#entries.get(key)?.line
  }

  report(key: string, diagnostic: Diagnostic): void {
    this.#report({ line: this.getLine(key), ...diagnostic })
  }

  /** A key without a value is treated as absent. */
  getValue(key: string): unknown {
    const value = this.#values.get(key)
    return value === null || value === '' ? undefined : value
  }

  /** Returns the source text of a value that YAML parses as a list, a number or a date. */
  getString(key: string): string | undefined {
    const value = this.getValue(key)
    if (value === undefined || typeof value === 'string') return value?.trim() || undefined
    const entry = this.#entries.get(key)
    return entry && typeof value === 'object' ? getSourceText(entry) : JSON.stringify(value)
  }

  /** Accepts a YAML list or a string such as `a, b`. By default, spaces also separate items. */
  getList(key: string, separator = /[\s,]/): string[] | undefined {
    const value = this.getValue(key)
    const entry = this.#entries.get(key)
    if (value === undefined) return undefined
    const texts = Array.isArray(value)
      ? value.map(formatListItem)
      : [(this.getString(key) ?? '').replace(/^\[([^]*)\]$/, '$1')]
    // YAML splits `[Bash(a, b)]` inside the parentheses, and a fragment of a rule can allow more than the complete
    // rule.
    const isFlow = entry !== undefined && getSourceText(entry).startsWith('[')
    return (isFlow ? [texts.join(', ')] : texts).flatMap((text) => splitList(text, separator))
  }

  getBoolean(key: string): boolean | undefined {
    const text = this.getString(key)
    if (text === undefined) return undefined
    if (/^(true|yes|on|1)$/i.test(text)) return true
    return /^(false|no|off|0)$/i.test(text) ? false : this.reportInvalidValue(key, 'true or false')
  }

  getEnum<const Choice extends string>(key: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.getString(key)?.toLowerCase()
    if (text === undefined) return undefined
    return (
      choices.find((choice) => choice.toLowerCase() === text) ??
      this.reportInvalidValue(key, `one of ${choices.join(', ')}`)
    )
  }

  reportInvalidValue(key: string, expected: string): undefined {
    this.report(key, { kind: 'ignored', message: `"${key}" has no effect, because it must be ${expected}.` })
    return undefined
  }
}

/** YAML reads the item `Bash(echo a: b)` as a mapping. */
function formatListItem(item: unknown): string {
  if (typeof item === 'string') return item
  if (typeof item !== 'object') return JSON.stringify(item)
  return Object.entries(item ?? {})
    .map(([key, value]) => `${key}: ${typeof value === 'string' ? value : ''}`)
    .join(', ')
}

/**
 * Parses the `knownKeys` of `block`. If the block is not valid YAML, each key is parsed separately, so none is lost.
 */
export async function parseFrontMatter(
  block: string,
  firstLine: number,
  knownKeys: readonly string[],
  report: Report,
): Promise<FrontMatter> {
  const entries = splitEntries(block, firstLine, knownKeys)
  const values = new Map<string, unknown>()
  let isSimple = true
  for (const entry of entries) {
    const { key } = entry
    if (key === '' || values.has(key)) isSimple = false
    if (knownKeys.includes(key) && values.set(key, parseSimpleValue(entry)).get(key) === undefined) isSimple = false
  }
  if (isSimple) return new FrontMatter(values, report, entries)

  const mapping = entries.some((entry) => values.has(entry.key) && hasObviousSyntaxError(entry))
    ? undefined
    : await parseYaml(block)
  const latest = new Map(entries.map((entry) => [entry.key, entry]))
  for (const key of knownKeys.filter((each) => values.get(each) === undefined)) {
    const entry = latest.get(key)
    if (mapping && Object.hasOwn(mapping, key)) values.set(key, mapping[key])
    else if (entry) values.set(key, await parseEntry(entry, report))
  }
  for (const { key, line } of mapping ? [] : entries) {
    if (key === '') report({ kind: 'repaired', line, message: 'This line belongs to no key, so it was skipped.' })
    else if (values.has(key) && latest.get(key)?.line !== line) {
      report({ kind: 'repaired', line, message: `"${key}" is set again below, and the later value applies.` })
    }
  }
  return new FrontMatter(values, report, entries)
}

async function parseEntry(entry: FrontMatterEntry, report: Report): Promise<unknown> {
  const { key, line, head, rest } = entry
  // YAML forbids tab indentation, which editors insert automatically.
  const lines = rest.map((text) => text.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length)))
  const parsed = hasObviousSyntaxError(entry) ? undefined : await parseYaml([`${key}: ${head}`, ...lines].join('\n'))
  const isParsed = parsed !== undefined && Object.keys(parsed).length === 1
  if (!isParsed || entry.isLoose) {
    const message = `"${key}" is not valid YAML, so it was read as written.`
    report({ kind: 'repaired', line, message, fix: 'Put the value in quotes, and indent any further lines.' })
  }
  return isParsed ? parsed[key] : parseLenientValue(entry)
}
