import { isAbsolute, relative } from 'node:path'
import { isInside, readText, statIfPresent, truncateToLine, UserError } from '@reins/base'
import { type Conversation, isReadDenied, mayRead } from '@reins/core'
import type { DebugProtocol } from '@vscode/debugprotocol'
import type { TimeoutOptions } from './connection.ts'
import type { Input } from './parameters.ts'
import type { DebugSession } from './session.ts'

const MAX_FRAMES = 50
const MAX_VARIABLES = 100
const MAX_LINE_LENGTH = 200
const MAX_RESULT_LENGTH = 10_000
const MAX_SOURCE_BYTES = 1024 * 1024
/** The pseudo-variables under which debugpy groups a scope's dunder names, functions and classes. */
const DEBUGPY_GROUP_NAME = /^(?:special|function|class) variables$/

/** Queries the debuggee's state for one tool call and formats it for the model. */
export class Inspector {
  readonly #session: DebugSession
  readonly #conversation: Conversation
  readonly #input: Input
  readonly #timeoutOptions: TimeoutOptions

  constructor(session: DebugSession, conversation: Conversation, input: Input, timeoutOptions: TimeoutOptions) {
    this.#session = session
    this.#conversation = conversation
    this.#input = input
    this.#timeoutOptions = timeoutOptions
  }

  /** Formats the current location and the local variables. */
  async formatPosition(): Promise<string> {
    const { stopEvent, isTerminated, exitCode } = this.#session
    if (isTerminated) return `The program has exited${exitCode === undefined ? '' : ` with exit code ${exitCode}`}.`
    if (!stopEvent) return 'The program is running. Use wait or pause.'
    const cause =
      stopEvent.reason === 'exception' ? [stopEvent.text, stopEvent.description].filter(Boolean).join(': ') : ''
    const stopped = `Stopped (${truncateToLine(cause || stopEvent.reason, MAX_LINE_LENGTH)})`
    const [top] = await this.#listFrames(1, stopEvent.threadId)
    if (!top) return `${stopped}.`
    const locals = this.#isDenied(top) ? [] : [this.#formatSourceLine(top), await this.#formatScopes(top, 1)]
    return [`${stopped} in ${this.#formatLocation(top)}`, ...locals].filter(Boolean).join('\n')
  }

