import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { mockText, type ModelRequest, type ScriptStep, type TestEnvironment } from '@reins/testkit'
import { readTotalCpuMs } from './soak/process-stats.ts'

export interface Turn {
  requests: ModelRequest[]
  firstRequestMs: number
  wallMs: number
  peakMiB: number
  /** CPU time of the process tree between the first request and the last. */
  stepsCpuMs: number
}

let turnCount = 0

/** Runs one prompt through `steps`, and checks that the program executed every one. */
export async function runTurn(
  testEnv: TestEnvironment,
  steps: ScriptStep[] = [],
  args: string[] = [],
  prompt = '',
): Promise<Turn> {
  const marker = `PROMPT-${++turnCount}-`
  let peakMiB = 0
  const cpuSamplesMs: number[] = []
  const sampled = [...steps, mockText('finished')].map((step, index): ScriptStep => {
    if (index > 0 && index < steps.length) return step
    return (request) => {
      const { cpuMs, peakKiB } = readTreeUsage(child.pid ?? 0)
      cpuSamplesMs.push(cpuMs)
      peakMiB = peakKiB / 1024
      return typeof step === 'function' ? step(request) : step
    }
  })
  const requests = testEnv.model.addScript(marker, sampled)
  const start = performance.now()
  const { child, done } = testEnv.spawn(['-p', `${prompt} ${marker}`.trim(), ...args])
  child.stdin.end()
  const { stdout, stderr } = await done
  const wallMs = performance.now() - start
  assert.equal(stdout.trim(), 'finished', stderr)
  assert.equal(requests.length, steps.length + 1)
  assert(requests[0])
  const stepsCpuMs = (cpuSamplesMs.at(-1) ?? 0) - (cpuSamplesMs[0] ?? 0)
  return { requests, firstRequestMs: requests[0].receivedAtMs - start, wallMs, peakMiB, stepsCpuMs }
}

/** The milliseconds between consecutive requests. */
export function getStepDurations(requests: ModelRequest[]): number[] {
  return requests.slice(1).map((request, i) => request.receivedAtMs - (requests[i]?.receivedAtMs ?? 0))
}

/** The CPU time and the summed peak resident memory of a process and its descendants. */
function readTreeUsage(pid: number): { cpuMs: number; peakKiB: number } {
  try {
    const peakKiB = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0)
    return readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
      .map((child) => readTreeUsage(Number(child)))
      .reduce((sum, usage) => ({ cpuMs: sum.cpuMs + usage.cpuMs, peakKiB: sum.peakKiB + usage.peakKiB }), {
        cpuMs: readTotalCpuMs(pid),
        peakKiB,
      })
  } catch {
    // The process ended during the scan, or this is not Linux.
    return { cpuMs: 0, peakKiB: 0 }
  }
}
