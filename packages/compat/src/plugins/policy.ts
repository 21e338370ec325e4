import { isRecord } from '../json/index.ts'
import { type MarketplaceSource, parseGitSource } from './sources.ts'
import { asString } from './values.ts'

/** The managed settings `strictKnownMarketplaces` and `blockedMarketplaces`. */
export interface MarketplacePolicy {
  allowed: unknown[] | undefined
  blocked: unknown[]
}

/** Undefined if the source is unknown, which no allowlist can match. */
type Subject = MarketplaceSource | { source: 'skills-dir' } | undefined

export function isMarketplacePermitted({ allowed, blocked }: MarketplacePolicy, subject: Subject): boolean {
  if (!subject) return allowed === undefined
  if (blocked.filter(isRecord).some((rule) => matchesBlockRule(rule, subject))) return false
  return allowed?.filter(isRecord).some((rule) => matchesAllowRule(rule, subject)) ?? true
}

function matchesAllowRule(rule: Record<string, unknown>, subject: Record<string, unknown>): boolean {
  if (rule['source'] === 'hostPattern')
    return matchesRegExp(rule['hostPattern'], normalizeSourceUrl(subject)?.split('/')[0])
  const isLocal = subject['source'] === 'directory' || subject['source'] === 'file'
  if (rule['source'] === 'pathPattern') return isLocal && matchesRegExp(rule['pathPattern'], asString(subject['path']))
  const repo = asString(rule['repo'])
  if (repo?.endsWith('/*')) {
    const hasSameOwner = asString(subject['repo'])?.startsWith(repo.slice(0, -1)) ?? false
    return hasSameOwner && ['ref', 'path'].every((key) => rule[key] === undefined || rule[key] === subject[key])
  }
  return ['source', 'repo', 'url', 'ref', 'path'].every((key) => rule[key] === subject[key])
}

/** An alias of the same repository must not bypass the blocklist. */
function matchesBlockRule(rule: Record<string, unknown>, subject: Record<string, unknown>): boolean {
  if (matchesAllowRule(rule, subject)) return true
  const location = normalizeSourceUrl(subject)
  if (location === undefined || (rule['ref'] !== undefined && rule['ref'] !== subject['ref'])) return false
  const repo = asString(rule['repo'])?.toLowerCase()
  return repo?.endsWith('/*')
    ? location.startsWith(`github.com/${repo.slice(0, -1)}`)
    : location === normalizeSourceUrl(rule)
}

/**
 * Normalizes a source to `host/path`, dropping what differs between protocols. Returns undefined for a local source.
 */
export function normalizeSourceUrl({ repo, url }: Record<string, unknown>): string | undefined {
  const git = parseGitSource({ repo, url })
  if (git.kind === 'rejected') return undefined
  const parsed = URL.parse(git.url.includes('://') ? git.url : `ssh://${git.url.replace(':', '/')}`)
  return parsed
    ? `${parsed.hostname}${parsed.pathname}`
        .toLowerCase()
        .replace(/\/+/g, '/')
        .replace(/(\.git)?\/?$/, '')
    : undefined
}

function matchesRegExp(pattern: unknown, text: string | undefined): boolean {
  try {
    return typeof pattern === 'string' && text !== undefined && new RegExp(pattern).test(text)
  } catch (error) {
    if (error instanceof SyntaxError) return false
    throw error
  }
}