  async formatThreads(): Promise<string> {
    return (await this.#listThreads()).map(({ id, name }) => `${id} ${name}`).join('\n')
  }

  async getThreadId(): Promise<number> {
    return this.#input.thread ?? this.#session.stopEvent?.threadId ?? (await this.#listThreads())[0]?.id ?? 0
  }

  async formatStack(): Promise<string> {
    const frames = await this.#listFrames(MAX_FRAMES + 1)
    return frames
      .map((frame, index) => (index < MAX_FRAMES ? `#${index} ${this.#formatLocation(frame)}` : '…'))
      .join('\n')
  }

  async formatVariables(): Promise<string> {
    const { reference } = this.#input
    const frame = await this.#getSelectedFrame()
    return (
      (await (reference === undefined ? this.#formatScopes(frame, 2) : this.#formatMembers(reference))) ||
      'No variables.'
    )
  }

  async evaluateExpression(expression: string): Promise<string> {
    // In lldb-dap's REPL a word such as `next` would be a debugger command.
    const context = this.#session.adapter === 'debugpy' ? 'repl' : 'watch'
    const request = { expression, frameId: (await this.#getSelectedFrame()).id, context }
    const { result = '', variablesReference } = await this.#sendRequest<DebugProtocol.EvaluateResponse>(
      'evaluate',
      request,
    )
    const value = result.length > MAX_RESULT_LENGTH ? `${result.slice(0, MAX_RESULT_LENGTH).toWellFormed()}…` : result
    return `${value}${formatReference(variablesReference)}` || 'No value.'
  }

  #sendRequest<Response extends DebugProtocol.Response>(command: string, args: object): Promise<Response['body']> {
    return this.#session.connection.sendRequest<Response>(command, args, this.#timeoutOptions)
  }

  async #listThreads(): Promise<DebugProtocol.Thread[]> {
    return (await this.#sendRequest<DebugProtocol.ThreadsResponse>('threads', {})).threads
  }

  async #listFrames(levels: number, thread?: number): Promise<DebugProtocol.StackFrame[]> {
    if (!this.#session.stopEvent) throw new UserError('running', 'The program is running. Use wait or pause first.')
    const request = { threadId: thread ?? (await this.getThreadId()), levels }
    return (await this.#sendRequest<DebugProtocol.StackTraceResponse>('stackTrace', request)).stackFrames.slice(
      0,
      levels,
    )
  }

  async #getSelectedFrame(): Promise<DebugProtocol.StackFrame> {
    const { frame: index = 0 } = this.#input
    const frame = (await this.#listFrames(Math.max(0, index) + 1))[index]
    if (!frame) throw new UserError('bad-input', `The stack has no frame ${index}.`)
    if (this.#isDenied(frame)) throw new UserError('denied', `A Read rule denies the file of frame ${index}.`)
    return frame
  }

  async #formatScopes({ id }: DebugProtocol.StackFrame, count: number): Promise<string> {
    const { scopes } = await this.#sendRequest<DebugProtocol.ScopesResponse>('scopes', { frameId: id })
    const parts: string[] = []
    for (const { name, variablesReference } of scopes.filter(({ expensive }) => !expensive).slice(0, count)) {
      const members = await this.#formatMembers(variablesReference)
      if (members) parts.push(`${name}:\n${members}`)
    }
    return parts.join('\n')
  }

  async #formatMembers(variablesReference: number): Promise<string> {
    // An array may have millions of elements, and an adapter may ignore `count`.
    const request = { variablesReference, start: 0, count: MAX_VARIABLES + 1 }
    const { variables } = await this.#sendRequest<DebugProtocol.VariablesResponse>('variables', request)
    const lines = variables
      .filter(({ name }) => !DEBUGPY_GROUP_NAME.test(name))
      .map(
        ({ name, type, value, variablesReference: reference }) =>
          `${truncateValue(type ? `${name}: ${type}` : name)} = ${truncateValue(value)}${formatReference(reference)}`,
      )
    const more = lines.length > MAX_VARIABLES ? ['[There are more. Use evaluate.]'] : []
    return [...lines.slice(0, MAX_VARIABLES), ...more].join('\n')
  }

  #isDenied({ source: { path = '' } = {} }: DebugProtocol.StackFrame): boolean {
    return isAbsolute(path) && isReadDenied(this.#conversation, path)
  }

  #formatLocation(frame: DebugProtocol.StackFrame): string {
    if (this.#isDenied(frame)) return 'a file that a Read rule denies'
    const { cwd } = this.#conversation
    const path = frame.source?.path
    return path ? `${frame.name} at ${isInside(cwd, path) ? relative(cwd, path) : path}:${frame.line}` : frame.name
  }

  #formatSourceLine({ source: { path = '' } = {}, line }: DebugProtocol.StackFrame): string | undefined {
    const stats = isAbsolute(path) && mayRead(this.#conversation, path) ? statIfPresent(path) : undefined
    const text = stats?.isFile() && stats.size <= MAX_SOURCE_BYTES ? readText(path, MAX_SOURCE_BYTES) : undefined
    const source = text?.split('\n')[line - 1]
    return source && `> ${truncateValue(source.trim())}`
  }
}

const formatReference = (reference: number): string => (reference > 0 ? ` [ref ${reference}]` : '')

/** Preserves whitespace, since it may be the bug. */
const truncateValue = (value: string): string =>
  value.length > MAX_LINE_LENGTH ? `${value.slice(0, MAX_LINE_LENGTH).toWellFormed()}…` : value
