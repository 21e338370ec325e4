// `npm run bench`: measures Reins against a scripted model, alternating with a second program. docs/performance.md
// describes the method.
import { resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { createTestEnvironment } from '@reins/testkit'
import { median, range } from './statistics.ts'
import { runTurn } from './turn.ts'
import { type Figures, REINS_ONLY_WORKLOADS, type Workload, workloads } from './workloads.ts'

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: { vs: { type: 'string' }, runs: { type: 'string', default: '5' }, json: { type: 'boolean' } },
})
const runs = Number(options.runs)
if (!(runs >= 1) || names.some((name) => !Object.hasOwn(workloads, name))) {
  console.error(`usage: npm run bench -- [--vs PATH] [--runs N] [--json] [${Object.keys(workloads).join('|')}]...`)
  process.exit(2)
}
const peer = options.vs && resolve(process.env['INIT_CWD'] ?? '.', options.vs)

/** Takes one measurement in a fresh home and project, after one warm-up turn. */
async function measureWorkload(workload: Workload, executable?: string): Promise<Figures> {
  using testEnv = await createTestEnvironment()
  if (executable) testEnv.command = [executable]
  // The peer is measured without its telemetry and update checks, which Reins does not have.
  testEnv.env['CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC'] = '1'
  await runTurn(testEnv)
  return await workload(testEnv)
}

const roundFigure = (value: number): number => Number(value.toPrecision(3))
const table: Record<string, Figures> = {}

for (const [name, workload] of Object.entries(workloads)) {
  if (names.length > 0 && !names.includes(name)) continue
  const hasPeer = Boolean(peer) && !REINS_ONLY_WORKLOADS.has(name)
  const reinsSamples: Figures[] = []
  const peerSamples: Figures[] = []
  for (const _ of range(runs)) {
    reinsSamples.push(await measureWorkload(workload))
    if (hasPeer) peerSamples.push(await measureWorkload(workload, peer))
  }
  for (const figure of Object.keys(reinsSamples[0] ?? {})) {
    const getMedian = (samples: Figures[]): number => median(samples.flatMap((sample) => sample[figure] ?? []))
    const [reins, vs] = [getMedian(reinsSamples), getMedian(peerSamples)]
    table[`${name}: ${figure}`] = {
      reins: roundFigure(reins),
      ...(hasPeer && { vs: roundFigure(vs), ratio: roundFigure(reins / vs) }),
    }
  }
}

if (options.json) console.log(JSON.stringify(table))
else console.table(table)
