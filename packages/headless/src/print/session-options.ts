import { UserError } from '@reins/base'
import type { Flags } from '@reins/config'
import type { Conversation, OpenOptions } from '@reins/runtime'
import type { PromptResultAccumulator } from '../messages/result-accumulator.ts'

type PrintSessionOptions = Pick<OpenOptions, 'host' | 'prepare'>

const getPermissionPromptTool = ({ permissionPromptTool: name }: Flags): string | undefined =>
  name === 'stdio' ? undefined : name

/**
 * Creates the conversation options for `--json-schema` and `--permission-prompt-tool`. Each module is loaded only if
 * its flag is set.
 */
export async function createPrintSessionOptions(
  flags: Flags,
  getAccumulator: () => PromptResultAccumulator,
): Promise<PrintSessionOptions> {
  const approver = getPermissionPromptTool(flags)
  const setUpStructuredOutput =
    flags.jsonSchema === undefined
      ? undefined
      : (await import('./structured-output.ts')).createStructuredOutputSetup(flags.jsonSchema, getAccumulator)
  return {
    host:
      approver === undefined ? undefined : (await import('./permission-tool.ts')).createPermissionToolHost(approver),
    prepare(conversation) {
      setUpStructuredOutput?.(conversation)
      // The tool is for authorization only, so it is hidden from the model.
      if (approver !== undefined) conversation.tools.restrict((name) => name !== approver)
    },
  }
}

/**
 * Reports unknown tool names in the flags. MCP tools are registered while the conversation opens, so call this
 * afterwards.
 */
export function checkToolNames(conversation: Conversation, flags: Flags): void {
  const isUnknown = (name: string): boolean => !conversation.tools.find(name)
  const unknown = conversation.project.options.tools?.filter(isUnknown) ?? []
  if (unknown.length > 0) conversation.notify('warning', `Unknown tools in --tools: ${unknown.join(', ')}.`)
  const approver = getPermissionPromptTool(flags)
  if (approver === undefined || !isUnknown(approver)) return
  throw new UserError(
    'no-approver',
    `--permission-prompt-tool names ${approver}, but no MCP server provides that tool.`,
  )
}
