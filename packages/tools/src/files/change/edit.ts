import { UserError } from '@reins/base'
import { mayRead } from '@reins/permissions'
import { type Conversation, defineTool, type Tool } from '@reins/runtime'
import { assertNoTwin, createMissingPathError, createPathResolver } from '../path-variants.ts'
import { resolveToolPath, summarizePath } from '../paths.ts'
import { assertNotBinary } from '../read/view-text.ts'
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
import { replaceContent, type Replacement, replaceText } from './rewrite.ts'

export const editTool: Tool = defineTool({
  name: 'Edit',
  description:
    "Replaces old_string, which must match the file exactly (without Read's line numbers) and only once, unless replace_all.",
  parameters: {
    file_path: { type: 'string', required: true },
    old_string: { type: 'string', required: true },
    new_string: { type: 'string', required: true },
    replace_all: { type: 'boolean' },
  },
  resolveInput: createPathResolver('file_path', 'Edit'),
  access: ({ file_path }, conversation) => ({ kind: 'write', path: resolveToolPath(conversation, file_path) }),
  summary: ({ file_path }, conversation) => summarizePath(conversation, file_path),
  preview: ({ input, conversation }) =>
    previewChange(conversation, resolveToolPath(conversation, input.file_path), createEditPlanner(conversation, input)),
  async run(call) {
    const { input, conversation } = call
    const filePath = resolveToolPath(conversation, input.file_path)
    const { file, count, diff, display } = await applyChange(call, filePath, createEditPlanner(conversation, input))
    const occurrenceNote = count > 1 ? ` in ${count} locations` : ''
    const note = file.readState === 'changed' ? ' It also has other changes that you have not read.' : ''
    return {
      content: `Edited ${display.path}${occurrenceNote}.${note}`,
      get response() {
        return createEditResponse(input, file, diff)
      },
      display,
    }
  },
})

export function createEditPlanner(
  conversation: Conversation,
  replacement: Replacement,
): ChangePlanner<{ count: number }> {
  const { old_string, new_string } = replacement
  return (file) => {
    const { path, bytes, readState } = file
    // Even whether a string matches reveals file contents, so that is reported only for a file that the model may read.
    if (readState !== 'partial' && !mayRead(conversation, path)) assertFileRead(file)
    if (old_string === new_string) throw new UserError('bad-input', 'old_string and new_string are the same.')
    if (old_string === '') {
      if (!bytes) assertNoTwin(conversation, path)
      if (!bytes?.length) return { bytes: replaceContent(path, bytes, new_string), count: 1 }
      throw new UserError('bad-input', `old_string is empty, but ${path} is not. Name the text to replace.`)
    }
    if (!bytes) throw createMissingPathError(conversation, path, 'Use Write to create it.')
    assertNotBinary(bytes, path)
    const replaced = replaceText(path, bytes, replacement)
    assertNoOmission(old_string, new_string)
    return replaced
  }
}

export function createEditResponse(input: Replacement, file: CurrentFile, diff: Diff): object {
  return {
    filePath: file.path,
    oldString: input.old_string,
    newString: input.new_string,
    originalFile: toResponseText(file.bytes),
    structuredPatch: listHunks(diff),
    userModified: false,
    replaceAll: input.replace_all ?? false,
  }
}
