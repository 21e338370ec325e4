import type { Project } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import type { SessionServers } from './session-servers.ts'
import type { ProjectServers } from './project-servers.ts'

/** Contains only the conversations that have used a server, so the others have no overhead. */
export const serversByConversation = new WeakMap<Conversation, SessionServers>()

/** Likewise for projects. */
export const serversByProject = new WeakMap<Project, ProjectServers>()
