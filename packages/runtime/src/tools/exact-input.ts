import { isDeepStrictEqual } from 'node:util'
import { parseToolArguments } from '../harness/log-events.ts'
import { parseExactJson } from './repair/json.ts'
import type { ToolCall, ToolInput } from './tool.ts'

/**
 * Returns the input of `call` for `JSON.stringify`, with the digits that the model sent for each integer that a double
 * rounds, such as a 64-bit ID. Input that a hook or the user rewrote is returned as it is.
 */
export function getExactInput({ id, input, conversation }: ToolCall): ToolInput {
  if (!hasUnsafeInteger(input)) return input
  const entry = conversation.agent.session.events.findLast(
    (other) => other.type === 'turn/start' || (other.type === 'tool/call' && other.data.callId === id),
  )
  if (entry?.type !== 'tool/call' || !isDeepStrictEqual(parseToolArguments(entry.data.arguments), input)) return input
  return parseExactJson(entry.data.arguments) as ToolInput
}

function hasUnsafeInteger(value: unknown): boolean {
  if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER
  return typeof value === 'object' && value !== null && Object.values(value).some(hasUnsafeInteger)
}
