import { UserError } from '@reins/base'
import { type ApprovalRequest, extractText, type Host } from '@reins/runtime'
import { resolveApproval } from './approval.ts'

/** `--permission-prompt-tool NAME`: a tool answers approval requests instead of the user. */
export function createPermissionToolHost(name: string): Host {
  return {
    isProgram: true,
    approve: (request, signal) => resolveApproval(request, signal, () => callPermissionTool(name, request, signal)),
  }
}

/**
 * Runs the tool without authorization, because the call is itself part of authorization. The user selected the tool by
 * name.
 */
async function callPermissionTool(name: string, request: ApprovalRequest, signal: AbortSignal): Promise<unknown> {
  const conversation = request.conversation.main
  const tool = conversation.tools.find(name)
  if (!tool) throw new UserError('no-approver', `${name} is not available.`)
  const input = tool.parse({ tool_name: request.tool, input: request.input, tool_use_id: request.callId })
  const { content, isError } = await tool.run({ id: `approval_${request.callId}`, tool, input, conversation, signal })
  const text = extractText(content)
  if (isError) throw new UserError('approver-failed', text)
  return JSON.parse(text)
}
