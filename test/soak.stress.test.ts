import { expect, test } from 'vitest'
import { Monitor } from '../bench/soak/monitor.ts'
import { runPrintSoak, runTerminalSoak } from '../bench/soak/runs.ts'
import { startProject } from '../bench/soak/task.ts'

// A short `npm run bench:soak`. Memory and time are left to the benchmark.
test.runIf(process.platform === 'linux').each([
  ['print mode', runPrintSoak, 80],
  ['the terminal', runTerminalSoak, 32],
])('in %s, descriptors and processes level off, and no process is left', async (_, run, length) => {
  using testEnv = await startProject()
  const monitor = new Monitor(testEnv)
  const { subagents } = await run(testEnv, monitor, { length, intervalCount: 4 })
  expect(subagents).toBeGreaterThanOrEqual(3)
  // The first stretch starts long-lived processes, and the first compaction opens one descriptor.
  const [, early, , late] = Object.values(monitor.rows)
  expect(late.descriptors).toBeLessThanOrEqual(early.descriptors + 1)
  expect(late.processes).toBeLessThanOrEqual(early.processes)
  expect(await monitor.listLeakedProcesses()).toEqual([])
})
