import { statSync } from 'node:fs'

/** Returns the ctime of `path`, or undefined if it is missing or inaccessible; the code that reads it reports that. */
export function getChangeTime(path: string): number | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })?.ctimeMs
  } catch {
    return undefined
  }
}
