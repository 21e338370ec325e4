import { readFileSync } from 'node:fs'
import { hasCode } from '../util/errors.ts'

let cachedIdentity: string | undefined

/** Returns `PID.START_TIME`, for naming a file that is in use only while this process runs. */
export const getProcessIdentity = (): string =>
  (cachedIdentity ??= `${process.pid}.${readProcessStartTime(process.pid) ?? ''}`)

export function isProcessAlive(identity: string): boolean {
  const [pid, startTime] = identity.split('.')
  if (startTime) return readProcessStartTime(Number(pid)) === startTime
  try {
    return process.kill(Number(pid), 0)
  } catch (error) {
    return hasCode(error, 'EPERM')
  }
}

/**
 * Returns the start time from `/proc/PID/stat`, to detect PID reuse. Returns undefined for a zombie or missing process.
 */
function readProcessStartTime(pid: number): string | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8')
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
    return fields[0] === 'Z' ? undefined : fields[19]
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ESRCH')) return undefined
    throw error
  }
}
