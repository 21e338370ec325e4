// Makes a program repeat the tool calls of a transcript in a temporary project, and prices the requests that it sends.
import { once } from 'node:events'
import { posix } from 'node:path'
import {
  createTestEnvironment,
  mockText,
  mockToolCalls,
  type ModelRequest,
  type ScriptStep,
  type TestEnvironment,
} from '@reins/testkit'
import type { RecordedCall, Transcript } from './transcript.ts'

const TIMEOUT_MS = 600_000
const BYTES_PER_TOKEN = 4

export interface Program {
  /** Undefined for this checkout's Reins. */
  executable?: string
  args: string[]
  model: string
}

/** Multiples of the price of an uncached input token. */
export interface CachePrices {
  read: number
  write: number
}

export interface ReplayResult {
  /** In uncached input tokens. */
  inputCost: number
  visibleEditTargets: number
}

export async function replayTranscript(
  { cwd, replies }: Transcript,
  program: Program,
  prices: CachePrices,
): Promise<ReplayResult> {
  using testEnv = await createTestEnvironment({
    'print-recorded': '#!/bin/sh\ncat "$(dirname "$0")/.recorded/$1"\n',
    '.gitignore': '.recorded\n',
  })
  if (program.executable) testEnv.command = [program.executable]
  let callIndex = 0
  let visibleEditTargets = 0
  const steps = replies.map(({ text, toolCalls }): ScriptStep => (request) => {
    visibleEditTargets += toolCalls.filter((call) => isEditTargetVisible(call, request)).length
    const { content } = mockToolCalls(...toolCalls.map((call) => prepareToolCall(testEnv, cwd, call, callIndex++)))
    return { content: [...(text.trim() ? mockText(text).content : []), ...content] }
  })
  const requests = testEnv.model.addScript('REPLAY', [...steps, mockText('finished')])
  const { child, done } = testEnv.spawn(['-p', 'REPLAY', '--permission-mode', 'bypassPermissions', ...program.args], {
    env: { ANTHROPIC_MODEL: program.model, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', IS_SANDBOX: '1' },
  })
  child.stdin.end()
  const run = await Promise.race([done, once(AbortSignal.timeout(TIMEOUT_MS), 'abort').then(() => undefined)])
  if (!run) throw new Error(`The replay timed out after ${TIMEOUT_MS} ms.`)
  if (requests.length <= steps.length || !run.stdout.includes('finished'))
    throw new Error(
      `The replay ended after ${requests.length} of ${steps.length + 1} requests: ${(run.stderr || run.stdout).trim()}`,
    )
  return { inputCost: computeInputCost(testEnv.model.requests, prices), visibleEditTargets }
}

/** Writes the files that `call` needs, and returns the name and input of the call that reproduces it. */
function prepareToolCall(
  testEnv: TestEnvironment,
  cwd: string,
  { name, input, output, isError, details }: RecordedCall,
  callIndex: number,
): [name: string, input: object] {
  if (typeof input['file_path'] === 'string' && !isError) {
    const path = testEnv.resolvePath(toProjectPath(cwd, input['file_path']))
    const readCurrentText = (): string | undefined => (testEnv.exists(path) ? testEnv.read(path) : undefined)
    if (name === 'Read' && typeof details?.file?.content === 'string') {
      const { content, startLine = 1, numLines = 0 } = details.file
      const currentText = readCurrentText()
      const currentLines = currentText?.split('\n') ?? []
      const lineCount = input['offset'] || input['limit'] ? Math.max(currentLines.length, startLine - 1) : 0
      const text = Array.from({ length: lineCount }, (_, index) => currentLines[index] ?? '')
        .toSpliced(startLine - 1, numLines, content)
        .join('\n')
      if (text !== (currentText ?? '')) testEnv.write({ [path]: text })
      return [name, { ...input, file_path: path }]
    }
    if (name === 'Edit' || name === 'Write') {
      const originalText = details?.originalFile
      if (typeof originalText === 'string' && originalText !== readCurrentText())
        testEnv.write({ [path]: originalText })
      return [name, { ...input, file_path: path }]
    }
  }
  testEnv.write({ [`.recorded/${callIndex}`]: output })
  if (name !== 'Bash') return ['Bash', { command: `cat .recorded/${callIndex}`, description: JSON.stringify(input) }]
  // The recorded command follows `exit`, so that it is in the history but never runs.
  const command = `./print-recorded ${callIndex}\nexit\n${String(input['command'])}`
  return [name, { command, description: input['description'] }]
}

/** Maps any recorded path, inside `cwd` or not, to a path under the project's `src`. */
function toProjectPath(cwd: string, recordedPath: string): string {
  const [base, path] = [cwd.replaceAll('\\', '/'), recordedPath.replaceAll('\\', '/')]
  const segments = posix.relative(posix.resolve('/', base), posix.resolve('/', path)).split('/')
  return posix.join('src', ...segments.filter((segment) => segment !== '..'))
}

/** Whether `call` is an Edit, and the longest line of its `old_string` is in the request that it answers. */
function isEditTargetVisible({ name, input, isError }: RecordedCall, { body }: ModelRequest): boolean {
  if (name !== 'Edit' || isError || typeof input['old_string'] !== 'string') return false
  const lines = input['old_string'].split('\n').map((line) => line.trim())
  const [longestLine] = lines.toSorted((a, b) => b.length - a.length)
  return JSON.stringify(body.messages).includes(JSON.stringify(longestLine).slice(1, -1))
}

/** The leading blocks that equal those of the previous request are cache reads, and the rest are cache writes. */
function computeInputCost(requests: ModelRequest[], prices: CachePrices): number {
  let previousBlocks: string[] = []
  let cost = 0
  for (const request of requests) {
    const blocks = serializeBlocks(request)
    let isCached = true
    for (const [index, block] of blocks.entries()) {
      isCached &&= block === previousBlocks[index]
      cost += (Buffer.byteLength(block) / BYTES_PER_TOKEN) * (isCached ? prices.read : prices.write)
    }
    previousBlocks = blocks
  }
  return Math.round(cost)
}

/** Returns the blocks that a prefix cache compares, without their breakpoints. */
function serializeBlocks({ body: { tools = [], system = '', messages } }: ModelRequest): string[] {
  const blocks = messages.flatMap(({ content = [] }) =>
    typeof content === 'string' ? [{ type: 'text', text: content }] : content,
  )
  return [tools, system, ...blocks].map((block) =>
    JSON.stringify(block, (key, value: unknown) => (key === 'cache_control' ? undefined : value)),
  )
}
