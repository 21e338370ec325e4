import { getErrorMessage } from '@reins/base'
import { applyPermissionUpdates, toPermissionSuggestions } from '@reins/permissions'
import type { Approval, ApprovalRequest, Client, Host } from '@reins/runtime'
import * as z from 'zod/mini'
import { parseMessage } from '../messages/parse-message.ts'

const Decision = z.discriminatedUnion('behavior', [
  z.object({
    behavior: z.literal('allow'),
    updatedInput: z.nullish(z.record(z.string(), z.unknown())),
    updatedPermissions: z.nullish(z.array(z.unknown())),
  }),
  z.object({ behavior: z.literal('deny'), message: z.nullish(z.string()), interrupt: z.nullish(z.boolean()) }),
])

/** `--permission-prompt-tool stdio`: the client answers approval requests instead of the user. */
export function createClientHost(client: Client): Host {
  return {
    approve: (request, signal) =>
      resolveApproval(request, signal, () =>
        client.request(
          {
            subtype: 'can_use_tool',
            tool_name: request.tool,
            input: request.input,
            tool_use_id: request.callId,
            agent_id: request.conversation.parent && request.conversation.id,
            description: request.summary,
            decision_reason: request.reason,
            permission_suggestions: toPermissionSuggestions(request.conversation.project, request.always),
          },
          signal,
        ),
      ),
  }
}

/** Parses the decision that `fetchDecision` returns. Anything but an explicit allow denies the call. */
export async function resolveApproval(
  request: ApprovalRequest,
  signal: AbortSignal,
  fetchDecision: () => Promise<unknown>,
): Promise<Approval> {
  try {
    const decision = parseMessage(Decision, await fetchDecision())
    if (decision.behavior === 'deny') {
      return { kind: 'deny', message: decision.message ?? undefined, interrupt: decision.interrupt ?? undefined }
    }
    const { updatedInput, updatedPermissions } = decision
    await applyPermissionUpdates(request.conversation, updatedPermissions)
    return {
      kind: 'allow',
      // Some clients send an empty object to mean "unchanged".
      updatedInput: updatedInput && Object.keys(updatedInput).length > 0 ? updatedInput : undefined,
    }
  } catch (error) {
    signal.throwIfAborted()
    return { kind: 'deny', message: `The approval request failed: ${getErrorMessage(error)}` }
  }
}
