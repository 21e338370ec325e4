import type { Project } from '@reins/config'
import type { Conversation } from '@reins/runtime'

/** The source of rules and directories: a conversation, or a project, which acts as a new conversation in it. */
export type PermissionScope = Conversation | Project

export const getScopeProject = (scope: PermissionScope): Project => ('project' in scope ? scope.project : scope)

export const getScopeCwd = (scope: PermissionScope): string => ('cwd' in scope ? scope.cwd : scope.directory)

/** Lists the conversation and its ancestors, innermost first. */
export function listConversationChain(scope: PermissionScope | undefined): Conversation[] {
  return scope && 'project' in scope ? [scope, ...listConversationChain(scope.parent)] : []
}
