import { isInside, resolveRealPath } from '@reins/base'
import type { Conversation } from '@reins/runtime'
import { getWorkingDirectories } from './directories.ts'

/** Whether the agent could have written the executable at `path`, in which case its name cannot be trusted. */
export const isAgentWritable = (conversation: Conversation, path: string): boolean =>
  [conversation.project.root, ...getWorkingDirectories(conversation)].some(
    (directory) => isInside(directory, path) || isInside(directory, resolveRealPath(path)),
  )
