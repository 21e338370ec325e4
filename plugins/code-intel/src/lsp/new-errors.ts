import {
  escapeReminderTags,
  formatCount,
  getErrorMessage,
  hasCode,
  raceTimeout,
  resolveRealPath,
  TIMED_OUT,
  truncateToLine,
} from '@reins/base'
import { type Conversation, mayRead, type ToolCall, type ToolResult } from '@reins/core'
import { toDisplayPath } from '../paths.ts'
import { getSession } from '../session.ts'
import { tryReadSource } from '../source.ts'
import { type CheckResult, findNewErrors, getFileErrors, supportsDiagnosticRequests } from './errors.ts'
import { findServer, findServerExecutable } from './locate.ts'
import { type ServerLease, withServer } from './pool.ts'
import { LINE_END } from './target.ts'

const MAX_CHECKED_FILES = 5
const MAX_ERRORS = 10
const MAX_MESSAGE_LENGTH = 300
const EMPTY_RESULT: CheckResult = { errors: [], lines: [] }

interface Change {
  path: string
  /** Undefined for a new file. */
  before: string | undefined
  after: string
}

/**
 * Appends the errors that an edit introduced to its tool result. If the server is slow, they are sent later as a
 * reminder.
 */
export async function appendNewErrors(
  { conversation, signal }: ToolCall,
  result: ToolResult,
  edited: Map<string, string | undefined>,
): Promise<void> {
  const changes = [...edited].flatMap(([path, before]) => {
    const after = mayRead(conversation, path) ? tryReadSource(path) : undefined
    return after === undefined || after === before ? [] : { path: resolveRealPath(path), before, after }
  })
  const report = reportNewErrors(conversation, changes)
  const text = await raceTimeout(conversation.project.settings.get('codeIntel.diagnosticsWaitMs'), report, signal)
  if (text === TIMED_OUT) {
    const { ctx, project } = conversation
    void report.then(
      (lateReport) =>
        lateReport &&
        conversation.remind(`After an earlier edit:\n${escapeReminderTags(ctx.models.mask(project, lateReport))}`),
    )
  } else if (text) {
    const { content } = result
    result.content = typeof content === 'string' ? `${content}\n${text}` : [...content, { type: 'text', text }]
  }
}

/** Never rejects, because the edit has already been applied. */
async function reportNewErrors(conversation: Conversation, changes: Change[]): Promise<string> {
  const { signal } = getSession(conversation)
  const lines: string[] = []
  for (const [server, serverChanges] of Map.groupBy(changes, ({ path }) => findServer(conversation, path))) {
    if (!server?.diagnostics || !findServerExecutable(conversation, server)) continue
    try {
      // If clangd received the new text and then the old text again, it would detect no change and report nothing.
      const pinnedPaths = serverChanges.map(({ path }) => path)
      lines.push(
        ...(await withServer(
          conversation,
          server,
          signal,
          (lease) => compareDiagnostics(conversation, lease, serverChanges),
          pinnedPaths,
        )),
      )
    } catch (error) {
      const isExpected = signal.aborted || hasCode(error, 'server-gone')
      if (!isExpected) conversation.notify('warning', `The edit was not checked for errors. ${getErrorMessage(error)}`)
    }
  }
  if (lines.length === 0) return ''
  const rest = lines.length > MAX_ERRORS ? [`[And ${formatCount(lines.length - MAX_ERRORS, 'more error')}.]`] : []
  return ['New errors:', ...lines.slice(0, MAX_ERRORS), ...rest].join('\n')
}

/**
 * Checks the files before and after `changes` and returns the new errors. Recently used files are checked too, since
 * the edit may have broken them.
 */
async function compareDiagnostics(
  conversation: Conversation,
  lease: ServerLease,
  changes: Change[],
): Promise<string[]> {
  const { documents } = lease.client
  if (!lease.hidesAllDeniedFiles) return []
  // A push-only server sends nothing for a file whose errors are unchanged.
  const recent = supportsDiagnosticRequests(lease) ? [...documents.open.keys()].toReversed() : []
  const paths = [...new Set([...changes.map(({ path }) => path), ...recent])]
    .filter((path) => !documents.isHidden(path) && mayRead(conversation, path))
    .slice(0, MAX_CHECKED_FILES)
  const checkFile = async (path: string): Promise<CheckResult | undefined> => {
    const errors = await getFileErrors(lease, path)
    return errors && { errors, lines: documents.open.get(path)?.text.split(LINE_END) ?? [] }
  }
  const isNew = (path: string): boolean => changes.some((change) => change.path === path && change.before === undefined)
  for (const { path, before } of changes) documents.setText(path, before ?? '')
  await lease.client.waitUntilIdle(lease.signal)
  const baselines = await Promise.all(paths.map(async (path) => (isNew(path) ? undefined : checkFile(path))))
  for (const { path, after } of changes) {
    documents.setText(path, after)
    documents.markSaved(path)
  }
  const results = await Promise.all(paths.map(checkFile))
  return paths.flatMap((path, index) =>
    findNewErrors(baselines[index] ?? EMPTY_RESULT, results[index] ?? EMPTY_RESULT).map(
      ({ line, column, message }) =>
        `${toDisplayPath(conversation, path)}:${line}:${column} ${truncateToLine(message, MAX_MESSAGE_LENGTH)}`,
    ),
  )
}
