import { UserError } from '@reins/base'
import { type Conversation, defineTool, type Tool } from '@reins/runtime'
import { assertNoTwin, createPathResolver } from '../path-variants.ts'
import { resolveToolPath, summarizePath } from '../paths.ts'
import {
  applyChange,
  assertFileRead,
  type ChangePlanner,
  type CurrentFile,
  previewChange,
  toResponseText,
} from './apply.ts'
import { type Diff, listHunks } from '../diff/diff.ts'
import { assertNoOmission } from './omission.ts'
import { replaceContent } from './rewrite.ts'

export const writeTool: Tool = defineTool({
  name: 'Write',
  description: 'Creates a file and its directories, or replaces a file that you have read. Prefer Edit for a change.',
  parameters: {
    file_path: { type: 'string', required: true },
    content: { type: 'string', required: true },
  },
  resolveInput: createPathResolver('file_path', 'Edit'),
  access: ({ file_path }, conversation) => ({ kind: 'write', path: resolveToolPath(conversation, file_path) }),
  summary: ({ file_path }, conversation) => summarizePath(conversation, file_path),
  preview: ({ input, conversation }) =>
    previewChange(
      conversation,
      resolveToolPath(conversation, input.file_path),
      createWritePlanner(conversation, input.content),
    ),
  async run(call) {
    const { file_path, content } = call.input
    if (file_path.endsWith('/')) throw new UserError('bad-input', `${file_path} names a directory. Add the file name.`)
    const filePath = resolveToolPath(call.conversation, file_path)
    const { file, diff, display, isVerbatim } = await applyChange(
      call,
      filePath,
      createWritePlanner(call.conversation, content),
    )
    const note = isVerbatim ? '' : ' It keeps its encoding and line endings.'
    return {
      content: `${file.bytes ? 'Replaced' : 'Created'} ${display.path}.${note}`,
      get response() {
        return createWriteResponse(content, file, diff)
      },
      display,
    }
  },
})

export function createWritePlanner(
  conversation: Conversation,
  content: string,
): ChangePlanner<{ isVerbatim: boolean }> {
  return (file) => {
    assertFileRead(file)
    if (!file.bytes) assertNoTwin(conversation, file.path)
    assertNoOmission(toResponseText(file.bytes) ?? '', content)
    const bytes = replaceContent(file.path, file.bytes, content)
    return { bytes, isVerbatim: bytes.equals(Buffer.from(content)) }
  }
}

export function createWriteResponse(content: string, file: CurrentFile, diff: Diff): object {
  return {
    type: file.bytes ? 'update' : 'create',
    filePath: file.path,
    content,
    structuredPatch: file.bytes ? listHunks(diff) : [],
    originalFile: toResponseText(file.bytes),
  }
}
