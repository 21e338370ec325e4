import { parseArgs } from 'node:util'
import { formatCount, getErrorMessage, statFile, UserError } from '@reins/base'
import type { CommandResult, Conversation } from '@reins/core'
import { assessDocument, formatHeadline, formatSummary } from './assess.ts'
import {
  adjudicateClaims,
  assertStartedByUser,
  createConfirmation,
  createTextResult,
  resetDocument,
  signDocument,
} from './decisions.ts'
import { writeReports } from './report/index.ts'
import { escapeMarkdown } from './report/markdown.ts'
import { assertNoReviewConfig, createReviewConfig, listConfiguredDocuments } from './state/review-config.ts'
import { updateLedger } from './state/ledger.ts'
import { getWorkspace, type Workspace } from './state/workspace.ts'

const MAX_BUDGET = 20
const DEFAULT_MODEL = 'opus'
const USAGE =
  'Use /evidence init DOCUMENT... [--reviews N] [--model ALIAS], or status, report, adjudicate, sign or reset with a document.'

type Action = (workspace: Workspace) => CommandResult | Promise<CommandResult>

const ACTIONS = new Map<string, Action>([
  ['status', async (workspace) => createTextResult(formatSummary(await assessDocument(workspace)))],
  ['report', async (workspace) => createTextResult(await writeReports(workspace))],
  ['adjudicate', adjudicateClaims],
  ['sign', signDocument],
  ['reset', resetDocument],
])

interface InitOptions {
  reviews?: string | undefined
  model?: string | undefined
}

export async function runEvidenceCommand(args: string, conversation: Conversation): Promise<CommandResult> {
  const { values, positionals } = parseCommandLine(args)
  const [verb = 'status', ...paths] = positionals.map((word) => word.replace(/^@/, ''))
  if (verb === 'init')
    return paths.length > 0 ? initializeDocuments(conversation, paths, values) : createInitForm(conversation, values)
  const action = ACTIONS.get(verb)
  if (!action || Object.keys(values).length > 0) throw new UserError('bad-input', USAGE)
  const documents = paths.length > 0 ? paths : listConfiguredDocuments(conversation)
  const workspaces = documents.map((path) => getWorkspace(conversation, path))
  const [first, second] = workspaces
  if (!first) throw new UserError('no-workspace', 'No document is set up here. Run /evidence init DOCUMENT.')
  if (!second) return action(first)
  if (verb !== 'status') {
    const items = workspaces.map((workspace) => ({ label: workspace.name, choose: () => action(workspace) }))
    return { kind: 'picker', title: 'Which document?', items }
  }
  const lines: string[] = []
  for (const workspace of workspaces) lines.push(await assessDocument(workspace).then(formatHeadline, getErrorMessage))
  return createTextResult(lines.join('\n'))
}

function parseCommandLine(line: string): { values: InitOptions; positionals: string[] } {
  const args = [...line.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map((match) => match.slice(1).join(''))
  try {
    return parseArgs({
      args,
      allowPositionals: true,
      options: { reviews: { type: 'string' }, model: { type: 'string' } },
    })
  } catch (cause) {
    throw new UserError('bad-input', USAGE, { cause })
  }
}

function createInitForm(
  conversation: Conversation,
  { reviews = '0', model = DEFAULT_MODEL }: InitOptions,
): CommandResult {
  if (!conversation.host) throw new UserError('bad-input', USAGE)
  const fields = [
    { kind: 'text', name: 'document', label: 'Document', placeholder: 'article.md' },
    { kind: 'text', name: 'reviews', label: 'Semantic reviews allowed (experimental)', initial: reviews },
    { kind: 'text', name: 'model', label: 'Model that reviews', initial: model },
  ] as const
  return {
    kind: 'form',
    form: { title: 'Set up a document', fields: [...fields] },
    submit: (answers) =>
      initializeDocuments(conversation, [String(answers['document'])], {
        reviews: String(answers['reviews']),
        model: String(answers['model']),
      }),
  }
}

async function initializeDocuments(
  conversation: Conversation,
  paths: string[],
  options: InitOptions,
): Promise<CommandResult> {
  assertStartedByUser(conversation)
  const { reviews = options.model ? '1' : '0', model = DEFAULT_MODEL } = options
  const budget = Number(reviews)
  if (!/^\d+$/.test(reviews) || budget > MAX_BUDGET) {
    throw new UserError('bad-input', `The number of reviews must be an integer from 0 to ${MAX_BUDGET}.`)
  }
  const workspaces = [...new Set(paths)].map((path) => getWorkspace(conversation, path))
  for (const workspace of workspaces) {
    statFile(workspace.document)
    assertNoReviewConfig(workspace)
  }
  const names = workspaces.map(({ name }) => name).join(', ')
  const allowance =
    budget > 0 ? `${formatCount(budget, 'semantic review')} (experimental) on ${model}` : 'no semantic review'
  const createWorkspaces = async (): Promise<CommandResult> => {
    for (const workspace of workspaces) {
      await updateLedger(workspace, (ledger) => ledger)
      await createReviewConfig(workspace, { budget, model })
    }
    const message = `Set up ${names}, with the budget frozen at ${allowance}.`
    conversation.remind(`The user ran /evidence init. ${message}`)
    return createTextResult(`${message}\nContinue with /evidence:write or /evidence:review.`)
  }
  if (budget === 0) return createWorkspaces()
  const route = conversation.ctx.models.resolve(conversation.project, model)
  if (route.problem) throw new UserError('bad-route', route.problem)
  const body = `Each of these gets ${allowance}: ${names}. Claims and excerpts go to ${route.provider}/${route.model}.`
  return createConfirmation(
    { title: 'Freeze this review budget?', body: escapeMarkdown(body), yes: 'Freeze it' },
    createWorkspaces,
  )
}
