import { assertNotReadOnly, getErrorMessage, loadFile, updateFiles, UserError } from '@reins/base'
import {
  type Conversation,
  extractText,
  type GroupCall,
  runCallGroup,
  type ToolCall,
  type ToolDisplay,
  type ToolResult,
} from '@reins/runtime'
import { inspectFile, recordChange } from '../change/apply.ts'
import { createEditPlanner, createEditResponse } from '../change/edit.ts'
import { createWritePlanner, createWriteResponse } from '../change/write.ts'
import { resolveToolPath, toDisplayPath } from '../paths.ts'
import { toFileCall } from './file-calls.ts'
import type { PatchOperation } from './parse.ts'
import { type PlannedFile, planPatch } from './plan.ts'

/** Applies all of `operations`, whose paths are absolute, or none. */
export async function applyPatch(call: ToolCall, operations: PatchOperation[]): Promise<ToolResult> {
  const { conversation } = call
  let isCommitted = false
  try {
    const plans = planPatch(conversation, operations, loadFile)
    if (plans.length === 0)
      throw new UserError('bad-patch', 'The files already have the content that the patch yields.')
    const results = await runCallGroup(call, plans.map(toFileCall), async (calls) => {
      const committed = await commitPatch(call, operations, calls)
      isCommitted = true
      return Promise.all(committed.map((change) => createFileResult(conversation, change)))
    })
    return {
      content: results.map(({ content }) => extractText(content)).join('\n'),
      display: mergeDiffs(results.map(({ display }) => display).filter((display) => display?.kind === 'diff')),
    }
  } catch (error) {
    if (isCommitted || call.signal.aborted || (error instanceof UserError && error.code === 'not-restored')) throw error
    return { content: `The patch was not applied, and no file was changed. ${getErrorMessage(error)}`, isError: true }
  }
}

type CommittedFile = PlannedFile & { call: GroupCall }

/** Plans again under the locks, because a file may have changed while a hook ran or a prompt was open. */
function commitPatch(
  { conversation, signal }: ToolCall,
  operations: PatchOperation[],
  calls: GroupCall[],
): Promise<CommittedFile[]> {
  const getPath = (input: ToolCall['input']): string => resolveToolPath(conversation, String(input['file_path']))
  return updateFiles(
    calls.map(({ input }) => getPath(input)),
    async (readFile) => {
      const plans = new Map(planPatch(conversation, operations, readFile).map((plan) => [plan.path, plan]))
      const changes = calls.map((call): CommittedFile => {
        const plan = plans.get(getPath(call.requestedInput))
        if (!plan || plans.size !== calls.length) {
          throw new UserError('concurrent-write', 'A file changed while the patch was being approved. Read it again.')
        }
        if (!call.isRewritten) return { ...plan, call }
        if (!plan.bytes) throw new UserError('not-rewritable', `A hook rewrote the deletion of ${plan.path}.`)
        const path = getPath(call.input)
        const file = inspectFile(conversation, path, readFile(path))
        return { ...plan, path, file, bytes: planRewrittenCall(call)(file).bytes, call }
      })
      for (const { path } of changes) assertNotReadOnly(path)
      for (const { path, bytes = Buffer.alloc(0), file } of changes) {
        await conversation.ctx.serial('reins/file-changing', conversation, path, bytes, file.bytes)
      }
      return changes
    },
    signal,
  )
}

const toReplacement = ({ input }: GroupCall): Parameters<typeof createEditPlanner>[1] => ({
  old_string: String(input['old_string']),
  new_string: String(input['new_string']),
  replace_all: input['replace_all'] === true,
})

/** The input of a hook or an approver replaces the patch's change to that file. */
function planRewrittenCall(call: GroupCall): (file: PlannedFile['file']) => { bytes: Buffer } {
  return call.tool.name === 'Write'
    ? createWritePlanner(call.conversation, String(call.input['content']))
    : createEditPlanner(call.conversation, toReplacement(call))
}

async function createFileResult(conversation: Conversation, change: CommittedFile): Promise<ToolResult> {
  const { call, file, bytes, source, notes } = change
  // The model has seen as much of a moved file as it had of the source.
  const applied = await recordChange(conversation, { ...file, readState: (source ?? file).readState }, bytes)
  for (const note of notes.filter((text) => text.startsWith('Hunk'))) conversation.recordRepair('patch-context', note)
  const verb = bytes ? (file.bytes ? 'Edited' : 'Created') : 'Deleted'
  const origin = source ? ` from ${toDisplayPath(conversation, source.path)}` : ''
  return {
    content: [`${verb} ${applied.display.path}${origin}.`, ...notes].join(' '),
    get response() {
      return call.tool.name === 'Write'
        ? createWriteResponse(String(call.input['content']), file, applied.diff)
        : createEditResponse(toReplacement(call), file, applied.diff)
    },
    display: applied.display,
  }
}

type DiffDisplay = Extract<ToolDisplay, { kind: 'diff' }>

function mergeDiffs(diffs: DiffDisplay[]): DiffDisplay | undefined {
  const [first] = diffs
  if (!first || diffs.length === 1) return first
  return {
    ...first,
    patch: diffs.map(({ path, patch }) => `diff --git a/${path} b/${path}${patch && `\n${patch}`}`).join('\n'),
    added: diffs.reduce((sum, { added }) => sum + added, 0),
    removed: diffs.reduce((sum, { removed }) => sum + removed, 0),
  }
}
