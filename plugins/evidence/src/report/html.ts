import { stripControlCharacters } from '@reins/base'
import { escapeUTF8 } from 'entities'
import type { Assessment } from '../assess.ts'
import { type GradedItem, groupClaimsBySentence, isPassing, type VerifiedExcerpt } from '../grade.ts'
import type { Block, Sentence } from '../text/document.ts'
import { SNAPSHOT_NOTICE } from './markdown.ts'

const STYLE = `
:root { color-scheme: light dark; --good: light-dark(#17663a, #7ed9a0); --bad: light-dark(#b3261e, #ff9d94);
  --open: light-dark(#855600, #f0c56b); --faint: light-dark(#5c6370, #a5acb8); --line: light-dark(#d9dce1, #3a3f47) }
body { font: 16px/1.6 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin-top: 2.5rem; border-bottom: 1px solid var(--line) } h3 { font-size: 1rem; margin: .5rem 0 }
.good { --tone: var(--good) } .bad { --tone: var(--bad) } .open { --tone: var(--open) }
article, .state { border-left: 4px solid var(--tone, var(--line)); padding: .25rem 1rem; margin: 1rem 0 }
article p, article ul { margin: .4rem 0 } b, .tag { color: var(--tone) } .tag { font-size: .75rem; margin-left: .25rem }
span.bad, span.open { background: color-mix(in srgb, var(--tone) 14%, transparent) }
article:target { outline: 2px solid var(--tone, var(--faint)) } small, footer { color: var(--faint) }
blockquote { margin: .5rem 1.5rem; font-style: italic } pre { white-space: pre-wrap; color: var(--faint) }`

const TAGS = { heading: 'h3', paragraph: 'p', quote: 'blockquote', row: 'p', code: 'pre' } as const

/** Trusted HTML. Any other value interpolated into the `markup` template tag is escaped. */
class Markup {
  readonly text: string

  constructor(text: string) {
    this.text = text
  }
}

type Part = string | Markup | Part[]

const renderPart = (part: Part): string =>
  typeof part === 'string'
    ? escapeUTF8(stripControlCharacters(part))
    : part instanceof Markup
      ? part.text
      : part.map(renderPart).join('')

const markup = (strings: TemplateStringsArray, ...parts: Part[]): Markup =>
  new Markup(String.raw({ raw: strings }, ...parts.map(renderPart)))

const getStatusClass = (item: GradedItem): string =>
  isPassing(item) ? 'good' : item.grade === 'failed' || item.grade === 'rejected' ? 'bad' : 'open'

const renderLink = (id: string): Markup => markup`<a href="#${id}">${id}</a>`

/** Renders one self-contained page, with no scripts or external resources. */
export function renderHtmlReport(assessment: Assessment): string {
  const { name, state, explanation, digest, items, excerpts } = assessment
  const renderSection = (title: string, parts: Markup[]): Part =>
    parts.length > 0 ? markup`<h2>${title}</h2>\n${parts}` : ''
  const renderCards = (kind: GradedItem['kind']): Markup[] =>
    items.filter((item) => item.kind === kind).map(renderItemCard)
  return markup`<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Evidence for ${name}</title>
<style>${new Markup(STYLE)}</style>
<h1>Evidence for ${name}</h1>
<p class="state ${state === 'unverified' ? 'bad' : 'good'}"><b>${state.toUpperCase()}.</b> ${explanation}</p>
${renderSection('Document', renderDocument(assessment))}
${renderSection('Claims', renderCards('claim'))}
${renderSection('Excerpts', [...excerpts].map(renderExcerptCard))}
${renderSection('Remarks, declared to assert no fact', renderCards('remark'))}
<footer>${SNAPSHOT_NOTICE}<br>Digest: ${digest}</footer>
`.text
}

function renderDocument({ blocks, items, unbound }: Assessment): Markup[] {
  const bound = groupClaimsBySentence(items)
  const unboundSentences = new Set(unbound)
  const renderSentence = (sentence: Sentence): Markup => {
    if (unboundSentences.has(sentence))
      return markup`<span class="bad">${sentence.text}<span class="tag">unbound</span></span> `
    const boundItems = bound.get(sentence.key) ?? []
    const worst =
      ['bad', 'open'].find((statusClass) => boundItems.some((item) => getStatusClass(item) === statusClass)) ?? 'good'
    const tags = boundItems.map(
      (item) =>
        markup`<a class="tag ${getStatusClass(item)}" href="#${item.id}">${item.kind === 'claim' ? item.id : 'remark'}</a>`,
    )
    return markup`<span class="${worst}">${sentence.text}${tags}</span> `
  }
  const renderBlock = ({ kind, text, sentences }: Block): Markup =>
    markup`<${TAGS[kind]} dir="auto">${kind === 'code' ? text : sentences.map(renderSentence)}</${TAGS[kind]}>\n`
  return blocks.map(renderBlock)
}

function renderItemCard(item: GradedItem): Markup {
  const { id, grade, text, supports, objections, reasons } = item
  const renderLinks = (label: string, ids: string[]): Part =>
    ids.length > 0 ? markup`<p><small>${label}</small>${ids.map((targetId) => [' ', renderLink(targetId)])}</p>` : ''
  const notes = reasons.length > 0 ? markup`<ul>${reasons.map((reason) => markup`<li>${reason}</li>`)}</ul>` : ''
  return markup`<article id="${id}" class="${getStatusClass(item)}"><h3>${id} · <b>${grade}</b></h3><p dir="auto">${text}</p>
${renderLinks('Supported by', supports)}${renderLinks('Objected to by', objections)}${notes}</article>\n`
}

function renderExcerptCard([id, excerpt]: [string, VerifiedExcerpt | string]): Markup {
  if (typeof excerpt === 'string') {
    return markup`<article id="${id}" class="bad"><h3>${id} · <b>void</b></h3><p>${excerpt}</p></article>\n`
  }
  const { source, range, quote, words, context, hash } = excerpt
  const contextMarkup = context === words ? '' : markup`<p><small>In context, simplified: ${context}</small></p>`
  return markup`<article id="${id}"><h3>${id} <small>${source}, ${range}, ${hash.slice(0, 12)}</small></h3>
<blockquote dir="auto">${quote}</blockquote>${contextMarkup}</article>\n`
}
