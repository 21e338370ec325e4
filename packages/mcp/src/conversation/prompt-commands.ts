import { stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import { assignUniqueNames } from '@reins/compat/mcp'
import { type Command, extractText } from '@reins/runtime'
import type { McpServer } from '../connection/server.ts'
import { type Block, type PromptInfo, PromptResult } from '../protocol/schemas.ts'
import { requestWithTimeout } from '../tools/resources.ts'
import { renderContent } from '../tools/result.ts'

const WORD = /"([^"]*)"(?!\S)|'([^']*)'(?!\S)|\S+/g

export function createPromptCommands(servers: McpServer[]): Command[] {
  const offers = servers.flatMap((server) => server.prompts.map((prompt) => ({ server, prompt })))
  const named = assignUniqueNames(offers, ({ server, prompt }) => [server.name, prompt.name])
  return [...named].map(([name, { server, prompt }]) => createPromptCommand(name, server, prompt))
}

function createPromptCommand(name: string, server: McpServer, prompt: PromptInfo): Command {
  const parameters = prompt.arguments ?? []
  const hint = stripControlCharacters(
    parameters.map((one) => (one.required ? `<${one.name}>` : `[${one.name}]`)).join(' '),
  )
  return {
    name,
    description: truncateToLine(
      stripControlCharacters(prompt.description ?? `A prompt of the MCP server ${server.name}`),
      200,
    ),
    hint,
    async run(args, conversation, caller) {
      const values = splitPromptArguments(args, parameters.length)
      if (parameters.slice(values.length).some(({ required }) => required))
        throw new UserError('usage', `Usage: /${name} ${hint}`)
      const entries = parameters.slice(0, values.length).map((parameter, index) => [parameter.name, values[index]])
      const params = { name: prompt.name, arguments: Object.fromEntries(entries) }
      const { messages } = await requestWithTimeout(server, caller, (session, signal) =>
        session.request('prompts/get', params, PromptResult, { signal }),
      )
      const hasRoles = messages.some(({ role }) => role !== 'user')
      const blocks = messages.flatMap(({ role, content }): Block[] =>
        hasRoles ? [{ type: 'text', text: `[${role}]` }, content] : [content],
      )
      const text = extractText((await renderContent(conversation, blocks)).content)
      // Text typed after a prompt that has no parameters is appended, not dropped.
      return { kind: 'prompt', text: parameters.length === 0 && args ? `${text}\n\n${args}` : text }
    },
  }
}

/** Returns one word or quoted phrase per parameter. The last parameter takes the remaining text. */
function splitPromptArguments(args: string, count: number): string[] {
  const words = [...args.matchAll(WORD)]
  return words
    .slice(0, count)
    .map((word, index) =>
      index === count - 1 && words.length > count ? args.slice(word.index) : (word[1] ?? word[2] ?? word[0]),
    )
}
