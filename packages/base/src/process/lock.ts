import { randomUUID } from 'node:crypto'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { listDirectory } from '../util/files.ts'
import { getProcessIdentity, isProcessAlive } from './identity.ts'

/**
 * Acquires the exclusive lock `id` in the directory `locks`. Returns the function that releases it, or undefined if a
 * live process holds it.
 *
 * Each contender creates a file named after its process and then checks for other files. A dead owner's lock therefore
 * needs neither stealing nor a staleness timeout. Simultaneous contenders both back off, which is safe.
 */
export function tryAcquireLock(locks: string, id: string): (() => void) | undefined {
  const ownFile = `${id}.${getProcessIdentity()}.${randomUUID()}`
  const removeLockFile = (name: string): void => rmSync(join(locks, name), { force: true })
  mkdirSync(locks, { recursive: true, mode: 0o700 })
  writeFileSync(join(locks, ownFile), '')
  const otherFiles = listDirectory(locks).filter((name) => name !== ownFile && name.startsWith(`${id}.`))
  const staleFiles = otherFiles.filter((name) => !isProcessAlive(name.slice(id.length + 1)))
  staleFiles.forEach(removeLockFile)
  if (staleFiles.length === otherFiles.length) return () => removeLockFile(ownFile)
  removeLockFile(ownFile)
  return undefined
}
