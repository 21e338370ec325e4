import { escapeInvisibleCharacters, formatCodeBlock, formatCount } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import type { Proposal } from './proposal.ts'

function sanitizeText({ ctx, project }: Conversation, text: string): string {
  return escapeInvisibleCharacters(ctx.models.mask(project, text).replaceAll('\r\n', '\n'))
}

/** Escapes newlines, so that a value cannot forge the next fact line. */
export const sanitizeLine = (conversation: Conversation, text: string): string =>
  sanitizeText(conversation, text).replaceAll('\n', '<U+000A>')

export function formatProposal(conversation: Conversation, proposal: Proposal): string {
  const formatLine = (text: string): string => sanitizeLine(conversation, text)
  const escapeMarkdown = (text: string): string => formatLine(text).replace(/[\\`*_~[\]<>&$!|]/g, '\\$&')
  const facts = [
    ...proposal.facts.map(([label, value]) => `${label}: ${value}`),
    ...proposal.writes.map((path) => `Writes: ${path}`),
    `Digest: ${proposal.digest}`,
  ]
  const contents = proposal.contents.flatMap(({ heading, text, language = '' }) => {
    const body = sanitizeText(conversation, text).replace(/\n$/, '')
    // The line count reveals content that blank lines have pushed off screen.
    const count = formatCount(body.split('\n').length, 'line')
    return [`### ${escapeMarkdown(heading)} (${count})`, formatCodeBlock(body, language.replace(/\W/g, ''))]
  })
  const warnings = proposal.warnings.map((warning) => `**Warning:** ${escapeMarkdown(warning)}`)
  return [...warnings, formatCodeBlock(facts.map(formatLine).join('\n'), ''), ...contents].join('\n\n')
}
