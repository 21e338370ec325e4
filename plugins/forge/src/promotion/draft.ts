import { join } from 'node:path'
import { formatCodeBlock, replaceFile, UserError } from '@reins/base'
import { type CapabilityGap, type Conversation, detectSecrets, type Project } from '@reins/core'
import { formatScoreTable, formatVerdict } from '../evals/report.ts'
import { type Comparison, listResults } from '../evals/results.ts'
import { describeEffects } from '../forging/effects.ts'
import { findRevision, listRevisions, readRevisionSource, type Revision } from '../forging/store.ts'
import { getForgePath, shortenDigest } from '../storage.ts'
import { collectEvidence } from './evidence.ts'

const PULL_REQUEST_FILE = 'PULL_REQUEST.md'

const getDraftDirectory = (project: Project, { name, digest }: Revision): string =>
  getForgePath(project, 'drafts', `${name}-${shortenDigest(digest)}`)

export const getDraftPath = (project: Project, revision: Revision): string =>
  join(getDraftDirectory(project, revision), PULL_REQUEST_FILE)

/** Writes a pull request description and the plugin directory. It changes no marketplace and sends nothing. */
export async function promoteRevision(conversation: Conversation, reference: string): Promise<string> {
  const { project } = conversation
  const revision = findRevision(project, reference)
  const { name, number, description } = revision
  const source = readRevisionSource(project, revision)
  const evidence = collectEvidence(listResults(project), revision)
  if ('lacking' in evidence) {
    throw new UserError('no-evidence', [`${name}@${number} cannot be promoted yet.`, ...evidence.lacking].join('\n'))
  }
  const comparisons = [evidence.diff, evidence.ablation]
  const text = formatPullRequest(
    revision,
    source,
    listRevisions(project, name),
    comparisons,
    conversation.ctx.proposals.listCapabilityGaps(project),
  )
  const secrets = await detectSecrets(conversation, text)
  if (secrets.length > 0) {
    throw new UserError('secret', `The draft of ${name} would contain ${secrets.join(' and ')}. Forge it without.`)
  }
  const manifest = { name, version: '0.1.0', description }
  const files = {
    [`${name}/.claude-plugin/plugin.json`]: `${JSON.stringify(manifest, null, 2)}\n`,
    [`${name}/cordis.patch.yml`]: `- insert:\n    - { id: '${name}', name: ./index.mjs }\n`,
    [`${name}/index.mjs`]: source,
    // Written last, so that its presence means that the draft is complete.
    [PULL_REQUEST_FILE]: text,
  }
  const directory = getDraftDirectory(project, revision)
  for (const [file, content] of Object.entries(files)) replaceFile(join(directory, file), content, 0o644)
  return `Wrote ${getDraftPath(project, revision)}, with the plugin beside it. Nothing was sent: read it, and open the pull request yourself.`
}

function formatPullRequest(
  revision: Revision,
  source: string,
  history: Revision[],
  comparisons: Comparison[],
  gaps: CapabilityGap[],
): string {
  const { name, description, declared, observed, digest } = revision
  const uses = history.map(
    (entry) =>
      `| ${entry.number} | ${shortenDigest(entry.digest)} | ${entry.createdAt.slice(0, 10)} | ${entry.loads} | ${entry.calls} |`,
  )
  const related = findRelatedGaps(revision, gaps).map(({ query, count }) => `${count} × ${query}`)
  return `${[
    `# Add the plugin ${name}`,
    formatCodeBlock(`${description}\n\nDeclared: ${describeEffects(declared)}\nObserved: ${describeEffects(observed)}`),
    '## Evidence',
    ...comparisons.map((result) =>
      formatCodeBlock(`${result.id}: ${formatVerdict(result)}\n\n${formatScoreTable(result)}`),
    ),
    '## History and usage',
    ['| Revision | Digest | Forged | Loads | Calls |', '| --- | --- | --- | --- | --- |', ...uses].join('\n'),
    '## Gaps',
    related.length > 0 ? formatCodeBlock(related.join('\n')) : 'No search that found nothing shares a word with it.',
    '## Source',
    `Written by a model. SHA-256: \`${digest}\``,
    formatCodeBlock(source.trimEnd(), 'js'),
  ].join('\n\n')}\n`
}

/**
 * Returns the gaps that share a word with the revision. The draft is meant to be published, so other searches are
 * excluded.
 */
export function findRelatedGaps({ name, description, observed }: Revision, gaps: CapabilityGap[]): CapabilityGap[] {
  const extractWords = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\d]{3,}/gu))
  const revisionWords = extractWords([name, description, ...observed.tools].join(' ')).difference(
    extractWords('the and for with from that'),
  )
  return gaps.filter(({ query }) => !revisionWords.isDisjointFrom(extractWords(query)))
}
