import { isInside } from '@reins/base'
import { type Project, TRUST_HINT } from '@reins/config'
import { isReadDenied } from '@reins/permissions'
import type { WalkOptions } from './walk.ts'

/**
 * Creates walk options for project files. Symlinks may not resolve to a read-denied path, or outside `boundary` if set.
 */
export function createConfinedWalk(project: Project, boundary: string | undefined): WalkOptions {
  const { report } = project
  return {
    report,
    mayFollow({ path: file, realPath }) {
      if (boundary !== undefined && !isInside(boundary, realPath)) {
        report({ kind: 'held', file, message: 'symlinks that leave the project', fix: TRUST_HINT })
        return false
      }
      if (realPath === file || !isReadDenied(project, realPath)) return true
      report({ kind: 'ignored', file, message: `Not loaded, because a rule denies reading ${realPath}.` })
      return false
    },
  }
}
