import { createHash } from 'node:crypto'
import type { Message } from '@reins/runtime'
import type { ToolCallBlock } from '@reins/runtime/llm'

const VALID_NAME = /^[\w-]{1,64}$/
const HASH_SUFFIX = /_[0-9a-f]{8}$/

/**
 * Providers reject a name that is too long or has invalid characters, even one that the model invented in an earlier
 * call. The end of a long name is kept too, since that is where the tools of one MCP server differ.
 */
export function toWireName(name: string): string {
  if (VALID_NAME.test(name)) return name
  const short = name.length > 55 ? `${name.slice(0, 20)}_${name.slice(-34)}` : name
  return `${short.replace(/[^\w-]/g, '_')}_${createHash('sha256').update(name).digest('hex').slice(0, 8)}`
}

export const listToolCalls = (messages: readonly Message[]): ToolCallBlock[] =>
  messages.flatMap(({ content }) => content.filter((block) => block.type === 'tool-call'))

/** Reverses `toWireName`, using the tool list and the earlier calls. */
export function fromWireName(name: string, tools: readonly { name: string }[], messages: readonly Message[]): string {
  if (!HASH_SUFFIX.test(name)) return name
  return [...tools, ...listToolCalls(messages)].find((known) => toWireName(known.name) === name)?.name ?? name
}
