import hljs from '#hljs'
import bash from '#grammar/bash'
import c from '#grammar/c'
import cpp from '#grammar/cpp'
import csharp from '#grammar/csharp'
import css from '#grammar/css'
import diff from '#grammar/diff'
import dockerfile from '#grammar/dockerfile'
import go from '#grammar/go'
import ini from '#grammar/ini'
import java from '#grammar/java'
import javascript from '#grammar/javascript'
import json from '#grammar/json'
import kotlin from '#grammar/kotlin'
import makefile from '#grammar/makefile'
import php from '#grammar/php'
import python from '#grammar/python'
import ruby from '#grammar/ruby'
import rust from '#grammar/rust'
import sql from '#grammar/sql'
import swift from '#grammar/swift'
import typescript from '#grammar/typescript'
import xml from '#grammar/xml'
import yaml from '#grammar/yaml'
import type { Styler, TextRole } from '../screen/theme.ts'

const GRAMMARS = {
  bash,
  c,
  cpp,
  csharp,
  css,
  diff,
  dockerfile,
  go,
  ini,
  java,
  javascript,
  json,
  kotlin,
  makefile,
  php,
  python,
  ruby,
  rust,
  sql,
  swift,
  typescript,
  xml,
  yaml,
}

const SCOPES: Partial<Record<TextRole, string[]>> = {
  keyword: ['keyword', 'literal', 'selector-tag', 'name', 'doctag'],
  string: ['string', 'regexp'],
  number: ['number', 'symbol', 'variable', 'bullet'],
  name: ['title', 'built_in', 'type', 'attr', 'attribute', 'section', 'selector-class', 'selector-id'],
  dim: ['comment', 'meta'],
  added: ['addition'],
  removed: ['deletion'],
}
const ROLES = new Map(
  Object.entries(SCOPES).flatMap(([role, scopes]) => scopes.map((scope) => [`hljs-${scope}`, role as TextRole])),
)

const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" }
const MAX_CONTEXT_LINES = 80
const MAX_LINE_LENGTH = 1000

/** Highlights one code block incrementally. */
export class Highlighter {
  readonly #language: string
  /** The lines since the start of a comment or string that is still open. */
  #contextLines: string[] = []

  constructor(language: string) {
    this.#language = language
  }

  /** Returns the highlighted lines. Unless `isPreview` is set, the next call continues from them. */
  highlightLines(lines: string[], style: Styler, { isPreview = false } = {}): string[] {
    if (hljs.listLanguages().length === 0) {
      for (const [name, grammar] of Object.entries(GRAMMARS)) hljs.registerLanguage(name, grammar)
    }
    const language = this.#language
    if (!hljs.getLanguage(language) || lines.some(({ length }) => length > MAX_LINE_LENGTH)) return lines
    const source = [...this.#contextLines, ...lines]
    const { value } = hljs.highlight(`${source.join('\n')}\n`, { language, ignoreIllegals: true })
    const { styledLines, closedLineCount } = convertHtmlToAnsi(value, style)
    if (!isPreview)
      this.#contextLines = source.length - closedLineCount > MAX_CONTEXT_LINES ? [] : source.slice(closedLineCount)
    return styledLines.slice(source.length - lines.length, source.length)
  }
}

/**
 * Converts highlight.js HTML to styled lines. `closedLineCount` counts the lines up to the last one that ends outside
 * any span.
 */
function convertHtmlToAnsi(html: string, style: Styler): { styledLines: string[]; closedLineCount: number } {
  const styledLines = ['']
  const openRoles: (TextRole | undefined)[] = []
  let closedLineCount = 0
  for (const [piece, scope] of html.matchAll(/<span class="([^" ]*)[^>]*>|<\/span>|\n|[^<\n]+/g)) {
    if (scope !== undefined) openRoles.push(ROLES.get(scope) ?? openRoles.at(-1))
    else if (piece === '</span>') openRoles.pop()
    else if (piece === '\n') {
      if (openRoles.length === 0) closedLineCount = styledLines.length
      styledLines.push('')
    } else {
      const text = piece.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity)
      const role = openRoles.at(-1)
      styledLines[styledLines.length - 1] += role ? style(role, text) : text
    }
  }
  return { styledLines, closedLineCount }
}
