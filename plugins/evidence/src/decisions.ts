import { formatCount, stripControlCharacters, truncateToLine as shorten, UserError } from '@reins/base'
import type { CommandResult, Conversation } from '@reins/core'
import { assessDocument, type Assessment, formatSummary } from './assess.ts'
import { type GradedItem, hashPassage, isPassing } from './grade.ts'
import { writeReports } from './report/index.ts'
import { escapeMarkdown, formatItem } from './report/markdown.ts'
import { hasReviewConfig, removeReviewConfig, updateReviewConfig } from './state/review-config.ts'
import type { Workspace } from './state/workspace.ts'

// Decisions reserved for the user. Each ends in a form, which neither the model nor print mode can submit.

export const createTextResult = (text: string): CommandResult => ({ kind: 'text', text: stripControlCharacters(text) })

/** Commands run by an agent have `CLAUDECODE` set, so a Reins process started by an agent cannot act as the user. */
export function assertStartedByUser({ project }: Conversation): void {
  if (!project.options.env['CLAUDECODE']) return
  throw new UserError('not-the-user', 'Only the user can do this, and this Reins was started by an agent.')
}

export function createConfirmation(
  { title, body, yes }: { title: string; body: string; yes: string },
  onConfirm: () => CommandResult | Promise<CommandResult>,
): CommandResult {
  const options = [
    { value: 'yes', label: yes },
    { value: 'no', label: 'Cancel' },
  ]
  return {
    kind: 'form',
    form: {
      title: stripControlCharacters(title),
      body,
      fields: [{ kind: 'choice', name: 'answer', label: 'Continue?', options }],
    },
    submit: ({ answer }) => (answer === 'yes' ? onConfirm() : createTextResult('Nothing was changed.')),
  }
}

export async function signDocument(workspace: Workspace): Promise<CommandResult> {
  assertStartedByUser(workspace.conversation)
  const assessment = await assessDocument(workspace)
  const { name, state, explanation, digest, items } = assessment
  if (state === 'unverified')
    throw new UserError(
      'unverified',
      stripControlCharacters(`The document cannot be signed. ${formatSummary(assessment)}`),
    )
  const sources = new Set(items.flatMap(({ evidence }) => [...evidence].map(({ source }) => source)))
  const counts = (['claim', 'remark'] as const).map((kind) =>
    formatCount(items.filter((item) => item.kind === kind).length, kind),
  )
  const body = [explanation, `It has ${counts.join(' and ')}. Sources: ${[...sources].join(', ')}`]
    .map(escapeMarkdown)
    .join('\n\n')
  const field = {
    kind: 'text',
    name: 'name',
    label: 'Sign as',
    initial: workspace.conversation.project.env['USER'],
  } as const
  return {
    kind: 'form',
    form: { title: stripControlCharacters(`Sign ${name}?`), body, fields: [field] },
    async submit(answers) {
      const current = await assessDocument(workspace)
      if (current.digest !== digest || current.state === 'unverified') throw createChangedError()
      const signature = { digest, name: shorten(String(answers['name']), 100), at: new Date().toISOString() }
      await updateReviewConfig(workspace, () => ({ signature }))
      return createTextResult(await writeReports(workspace))
    },
  }
}

const createChangedError = (): UserError =>
  new UserError('changed', 'The document or its evidence changed while the form was open, so nothing was decided.')

export async function adjudicateClaims(workspace: Workspace): Promise<CommandResult> {
  assertStartedByUser(workspace.conversation)
  const assessment = await assessDocument(workspace)
  const items = assessment.items
    .filter(({ grade }) => grade !== 'failed')
    .toSorted((a, b) => Number(isPassing(a)) - Number(isPassing(b)))
    .map((item) => ({
      label: `${item.id} (${item.grade})`,
      detail: stripControlCharacters(shorten(item.text, 120)),
      preview: () => formatItem(item, assessment),
      choose: () => createRulingForm(workspace, item, assessment),
    }))
  const empty = 'There is nothing to rule on. A failed check must be fixed: see /evidence status.'
  return { kind: 'picker', title: stripControlCharacters(`Rule on a claim of ${workspace.name}`), items, empty }
}

function createRulingForm(workspace: Workspace, item: GradedItem, assessment: Assessment): CommandResult {
  const { id, digest, passages } = item
  const options = [
    { value: 'accept', label: 'Accept it' },
    { value: 'reject', label: 'Reject it' },
  ]
  return {
    kind: 'form',
    form: {
      title: `Rule on ${id}`,
      body: formatItem(item, assessment),
      fields: [
        { kind: 'choice', name: 'ruling', label: 'Ruling', options },
        { kind: 'text', name: 'reason', label: 'Reason' },
      ],
    },
    async submit({ ruling, reason = '' }) {
      if (!(await assessDocument(workspace)).items.some((current) => current.digest === digest))
        throw createChangedError()
      const isAccepted = ruling === 'accept'
      await updateReviewConfig(workspace, ({ rulings, disputed }) => ({
        rulings: { ...rulings, [digest]: { holds: isAccepted, reason: String(reason) } },
        disputed: isAccepted ? disputed : [...new Set([...disputed, ...passages.map(hashPassage)])],
      }))
      workspace.conversation.remind(`The user ${isAccepted ? 'accepted' : 'rejected'} ${id} of ${workspace.name}.`)
      return createTextResult(await writeReports(workspace))
    },
  }
}

export function resetDocument(workspace: Workspace): CommandResult {
  assertStartedByUser(workspace.conversation)
  if (!hasReviewConfig(workspace)) return createTextResult(`${workspace.name} is not set up.`)
  const body = 'Its budget, reviews, rulings and signature are discarded. Its excerpts and claims are kept.'
  return createConfirmation({ title: `Reset ${workspace.name}?`, body, yes: 'Reset it' }, () => {
    removeReviewConfig(workspace)
    return createTextResult(`${workspace.name} is reset. Run /evidence init to set it up again.`)
  })
}
