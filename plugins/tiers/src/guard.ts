import { resolveRealPath } from '@reins/base'
import type { Conversation, ToolCall } from '@reins/core'
import { getTierMode } from './choices.ts'
import { describeCommandHazard, isSecretFile } from './hazards.ts'
import { isOnThinkTier, mayEscalate } from './tier-selection.ts'

/**
 * Whether the think tier wrote the latest reply. Its calls are authorized on that basis, even if the tier changes while
 * they run.
 */
const isReplyFromThinkTier = new WeakMap<Conversation, boolean>()

export const recordReplyTier = (conversation: Conversation): void =>
  void isReplyFromThinkTier.set(conversation, isOnThinkTier(conversation))

export const clearReplyTier = (conversation: Conversation): void => void isReplyFromThinkTier.delete(conversation)

export async function getDenialReason(call: ToolCall): Promise<string | undefined> {
  const { conversation } = call
  if (getTierMode(conversation) === 'off' || !conversation.project.settings.get('tiers.guard')) return undefined
  if (isReplyFromThinkTier.get(conversation) ?? isOnThinkTier(conversation)) return undefined
  const hazard = await describeCallHazard(call)
  return hazard && `${hazard} is left to the think tier. ${formatEscalationHint(conversation)}`
}

async function describeCallHazard(call: ToolCall): Promise<string | undefined> {
  const { tool, input, conversation } = call
  const access = tool.access(input, conversation)
  const script =
    access.kind === 'shell'
      ? await conversation.ctx.permissions.outlineCommand(conversation, access.command)
      : undefined
  return (
    script?.commands.flatMap(({ variants }) => variants.map(describeCommandHazard)).find(Boolean) ??
    describeSecretWrite(await call.conversation.ctx.permissions.listWrittenFiles(call)) ??
    (script?.opaqueReason && `A command that cannot be read in full, as ${script.opaqueReason},`)
  )
}

function describeSecretWrite(paths: string[]): string | undefined {
  const secret = paths.find((path) => isSecretFile(path) || isSecretFile(resolveRealPath(path)))
  return secret && `A change to ${secret}, which may contain secrets,`
}

function formatEscalationHint(conversation: Conversation): string {
  if (mayEscalate(conversation)) return 'If it is really needed, call the tool escalate with a reason.'
  return conversation.parent ? 'Say in your report that it is needed.' : 'The user can switch with /tier strong.'
}
