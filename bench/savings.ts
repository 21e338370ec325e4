// `reins savings` on a gigabyte of transcripts, in three shapes.
import assert from 'node:assert/strict'
import { appendFileSync, mkdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { TestEnvironment } from '@reins/testkit'
import { readTotalCpuMs } from './soak/process-stats.ts'
import { range } from './statistics.ts'
import type { Figures, Workload } from './workloads.ts'

const TOTAL_BYTES = 1e9
const SAMPLE_INTERVAL_MS = 50
const STEPS_PER_TURN = 12
const STEPS_PER_COMPACTION = 84

interface Shape {
  fileBytes: number
  /** The size of the copy of each result that Claude Code saves but does not send. */
  copyBytes?: number
}

export const savingsWorkloads: Record<string, Workload> = {
  'savings-many-files': (testEnv) => measureSavings(testEnv, { fileBytes: 400_000 }),
  'savings-one-file': (testEnv) => measureSavings(testEnv, { fileBytes: TOTAL_BYTES }),
  'savings-long-lines': (testEnv) => measureSavings(testEnv, { fileBytes: TOTAL_BYTES, copyBytes: 250_000_000 }),
}

function createCall(step: number): { name: string; input: object; output: string } {
  const lineNumbers = range(20 + ((step * 37) % 160))
  if (step % 2 === 0) {
    const output = lineNumbers.map((line) => `${line + 1}\t  const value${line} = compute(${step}, "row")`).join('\n')
    return { name: 'Read', input: { file_path: `/src/module${step % 50}.ts` }, output }
  }
  const output = lineNumbers
    .map((line) => `test/unit${line}.test.ts > case ${step} passed in ${line % 9} ms`)
    .join('\n')
  return { name: 'Bash', input: { command: 'npm test' }, output }
}

/** Writes the transcripts, with a distinct ID for each message. Returns the number of requests. */
function writeTranscripts(root: string, { fileBytes, copyBytes }: Shape): number {
  let lineCount = 0
  let requestCount = 0
  for (const fileIndex of range(TOTAL_BYTES / fileBytes)) {
    const directory = join(root, `-work-project${fileIndex % 20}`)
    mkdirSync(directory, { recursive: true })
    let promptTokens = 0
    for (let step = 0, size = 0; size < fileBytes; step++) {
      const id = `id-${++requestCount}`
      const { name, input, output } = createCall(requestCount)
      const isCompacted = step % STEPS_PER_COMPACTION === 0
      const writtenTokens = isCompacted ? 25_000 : Math.ceil(createCall(requestCount - 1).output.length / 3) + 100
      if (isCompacted) promptTokens = 0
      const usage = {
        input_tokens: 3,
        cache_read_input_tokens: promptTokens,
        cache_creation_input_tokens: writtenTokens,
        output_tokens: 100,
      }
      promptTokens += writtenTokens
      const reply = { id, model: 'claude-sonnet-4-5', usage, content: [{ type: 'tool_use', id, name, input }] }
      const entries = [
        ...(isCompacted && step > 0 ? [{ type: 'system', subtype: 'compact_boundary' }] : []),
        ...(step % STEPS_PER_TURN === 0 ? [{ type: 'user', message: { content: 'Continue.' } }] : []),
        { type: 'assistant', requestId: id, message: reply },
        {
          type: 'user',
          message: { content: [{ type: 'tool_result', tool_use_id: id, content: output }] },
          toolUseResult: { stdout: copyBytes ? output.repeat(copyBytes / output.length) : output },
        },
      ]
      // Each turn follows a pause of ten minutes.
      const timestamp = new Date(Date.UTC(2026, 0) + requestCount * 5000 + Math.floor(step / STEPS_PER_TURN) * 600_000)
      const text = entries
        .map((entry) => ({ parentUuid: `line-${lineCount}`, uuid: `line-${++lineCount}`, timestamp, ...entry }))
        .map((entry) => `${JSON.stringify(entry)}\n`)
        .join('')
      appendFileSync(join(directory, `${fileIndex}.jsonl`), text)
      size += text.length
    }
  }
  return requestCount
}

async function measureSavings(testEnv: TestEnvironment, shape: Shape): Promise<Figures> {
  const requestCount = writeTranscripts(testEnv.resolvePath('~/.claude/projects'), shape)
  const start = performance.now()
  const { child, done } = testEnv.spawn(['savings', '--json'])
  let peakKiB = 0
  let cpuMs = 0
  // A process keeps its entry in /proc until Node has set its exit status.
  while (child.exitCode === null && child.signalCode === null) {
    peakKiB = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1] ?? peakKiB)
    cpuMs = readTotalCpuMs(child.pid ?? 0)
    await setTimeout(SAMPLE_INTERVAL_MS)
  }
  const { stdout, stderr } = await done
  assert(stdout.includes(`"requestCount": ${requestCount},`) && stdout.includes('"brokenLineCount": 0'), stderr)
  return { 's for 1 GB': (performance.now() - start) / 1000, 'CPU s': cpuMs / 1000, 'peak MiB': peakKiB / 1024 }
}
