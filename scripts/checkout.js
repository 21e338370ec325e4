// The scripts beside this one are JavaScript where an older Node must run far enough to print the upgrade message.
import { join, resolve } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('..', import.meta.url))
export const DIST = join(ROOT, 'packages/launcher/dist')
export const PROGRAM = join(DIST, 'reins.js')
export const PNPM = 'pnpm@12.32.0'

/**
 * npm runs a script in the checkout, but a path among its arguments is relative to the caller's working directory.
 * @param {string} path
 */
export const resolveCallerPath = (path) => resolve(process.env['INIT_CWD'] ?? '', path)
