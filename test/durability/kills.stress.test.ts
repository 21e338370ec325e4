import { lstatSync, readdirSync, readFileSync } from 'node:fs'
import { getFuzzOptions, mockToolCall, waitUntil } from '@reins/testkit'
import * as fc from 'fast-check'
import { afterAll, expect, test } from 'vitest'
import { anthropic } from '../../packages/models/test/vendors/anthropic.ts'
import { FILES, startTask, SUMMARY } from './task.ts'
import { spawnWithKillPoint } from './kill-points.ts'

const ARGS = ['--dangerously-skip-permissions']
const fraction = fc.noBias(fc.integer({ min: 0, max: 999 })).map((thousandths) => thousandths / 1000)
const samples = await fc.sample(fc.tuple(fraction, fraction, fraction), getFuzzOptions(15))

let baseline
const killStats = []

/** Runs the task until `killPoint`: during a file system operation, or a delay after a request. */
async function runUntilKilled(task, killPoint = {}) {
  const { testEnv, requests } = task
  const { child, done } = spawnWithKillPoint(testEnv, ['-p', 'Do the task', ...ARGS], killPoint)
  child.stdin.end()
  task.onRequest = () =>
    requests.length === killPoint.request && setTimeout(() => child.kill('SIGKILL'), killPoint.delay)
  task.onRequest()
  return done
}

/** Measures an uninterrupted run: its file system operations by kind, and the intervals between requests. */
async function measureBaseline() {
  using task = await startTask()
  const start = performance.now()
  expect(await runUntilKilled(task)).toMatchObject({ code: 0, stderr: expect.not.stringContaining('rror') })
  for (const [name, [, after]] of Object.entries(FILES)) expect(task.testEnv.read(name) === after, name).toBe(true)
  expect(task.requests.map(({ requester }) => requester)).toContain('summary')
  const times = [start, ...task.requests.map(({ request }) => request.receivedAtMs), performance.now()]
  return {
    changes: [...Map.groupBy(task.testEnv.read('~/changes').trim().split('\n'), (kind) => kind)],
    gaps: times.slice(1).map((time, index) => time - times[index]),
    summary: task.requests.findIndex(({ requester }) => requester === 'summary') + 1,
  }
}

/** Rotates through kinds of kill point, so that short phases get as many kills as long ones. */
async function selectKillPoint(number, [a, b, c]) {
  const { changes, gaps, summary } = await (baseline ??= measureBaseline())
  const afterRequest = (request) => ({ request, delay: gaps[request] * b })
  const duringOperation = (pattern) => {
    const kinds = changes.filter(([kind]) => pattern.test(kind))
    const [kind, { length }] = kinds[Math.floor(a * kinds.length)]
    return { kind, index: Math.floor(b * length), share: c }
  }
  const any = Math.floor(a * gaps.length)
  const candidates = [
    afterRequest(any),
    duringOperation(/ project /),
    duringOperation(/ home /),
    duringOperation(/write home session/),
    afterRequest(any),
    duringOperation(/ home /),
    duringOperation(/write project linked/),
    afterRequest(summary),
  ]
  return candidates[number % candidates.length]
}

/** A run may be faster than the baseline and finish first. It is then retried with an earlier kill point. */
async function runKilledTask(number, [a, b, c]) {
  const killPoint = await selectKillPoint(number, [a, b, c])
  const task = await startTask()
  if ((await runUntilKilled(task, killPoint)).signal === 'SIGKILL') return { task, killPoint }
  task[Symbol.dispose]()
  return runKilledTask(number, [a * 0.9, b / 2, c])
}

function listProcesses({ home }) {
  return readdirSync('/proc').filter((pid) => {
    try {
      return /^\d+$/.test(pid) && readFileSync(`/proc/${pid}/environ`, 'latin1').includes(`HOME=${home}\0`)
    } catch {
      return false
    }
  })
}

function listCorruptFiles(testEnv) {
  const readIfPresent = (name) => (testEnv.exists(name) ? testEnv.read(name) : undefined)
  return Object.keys(FILES).filter((name) => !FILES[name].includes(readIfPresent(name)))
}

const listRequestBlocks = ({ body }) =>
  body.messages.flatMap(({ role, content }) => content.map((block) => ({ ...block, role, cache_control: undefined })))

function expectNothingLost(before, after, requesters) {
  const last = before.findLast(({ requester }) => requester === requesters[0])?.request
  if (!last) return
  const next = after.find(({ requester }) => requesters.includes(requester))?.request
  expect(next, `${requesters[0]} continues`).toBeDefined()
  const wasSummarised = before.some(({ requester }) => requester === 'summary')
  if (wasSummarised && next.hasUserText(SUMMARY) && !last.hasUserText(SUMMARY)) return
  expect(listRequestBlocks(next).slice(0, listRequestBlocks(last).length)).toEqual(listRequestBlocks(last))
}

test.for(samples.map((sample, number) => [number, sample]))('kill %i', async ([number, sample], { annotate }) => {
  const killed = await runKilledTask(number, sample)
  using task = killed.task
  const { testEnv, requests, scripts } = task
  await annotate(JSON.stringify(killed.killPoint))
  await waitUntil(() => listProcesses(testEnv).length === 0, 'every child to end')
  const before = requests.splice(0)
  task.onRequest = () => {}
  const isTorn = listCorruptFiles(testEnv).includes('linked.txt')
  killStats.push({
    how: killed.killPoint.kind ?? 'by the clock',
    during: before.at(-1)?.requester ?? 'start-up',
    requests: `${Math.floor(before.length / 5) * 5}+`.padStart(3),
    isTorn,
  })

  if (isTorn) {
    const { stderr } = await testEnv.run(['-p', '-c', '/rewind recover'])
    expect(stderr).toMatch(/linked\.txt, which may be half written\. \/rewind recover/)
  }
  expect(listCorruptFiles(testEnv)).toEqual([])

  const subagents = ['helper', 'watcher'].filter((name) => before.some(({ requester }) => requester === name))
  scripts.main.unshift(...subagents.map((to) => mockToolCall('SendMessage', { to, message: 'Go on' })))
  const resumed = await testEnv.run(['-p', 'Go on', '--continue', ...ARGS])
  if (before.length === 0 && resumed.stderr.includes('no conversation to continue')) return
  expect(resumed).toMatchObject({ code: 0, stdout: 'Done.\n' })
  for (const { request } of requests) anthropic.check(request.body, { url: '/v1/messages', ...request }, new Map())
  for (const requesters of [['main', 'summary'], ['helper'], ['watcher']])
    expectNothingLost(before, requests, requesters)

  const tally = testEnv.read('~/tally').split('\n')
  expect(tally).toEqual([...new Set(tally)])
  expect(listCorruptFiles(testEnv)).toEqual([])
  expect(testEnv.read('twin.txt')).toBe(testEnv.read('linked.txt'))
  expect(lstatSync(testEnv.resolvePath('symlink.txt')).isSymbolicLink()).toBe(true)
  const names = testEnv.runShell('git ls-files --others').trim().split('\n')
  expect(names.filter((name) => !(name in FILES))).toEqual(['symlink.txt', 'twin.txt'])
  await waitUntil(() => listProcesses(testEnv).length === 0, 'every child to end')
})

afterAll(() => {
  for (const aspect of ['how', 'during', 'requests', 'isTorn']) {
    const counts = [...Map.groupBy(killStats, (kill) => kill[aspect])].map(
      ([value, { length }]) => `${value}: ${length}`,
    )
    if (process.env.FUZZ_RUNS) console.log([`Kills, by "${aspect}"`, ...counts.toSorted()].join('\n  '))
  }
})
