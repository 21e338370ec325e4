import { stripControlCharacters } from '@reins/base'
import type { Assessment } from '../assess.ts'
import type { GradedItem } from '../grade.ts'

/** Collapses untrusted text to one line and escapes its Markdown syntax. */
export const escapeMarkdown = (text: string): string =>
  stripControlCharacters(text)
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_[\]<>|~&#$]|:(?=\/\/)|^ ?[-+=]|(?<=^ ?\d+)[.)]/g, (mark) => mark.replace(/\S/, '\\$&'))

export const SNAPSHOT_NOTICE = "This is a snapshot. Run /evidence status for the document's current state."

export function renderMarkdownReport(assessment: Assessment): string {
  const { name, state, explanation, digest, items, unbound } = assessment
  const renderSection = (title: string, parts: string[]): string[] =>
    parts.length > 0 ? [`## ${title}`, ...parts] : []
  const renderItems = (kind: GradedItem['kind']): string[] =>
    items
      .filter((item) => item.kind === kind)
      .map((item) => `### ${escapeMarkdown(item.id)}: ${item.grade}\n\n${formatItem(item, assessment)}`)
  const parts = [
    `# Evidence for ${escapeMarkdown(name)}`,
    `**${state.toUpperCase()}.** ${escapeMarkdown(explanation)}`,
    ...renderSection(
      'Unbound sentences',
      unbound.map(({ text }) => `- ${escapeMarkdown(text)}`),
    ),
    ...renderSection('Claims', renderItems('claim')),
    ...renderSection('Remarks, declared to assert no fact', renderItems('remark')),
    `${SNAPSHOT_NOTICE} Digest: ${digest}`,
  ]
  return `${parts.join('\n\n')}\n`
}

/** Formats a claim with its supports and objections. A void excerpt is never quoted. */
export function formatItem(item: GradedItem, { excerpts, items }: Assessment): string {
  const formatReference = (id: string): string => {
    const excerpt = excerpts.get(id)
    if (typeof excerpt === 'object') return `${id} (${excerpt.source}, ${excerpt.range}): “${excerpt.quote}”`
    return `${id}: ${excerpt ? 'void' : (items.find((other) => other.id === id)?.text ?? 'unknown')}`
  }
  const lines = [
    ...(item.kind === 'claim' ? item.passages.map((passage) => `In the document: ${passage}`) : []),
    ...item.supports.map((id) => `Support ${formatReference(id)}`),
    ...item.objections.map((id) => `Objection ${formatReference(id)}`),
    ...item.reasons,
  ]
  return [escapeMarkdown(item.text), '', ...lines.map((line) => `- ${escapeMarkdown(line)}`)].join('\n').trimEnd()
}
