import { matchesWildcard } from './wildcard.ts'

const normalizeHost = (host: string): string => host.toLowerCase().replace(/^\[|\]$|\.$/g, '')

/** Returns the domain pattern in a specifier such as `domain:example.com`. */
export function parseDomainSpecifier(specifier: string | undefined): string | undefined {
  return specifier?.match(/^domain\s*:(.+)$/s)?.[1]?.trim()
}

/** A leading `*.` matches subdomains at any depth. Any other `*` matches within one label. */
export function matchesDomain(pattern: string, host: string): boolean {
  const patternLabels = normalizeHost(pattern).split('.')
  const labels = normalizeHost(host).split('.')
  const hasMatchingDepth =
    patternLabels[0] === '*' ? labels.length >= patternLabels.length : labels.length === patternLabels.length
  return (
    hasMatchingDepth &&
    patternLabels.every((label, index) => matchesWildcard(label, labels.at(index - patternLabels.length) ?? ''))
  )
}
