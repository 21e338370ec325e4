import { resolve } from 'node:path'
import { UserError } from '@reins/base'
import { type Conversation, defineTool, type Tool, type ToolCall, type ToolResult } from '@reins/runtime'
import { resolveLookalikePath } from '../path-variants.ts'
import { resolveToolPath, toDisplayPath } from '../paths.ts'
import { parsePatch, type PatchOperation } from './parse.ts'

export const patchTool: Tool = defineTool({
  name: 'apply_patch',
  description: `Changes files, all or none. Give each hunk 3 lines of context.
*** Begin Patch
*** Add File: PATH
+each line
*** Delete File: PATH
*** Update File: PATH
*** Move to: PATH (optional)
@@ a line above the hunk, such as its function's first (optional)
 context
-old
+new
*** End Patch`,
  parameters: { input: { type: 'string', required: true } },
  delegatesTo: 'Edit',
  isEnabled: ({ tools }) => tools.has('Edit'),
  isListed: prefersPatches,
  // Each file is authorized as a call of Edit or Write.
  access: () => ({ kind: 'none' }),
  listEditedPaths: ({ input }, conversation) => listPatchPaths(conversation, { patch: input }),
  summary: ({ input }, conversation) =>
    listPatchPaths(conversation, { patch: input })
      .map((path) => toDisplayPath(conversation, path))
      .join(', '),
  run: (call) => runPatch(call, { patch: call.input.input }),
})

export interface PatchRequest {
  patch: string
  /** The directory that relative paths start at, instead of the working directory. */
  directory?: string | undefined
}

export async function runPatch(call: ToolCall, request: PatchRequest): Promise<ToolResult> {
  const { applyPatch } = await import('./apply-patch.ts')
  const operations = resolveOperations(call.conversation, request)
  for (const operation of operations) {
    operation.path = await resolveLookalikePath(call.conversation, operation.path, 'Edit')
    if (operation.kind !== 'update' || !operation.moveTo) continue
    const target = await resolveLookalikePath(call.conversation, operation.moveTo, 'Edit')
    // A move may correct the spelling of a name.
    if (target !== operation.path) operation.moveTo = target
  }
  return applyPatch(call, operations)
}

/** Returns no paths for an invalid patch, whose error the call reports. */
export function listPatchPaths(conversation: Conversation, request: PatchRequest): string[] {
  try {
    const paths = resolveOperations(conversation, request).flatMap((operation) =>
      operation.kind === 'update' && operation.moveTo ? [operation.path, operation.moveTo] : operation.path,
    )
    return [...new Set(paths)]
  } catch (error) {
    if (error instanceof UserError) return []
    throw error
  }
}

function resolveOperations(conversation: Conversation, { patch, directory = '.' }: PatchRequest): PatchOperation[] {
  const base = resolveToolPath(conversation, directory)
  const toAbsolute = (path: string): string =>
    resolveToolPath(conversation, path.startsWith('~/') ? path : resolve(base, path))
  return parsePatch(patch).map((operation) => ({
    ...operation,
    path: toAbsolute(operation.path),
    ...(operation.kind === 'update' && operation.moveTo && { moveTo: toAbsolute(operation.moveTo) }),
  }))
}

/** Tools are also listed when no model is configured, such as under `mcp serve`. */
function prefersPatches(conversation: Conversation): boolean {
  try {
    return conversation.route.editFormat === 'patch'
  } catch (error) {
    if (error instanceof UserError) return false
    throw error
  }
}
