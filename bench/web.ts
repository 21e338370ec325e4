// `npm run bench:web`: measures how soon `reins web` prints its URL, and the cost of ten concurrent conversations.
// docs/web.md describes the method.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import {
  createTestEnvironment,
  mockText,
  mockToolCall,
  type RunningProcess,
  type TestEnvironment,
  waitUntil,
} from '@reins/testkit'
import { median, range } from './statistics.ts'

const CONVERSATION_COUNT = 10
const STEP_COUNT = 30

const { values: options } = parseArgs({ options: { vs: { type: 'string' }, runs: { type: 'string', default: '5' } } })
const peer = options.vs && resolve(process.env['INIT_CWD'] ?? '.', options.vs)

async function startServer(testEnv: TestEnvironment): Promise<RunningProcess & { url: string; ms: number }> {
  const startedAt = performance.now()
  const running = testEnv.spawn(['web', '--no-open', '--port', '0'])
  const ended = running.done.then(({ stderr }) => assert.fail(stderr))
  for (;;) {
    await Promise.race([once(running.child.stdout, 'data'), ended])
    const [url] = /http:\S+/.exec(running.output.stdout) ?? []
    if (url) return { ...running, url, ms: performance.now() - startedAt }
  }
}

/** Times the second start in a fresh home, after first-run setup. */
async function measureStartMs(executable?: string): Promise<number> {
  using testEnv = await createTestEnvironment()
  if (executable) testEnv.command = [executable]
  const first = await startServer(testEnv)
  first.child.kill()
  await first.done
  return (await startServer(testEnv)).ms
}

/** Each conversation has its own directory, and none gets its last reply until all have requested it. */
async function measurePeakMiB(): Promise<number> {
  using testEnv = await createTestEnvironment()
  const { url, child } = await startServer(testEnv)
  const cookie = (await fetch(url)).headers.getSetCookie().join().replace(/;.*/, '')
  const api = async (method: string, payload: object): Promise<string> => {
    const body = JSON.stringify({ type: 'client-request', rpcId: crypto.randomUUID(), method, payload })
    const headers = { cookie, 'content-type': 'application/json' }
    return (await fetch(new URL(`/api/${method}`, url), { method: 'POST', headers, body })).text()
  }
  const runConversation = async (index: number): Promise<void> => {
    const [sessionId, marker, directory] = [crypto.randomUUID(), `PROMPT-${index}-`, `part-${index}`]
    const files = range(STEP_COUNT).map((step) => testEnv.resolvePath(`${directory}/file-${step}.js`))
    for (const file of files) testEnv.write({ [file]: `export const value = '${file}'\n`.repeat(40) })
    const reads = files.map((file) => mockToolCall('Read', { file_path: file }))
    const requests = testEnv.model.addScript(marker, [
      ...reads,
      () => allConversations.then(() => mockText('finished')),
    ])
    await api('session.create', { sessionId, cwd: testEnv.resolvePath(directory) })
    await api('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: marker }] })
    await waitUntil(() => requests.length > STEP_COUNT, 'the last step', 120_000)
    assert.match(requests.at(-1)?.lastResult.text ?? '', /export const value/)
  }
  const allConversations = Promise.all(range(CONVERSATION_COUNT).map(runConversation))
  await allConversations
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) / 1024
}

const reinsSamples: number[] = []
const peerSamples: number[] = []
for (const _ of range(Number(options.runs))) {
  reinsSamples.push(await measureStartMs())
  if (peer) peerSamples.push(await measureStartMs(peer))
}
const [reins, vs] = [Math.round(median(reinsSamples)), Math.round(median(peerSamples))]
console.table({
  'ms to the URL': { reins, ...(peer && { vs, ratio: Number((reins / vs).toFixed(2)) }) },
  [`peak MiB, ${CONVERSATION_COUNT} conversations`]: { reins: Math.round(await measurePeakMiB()) },
})
