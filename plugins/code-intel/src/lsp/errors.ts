import { on } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { raceTimeout } from '@reins/base'
import type { Diagnostic, FullDocumentDiagnosticReport } from 'vscode-languageserver-protocol'
import { toFileUri } from './documents.ts'
import type { ServerLease } from './pool.ts'

const ERROR = 1
const TSSERVER_REQUEST = 'typescript.tsserverRequest'
const PUSH_TIMEOUT_MS = 10_000
/** A server often pushes its syntax errors first, and the rest soon after. */
const PUSH_DEBOUNCE_MS = 200

/** `line` and `column` are 1-based. */
interface CodeError {
  line: number
  column: number
  message: string
}

export interface CheckResult {
  errors: CodeError[]
  lines: string[]
}

const isTsserver = ({ client }: ServerLease): boolean =>
  client.capabilities.executeCommandProvider?.commands.includes(TSSERVER_REQUEST) ?? false

export const supportsDiagnosticRequests = (lease: ServerLease): boolean =>
  lease.client.canPullDiagnostics || isTsserver(lease)

/** Returns the errors of an open file, or undefined if the server reports nothing for it. */
export async function getFileErrors(lease: ServerLease, path: string): Promise<CodeError[] | undefined> {
  const { client, signal } = lease
  if (isTsserver(lease)) return requestTsserverErrors(lease, path)
  const params = { textDocument: { uri: toFileUri(path) } }
  const found = client.canPullDiagnostics
    ? (
        await client.connection.sendRequest<FullDocumentDiagnosticReport | null>(
          'textDocument/diagnostic',
          params,
          signal,
        )
      )?.items
    : await waitForPushedDiagnostics(lease, path)
  return found
    ?.filter(({ severity = ERROR }) => severity === ERROR)
    .map(({ range: { start }, message }) => ({
      line: start.line + 1,
      column: start.character + 1,
      message: typeof message === 'string' ? message : message.value,
    }))
}

/**
 * typescript-language-server's pushed diagnostics have no version and no completion marker, so this queries tsserver
 * directly.
 */
async function requestTsserverErrors({ client, signal }: ServerLease, path: string): Promise<CodeError[]> {
  type Reply = { body?: { start: { line: number; offset: number }; text: string; category: string }[] } | null
  const replies = await Promise.all(
    ['syntacticDiagnosticsSync', 'semanticDiagnosticsSync'].map((kind) => {
      const params = { command: TSSERVER_REQUEST, arguments: [kind, { file: toFileUri(path) }] }
      return client.connection.sendRequest<Reply>('workspace/executeCommand', params, signal)
    }),
  )
  return replies
    .flatMap((reply) => reply?.body ?? [])
    .filter(({ category }) => category === 'error')
    .map(({ start, text }) => ({ line: start.line, column: start.offset, message: text }))
}

async function waitForPushedDiagnostics(
  { client, signal }: ServerLease,
  path: string,
): Promise<Diagnostic[] | undefined> {
  const getCurrentDiagnostics = (): Diagnostic[] | undefined => {
    const report = client.published.get(path)
    return report?.version === client.documents.open.get(path)?.version ? report?.diagnostics : undefined
  }
  if (getCurrentDiagnostics()) return getCurrentDiagnostics()
  const pushes = on(client.events, 'published')
  const waitForPush = async (): Promise<void> => {
    for await (const _ of pushes) if (getCurrentDiagnostics()) return sleep(PUSH_DEBOUNCE_MS)
  }
  await raceTimeout(PUSH_TIMEOUT_MS, waitForPush(), signal).finally(() => pushes.return?.())
  return getCurrentDiagnostics()
}

/**
 * Returns the errors in `after` that are not in `before`. An edit shifts line numbers, so errors are matched first by
 * message and line text, then by message alone.
 */
export function findNewErrors(before: CheckResult, after: CheckResult): CodeError[] {
  let [old, added] = [before.errors, after.errors]
  const getExactKey = (lines: string[], { line, message }: CodeError): string =>
    `${message}\n${lines[line - 1]?.trim()}`
  for (const getKey of [getExactKey, (_: string[], { message }: CodeError): string => message]) {
    const unmatched = Map.groupBy(old, (error) => getKey(before.lines, error))
    added = added.filter((error) => !unmatched.get(getKey(after.lines, error))?.pop())
    old = [...unmatched.values()].flat()
  }
  return added
}
