import { formatCount, UserError } from '@reins/base'
import type { ToolCall, ToolResult } from '@reins/core'
import { resolveInputPath } from '../paths.ts'
import { requireSource } from '../source.ts'
import { computeLineTag, formatWithAnchors } from './anchor.ts'
import { planRange, type RangeEdit, splitLines } from './range.ts'
import { getSeenTexts } from './seen.ts'

const MAX_LISTED_ANCHORS = 60

export async function editByAnchors(call: ToolCall<RangeEdit & { file_path: string }>): Promise<ToolResult> {
  const { conversation, input, signal } = call
  const path = resolveInputPath(conversation, input.file_path)
  const text = requireSource(path).replaceAll('\r\n', '\n')
  const { first, oldLines, newLines, replacement } = planRange(text, input)
  const seen = getSeenTexts(conversation).get(path)?.replaceAll('\r\n', '\n')
  if (oldLines.length > 2 && !seen?.includes(oldLines.join('\n'))) {
    const reason =
      seen === undefined ? 'You have not read the lines between the anchors' : 'Lines between the anchors have changed'
    throw new UserError('stale-anchor', `${reason}, so nothing was changed. Read them again.`)
  }
  const result = await conversation.tools.call('Edit', { file_path: path, ...replacement }, signal)
  if (result.isError || typeof result.content !== 'string') return result
  // The model's own edit counts as seen. External changes elsewhere in the file do not.
  const updatedSeenText = seen?.replace(replacement.old_string, () => replacement.new_string)
  if (updatedSeenText !== undefined) getSeenTexts(conversation).set(path, updatedSeenText)
  const currentLines = splitLines(requireSource(path).replaceAll('\r\n', '\n')).slice(
    first - 1,
    first - 1 + newLines.length,
  )
  const note = currentLines.every((line, index) => line === newLines[index])
    ? describeNewAnchors(first, newLines, newLines.length - oldLines.length)
    : `The lines were changed again, perhaps by a formatter:\n${formatWithAnchors(currentLines.slice(0, MAX_LISTED_ANCHORS), first)}`
  return { ...result, content: `${result.content}\n${note}`.trimEnd() }
}

function describeNewAnchors(first: number, lines: string[], shift: number): string {
  const anchors = lines.slice(0, MAX_LISTED_ANCHORS).map((line, index) => `${first + index}${computeLineTag(line)}`)
  const moved = `Later lines moved ${shift > 0 ? 'down' : 'up'} by ${formatCount(Math.abs(shift), 'line')}.`
  return [anchors.length > 0 && `New anchors: ${anchors.join(' ')}.`, shift !== 0 && moved].filter(Boolean).join(' ')
}
