import { join } from 'node:path'
import { editJsonFile, getErrorMessage, readVersionedJson } from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import type { Project } from '@reins/config'

const FORMAT_VERSION = 1

const getApprovalsPath = ({ paths }: Project): string => join(paths.reinsHome, 'instruction-approvals.json')
const getProjectKey = ({ repository, root }: Project): string => repository?.mainRoot ?? root

/**
 * Returns whether the user allows this project's instructions to import `realPath`, which is outside the project.
 * Undefined if not asked yet.
 */
export function getImportApproval(project: Project, realPath: string): boolean | undefined {
  const answer = getValueAtPath(readApprovals(project), ['projects', getProjectKey(project), realPath])
  if (typeof answer === 'boolean') return answer
  const inClaudeCode = [project.directory, getProjectKey(project)].some(
    (directory) =>
      getValueAtPath(project.claudeState, ['projects', directory, 'hasClaudeMdExternalIncludesApproved']) === true,
  )
  return inClaudeCode || undefined
}

/** An answer covers only `realPaths`, so an import that a later commit adds needs its own approval. */
export function recordApproval(project: Project, realPaths: string[], isAllowed: boolean): Promise<void> {
  return editJsonFile(getApprovalsPath(project), () => {
    readVersionedJson(getApprovalsPath(project), FORMAT_VERSION)
    return [
      [['version'], FORMAT_VERSION],
      ...realPaths.map((realPath): [string[], boolean] => [['projects', getProjectKey(project), realPath], isAllowed]),
    ]
  })
}

function readApprovals(project: Project): unknown {
  try {
    return readVersionedJson(getApprovalsPath(project), FORMAT_VERSION)
  } catch (error) {
    project.report({ kind: 'broken', message: getErrorMessage(error) })
    return undefined
  }
}
