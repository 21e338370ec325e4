import { truncateToLine } from '@reins/base'
import type { Project } from '@reins/config'

/**
 * Returns the prompt text for the language and attribution settings. Reins adds no attribution of its own, so it is
 * empty by default.
 */
export function formatConventions({ settings }: Project): string {
  const language = truncateToLine(settings.get('language') ?? '', 100)
  const defaultAttribution = settings.get('includeCoAuthoredBy') ? undefined : ''
  return [
    language && `Always answer in ${language}. Leave code and identifiers as they are.`,
    formatAttribution('commit message', settings.get('attribution.commit') ?? defaultAttribution),
    formatAttribution('pull request description', settings.get('attribution.pr') ?? defaultAttribution),
  ]
    .filter(Boolean)
    .join('\n')
}

function formatAttribution(subject: string, text: string | undefined): string | undefined {
  if (text === undefined) return undefined
  // Some models add attribution by default, so its absence must be requested explicitly.
  return text.trim() ? `End each ${subject} with:\n${text}` : `Add no attribution or co-author line to a ${subject}.`
}
