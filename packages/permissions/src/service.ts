import type { Context } from '@deepseek-ai/cordis'
import type { PermissionService } from '@reins/runtime'
import { withApprovalLock } from './approval/approval.ts'
import { authorizeToolCall } from './authorize.ts'
import { listWrittenFiles, writeCompanionFile } from './call-files.ts'
import { explainCall } from './explain.ts'
import { getWorkingDirectories, listAddedDirectories } from './files/directories.ts'
import { isLimitedToWorkingDirectories } from './files/directory-limits.ts'
import { isAgentWritable } from './files/executables.ts'
import { getInitialMode } from './modes/modes.ts'
import { PROPOSAL_SERVICE } from './proposals/service.ts'
import { listRuleGlobs } from './rules/file-access.ts'
import { isToolDenied } from './rules/policy.ts'
import { isGitSafe, outlineCommand } from './shell-analysis.ts'

export const name = 'reins-permission-service'

export function apply(ctx: Context): void {
  ctx.provide('permissions', {
    explainCall,
    isToolDenied,
    listRuleGlobs,
    getWorkingDirectories,
    isLimitedToWorkingDirectories,
    isAgentWritable,
    isGitSafe,
    outlineCommand,
    listWrittenFiles,
    writeCompanionFile,
    withApprovalLock,
    authorizeToolCall,
    getInitialMode,
    listAddedDirectories,
  } satisfies PermissionService)
  ctx.provide('proposals', PROPOSAL_SERVICE)
}
