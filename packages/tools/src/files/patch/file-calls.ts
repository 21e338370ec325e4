// Hooks, permission rules, plugins and approval prompts receive each file of a patch as a call of Edit or Write.
import { type GroupMember, type ToolInput } from '@reins/runtime'
import { previewChange, toResponseText } from '../change/apply.ts'
import { editTool } from '../change/edit.ts'
import { findOccurrences } from '../change/occurrences.ts'
import { writeTool } from '../change/write.ts'
import { summarizePath } from '../paths.ts'
import type { PlannedFile } from './plan.ts'

export function toFileCall({ path, file, bytes, isReplaced, source }: PlannedFile): GroupMember {
  const [oldText, newText] = [toResponseText(file.bytes) ?? '', toResponseText(bytes) ?? '']
  const tool = isReplaced ? writeTool : editTool
  const replacement = bytes ? computeReplacement(oldText, newText) : { old_string: oldText, new_string: '' }
  return {
    input: { file_path: path, ...(isReplaced ? { content: newText } : replacement) },
    // A hook that guards edits must also see the files that a patch adds.
    hookAlias: editTool.name,
    tool: {
      ...tool,
      summary(input, conversation) {
        const origin = source ? ` (moved from ${summarizePath(conversation, source.path)})` : ''
        return tool.summary(input, conversation) + (bytes ? origin : ' (delete)')
      },
    },
    preview: (conversation) => previewChange(conversation, path, () => ({ bytes: bytes ?? Buffer.alloc(0) })),
  }
}

/** Returns the lines from the first to the last difference, with enough context to match `oldText` only once. */
function computeReplacement(oldText: string, newText: string): ToolInput {
  const [oldLines, newLines] = [oldText.split('\n'), newText.split('\n')]
  const maxCount = Math.min(oldLines.length, newLines.length)
  let [prefixCount, suffixCount] = [0, 0]
  while (prefixCount < maxCount && oldLines[prefixCount] === newLines[prefixCount]) prefixCount++
  while (prefixCount + suffixCount < maxCount && oldLines.at(-suffixCount - 1) === newLines.at(-suffixCount - 1)) {
    suffixCount++
  }
  // An insertion or a removal needs a context line, which supplies the line feed.
  for (let context = prefixCount + suffixCount === maxCount ? 1 : 0; ; context = context * 2 || 1) {
    const [old_string = '', new_string = ''] = [oldLines, newLines].map((lines) =>
      lines.slice(Math.max(0, prefixCount - context), lines.length - Math.max(0, suffixCount - context)).join('\n'),
    )
    const isUnique = old_string !== '' && [...findOccurrences(oldText, old_string, true).take(2)].length === 1
    if (isUnique || old_string === oldText) return { old_string, new_string }
  }
}
