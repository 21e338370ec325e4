import type { ToolResult } from '@reins/runtime'
import * as z from 'zod/mini'
import type { RunningCommand } from './command.ts'

/** Claude Code's `tool_response`. Both streams are in `stdout`, and `stderr` contains the tool's own notes. */
export interface BashResponse {
  stdout: string
  stderr: string
  interrupted: boolean
  isImage: false
  backgroundTaskId?: string
  backgroundedByUser?: boolean
  timedOutAfterMs?: number | undefined
  returnCodeInterpretation?: string | undefined
  persistedOutputPath?: string | undefined
  persistedOutputSize?: number | undefined
}

const Streams = z.object({ stdout: z.string(), stderr: z.optional(z.string()) })

export function renderResponse(response: unknown): string | undefined {
  const { data } = Streams.safeParse(response)
  return data && ([data.stdout, data.stderr].filter(Boolean).join('\n') || '(no output)')
}

export function createBashResult(
  { output }: RunningCommand,
  notes: (string | undefined)[],
  { isError = false, ...details }: Partial<BashResponse> & { isError?: boolean },
): ToolResult {
  const fileNote = output.isFileTruncated && 'Only the first 64 MB and the end of the output were saved.'
  const response: BashResponse = {
    stdout: output.read(),
    stderr: [fileNote, ...notes].filter(Boolean).join('\n'),
    interrupted: false,
    isImage: false,
    ...(output.file && { persistedOutputPath: output.file, persistedOutputSize: output.length }),
    ...details,
  }
  return { content: renderResponse(response) ?? '', isError, response, outputFile: output.file }
}
