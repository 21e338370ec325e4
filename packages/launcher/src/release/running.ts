import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { hasCode, listDirectory } from '@reins/base'

/**
 * Returns the command lines of all processes as one string. A Reins command line contains the directory of its version.
 */
export function readAllCommandLines(): string {
  if (process.platform === 'darwin') {
    return execFileSync('/bin/ps', ['-Aww', '-o', 'args='], { encoding: 'utf8', maxBuffer: Infinity })
  }
  return listDirectory('/proc')
    .filter((name) => /^\d+$/.test(name))
    .map(readCommandLine)
    .join('\n')
}

function readCommandLine(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, 'utf8')
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ESRCH', 'EACCES', 'EPERM')) return ''
    throw error
  }
}
