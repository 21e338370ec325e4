// `npm run bench:soak`: shows whether resource usage levels off in a long run. docs/performance.md describes the
// method.
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { Monitor } from './soak/monitor.ts'
import { runPrintSoak, runTerminalSoak } from './soak/runs.ts'
import { FLAGS, startProject } from './soak/task.ts'
import { runTurn } from './turn.ts'

const RUNS = { print: { run: runPrintSoak, length: 3000 }, terminal: { run: runTerminalSoak, length: 1000 } }
const INTERVAL_COUNT = 10

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { length: { type: 'string' }, snapshot: { type: 'string' } },
})
if (!/^[1-9]\d*00$/.test(options.length ?? '100') || names.some((name) => !Object.hasOwn(RUNS, name))) {
  console.error('usage: npm run bench:soak -- [print|terminal] [--length HUNDREDS] [--snapshot FILE]')
  process.exit(2)
}
const snapshot = options.snapshot && resolve(process.env['INIT_CWD'] ?? '.', options.snapshot)

for (const [name, { run, length }] of Object.entries(RUNS)) {
  if (names.length > 0 && !names.includes(name)) continue
  using testEnv = await startProject()
  await runTurn(testEnv)
  const monitor = new Monitor(testEnv)
  monitor.enableHeapProbe(snapshot)
  const stats = await run(testEnv, monitor, { length: Number(options.length ?? length), intervalCount: INTERVAL_COUNT })
  const leakedPids = await monitor.listLeakedProcesses()
  console.log(`${name}: ${stats.summaries} summaries, ${stats.subagents} subagents`)
  console.table(monitor.rows)
  console.log(`Processes left behind: ${leakedPids.join(' ') || 'none'}`)
  if (leakedPids.length > 0) process.exitCode = 1
  const resumed = await runTurn(testEnv, [], ['--continue', ...FLAGS])
  console.log(`Resuming it: ${Math.round(resumed.firstRequestMs)} ms, ${Math.round(resumed.peakMiB)} MiB at the peak\n`)
}
