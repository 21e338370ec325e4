// Some servers constrain a model's calls to the tools that the request declares. A tool that is defined only in the
// history is therefore called through one declared tool, which exists only on the wire.
import { isRecord } from '@reins/compat/json'
import { parseLenientJson, parseToolArguments } from '@reins/runtime'
import { CallId, type StreamChunk, type ToolCallBlock, type ToolSchema } from '@reins/runtime/llm'
import { toWireJson } from './json.ts'
import type { ReplyBuilder } from './reply.ts'

export const CALL_TOOL = 'CallTool'
/** The repair stage knows only registered tools, so it cannot correct this name. */
const CALL_TOOL_VARIANTS = /^\s*(functions[.:])?CallTool\b/i
/** In invalid JSON, a "name" that is not the first key may belong to the input. */
const LEADING_NAME = /^\s*\{\s*"name"\s*:\s*"([^"]+)"(?:\s*,\s*"input"\s*:(.*)\})?/s

type InputType = 'object' | 'string'

/** Gemini may leave an object empty unless its properties are declared, so it gets the input as a JSON string. */
export const getCallInputType = (api: string, model: string): InputType =>
  api === 'google' || /gemini/i.test(model) ? 'string' : 'object'

export function createCallTool(inputType: InputType): ToolSchema {
  const input =
    inputType === 'object'
      ? { type: 'object', additionalProperties: true }
      : { type: 'string', description: 'A JSON object' }
  return {
    name: CALL_TOOL,
    description: 'Calls a tool that was loaded later, and so is not in this list.',
    parameters: { type: 'object', properties: { name: { type: 'string' }, input }, required: ['name', 'input'] },
  }
}

/** Returns the arguments of the `CallTool` call that is equivalent to `call`. */
export function wrapArguments(call: ToolCallBlock, inputType: InputType): string {
  const input = parseToolArguments(call.arguments)
  return toWireJson({ name: call.name, input: inputType === 'string' ? toWireJson(input) : input })
}

/** Whether `chunk` streams the arguments of a `CallTool` call, which front ends must not display. */
export const isWrappedCallChunk = (chunk: StreamChunk): boolean =>
  chunk.type === 'tool-call-delta' && CALL_TOOL_VARIANTS.test(chunk.name ?? '')

/** Replaces each `CallTool` call in `reply` with the call that it contains. Returns the chunks that stream them. */
export function unwrapCalls(reply: ReplyBuilder): StreamChunk[] {
  return reply.blocks
    .filter(({ type, name }) => type === 'tool-call' && CALL_TOOL_VARIANTS.test(name))
    .map((block) => {
      const { name, json } = parseWrappedCall(block.text)
      Object.assign(block, { name, text: json, metadata: { ...block.metadata, isWrapped: true } })
      return { type: 'tool-call-delta', index: block.index, id: CallId(block.id), name, argumentsDelta: json }
    })
}

/** Returns the call that `call` contains, or `call` itself if it is not a `CallTool` call. */
export function unwrapCall(call: { name: string; arguments: string }): { name: string; json: string } {
  return CALL_TOOL_VARIANTS.test(call.name)
    ? parseWrappedCall(call.arguments)
    : { name: call.name, json: call.arguments }
}

function parseWrappedCall(text: string): { name: string; json: string } {
  const [, firstName = '', rawInput] = LEADING_NAME.exec(text) ?? []
  // The tool pipeline repairs invalid JSON, or reports it under the name of the real tool.
  if (rawInput && !('name' in parseToolArguments(text))) return { name: firstName, json: rawInput }
  let parsed = parseLenientJson(text)
  if (typeof parsed === 'string') parsed = parseLenientJson(parsed)
  const { name, ...rest } = isRecord(parsed) ? parsed : {}
  if (typeof name !== 'string') return { name: firstName, json: text }
  const input = rest['input'] ?? rest['arguments'] ?? rest['parameters'] ?? rest
  return { name, json: typeof input === 'string' ? input : JSON.stringify(input) }
}
