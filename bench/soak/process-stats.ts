// The resource usage of a running process, read from /proc.
import { readdirSync, readFileSync } from 'node:fs'

const MS_PER_TICK = 10

/** Returns an empty string if the process has exited. */
function readProcFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'utf8')
  } catch {
    return ''
  }
}

/** Returns the fields of `/proc/PID/stat`, starting at the state. */
const readStatFields = (pid: number): string[] => readProcFile(pid, 'stat').split(') ').at(-1)?.split(' ') ?? []

const ticksToMs = (fields: string[]): number => fields.reduce((sum, ticks) => sum + Number(ticks), 0) * MS_PER_TICK

export const readOwnCpuMs = (pid: number): number => ticksToMs(readStatFields(pid).slice(11, 13))

/** Includes the CPU time of reaped children. */
export const readTotalCpuMs = (pid: number): number => ticksToMs(readStatFields(pid).slice(11, 15))

export const readResidentMiB = (pid: number): number =>
  Number(/VmRSS:\s+(\d+)/.exec(readProcFile(pid, 'status'))?.[1]) / 1024

export const countDescriptors = (pid: number): number => readdirSync(`/proc/${pid}/fd`).length

/** Zombies included. */
export const listDescendants = (pid: number): number[] => {
  const parents = Map.groupBy(listAllPids(), (other) => Number(readStatFields(other)[1]))
  const listBelow = (parent: number): number[] =>
    (parents.get(parent) ?? []).flatMap((child) => [child, ...listBelow(child)])
  return listBelow(pid)
}

export const isAlive = (pid: number): boolean => !['', 'Z'].includes(readStatFields(pid)[0] ?? '')

const listAllPids = (): number[] => readdirSync('/proc').map(Number).filter(Number.isInteger)
