import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { type TestEnvironment, waitUntil } from '@reins/testkit'
import { median } from '../statistics.ts'
import { countDescriptors, isAlive, listDescendants, readOwnCpuMs, readResidentMiB } from './process-stats.ts'

const HEAP_FILE = '~/heap'
const SNAPSHOT_TIMEOUT_MS = 300_000

export interface Row {
  'resident MiB': number
  'live MiB'?: number
  descriptors: number
  processes: number
  'ms a step': number
  'CPU ms a step': number
}

/** Samples one run of the program, and summarizes each interval in a row. */
export class Monitor {
  readonly rows: Record<string, Row> = {}
  pid = 0

  readonly #testEnv: TestEnvironment
  readonly #seenPids = new Set<number>()
  #samples: { resident: number; descriptors: number; processes: number }[] = []
  #stepDurations: number[] = []
  #cpuMs = 0

  constructor(testEnv: TestEnvironment) {
    this.#testEnv = testEnv
  }

  /**
   * Forces a garbage collection at the end of each interval, and records the live heap size. `snapshot` is overwritten
   * each time.
   */
  enableHeapProbe(snapshot?: string): void {
    const testEnv = this.#testEnv
    testEnv.command.splice(1, 0, '--expose-gc', '--require', join(import.meta.dirname, 'probe.cjs'))
    Object.assign(testEnv.env, { SOAK_HEAP_FILE: testEnv.resolvePath(HEAP_FILE), SOAK_SNAPSHOT: snapshot })
  }

  /** Records the time from one request to the next. */
  recordStep(ms: number): void {
    this.#stepDurations.push(ms)
  }

  takeSample(): void {
    const { pid } = this
    const descendantPids = listDescendants(pid)
    for (const child of descendantPids) this.#seenPids.add(child)
    this.#samples.push({
      resident: readResidentMiB(pid),
      descriptors: countDescriptors(pid),
      processes: descendantPids.length,
    })
  }

  async endInterval(name: string): Promise<void> {
    const [samples, stepDurations, cpuMs] = [this.#samples, this.#stepDurations, readOwnCpuMs(this.pid)]
    const roundFigure = (value: number): number => Number(value.toPrecision(3))
    this.rows[name] = {
      'resident MiB': roundFigure(median(samples.map(({ resident }) => resident))),
      ...(this.#testEnv.env['SOAK_HEAP_FILE'] && { 'live MiB': roundFigure(await this.#measureLiveHeapMiB()) }),
      // A leak raises the minimum, whereas work in progress raises only the other samples.
      descriptors: Math.min(...samples.map((sample) => sample.descriptors)),
      processes: Math.min(...samples.map((sample) => sample.processes)),
      'ms a step': roundFigure(median(stepDurations)),
      'CPU ms a step': roundFigure((cpuMs - this.#cpuMs) / stepDurations.length),
    }
    this.#samples = []
    this.#stepDurations = []
    this.#cpuMs = readOwnCpuMs(this.pid)
  }

  /** After the program has exited, lists its descendant processes that are still running. */
  async listLeakedProcesses(): Promise<number[]> {
    const listAlive = (): number[] => [...this.#seenPids].filter(isAlive)
    await waitUntil(() => listAlive().length === 0, 'the processes to end').catch(() => {})
    return listAlive()
  }

  async #measureLiveHeapMiB(): Promise<number> {
    const testEnv = this.#testEnv
    process.kill(this.pid, 'SIGUSR2')
    const bytes = await waitUntil(
      () => testEnv.exists(HEAP_FILE) && testEnv.read(HEAP_FILE),
      'the heap',
      SNAPSHOT_TIMEOUT_MS,
    )
    rmSync(testEnv.resolvePath(HEAP_FILE))
    return Number(bytes) / 2 ** 20
  }
}
