// What the model is told about a call that could not be repaired.
import { getErrorMessage, truncateToLine, UserError } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { suggestToolNames } from './names.ts'
import { findParameter } from './parameters.ts'
import { getProperties, type Schema } from './schema.ts'

/** The name of a call that has none, since providers reject an empty name in the history. */
export const UNNAMED_TOOL = 'unnamed'

const EXCERPT_LENGTH = 200

export function createUnnamedCallError(input: unknown): UserError {
  const error = new Error('The call has no tool name, so nothing ran. Send it again with the name first.')
  return createInvalidInputError(error, { name: UNNAMED_TOOL, parameters: {} }, input)
}

export function createUnknownToolError(name: string, availableNames: string[], loadedNames: string[]): UserError {
  const suggestions = suggestToolNames(name, availableNames)
  const hint = suggestions.length > 0 ? ` Did you mean ${suggestions.join(' or ')}?` : ''
  return new UserError(
    'unknown-tool',
    `There is no tool ${truncateToLine(name, EXCERPT_LENGTH)} here.${hint} You have: ${loadedNames.join(', ') || 'none'}.`,
  )
}

/**
 * Adds the cause and the sent arguments to a validation `error`. The history has `{}` for arguments that are not a JSON
 * object, so the model cannot see them there. Such an `input` is the sent text.
 */
export function createInvalidInputError(
  error: unknown,
  tool: { name: string; parameters: Schema },
  input: unknown,
): UserError {
  const sent = typeof input === 'string' ? input : (JSON.stringify(input) ?? 'nothing')
  const cause = isRecord(input) ? describeConflict(input, tool) : describeSyntaxError(sent)
  const excerpt =
    sent.length > 2 * EXCERPT_LENGTH ? `${sent.slice(0, EXCERPT_LENGTH)} … ${sent.slice(-EXCERPT_LENGTH)}` : sent
  const lines = [getErrorMessage(error), cause, `You sent: ${excerpt}`]
  return new UserError('bad-input', lines.filter(Boolean).join('\n').toWellFormed(), { cause: error })
}

function describeConflict(input: Schema, tool: { name: string; parameters: Schema }): string | undefined {
  if (tool.name.startsWith('mcp__')) return undefined
  const parameters = Object.keys(getProperties(tool.parameters))
  const keysByParameter = Map.groupBy(Object.keys(input), (key) => findParameter(key, parameters, tool.name))
  const [parameter, keys] = keysByParameter.entries().find(([name, { length }]) => name && length > 1) ?? []
  return keys && `${keys.slice(0, 2).join(' and ')} name the same parameter. Send only ${parameter}.`
}

function describeSyntaxError(text: string): string | undefined {
  try {
    JSON.parse(text)
    return undefined
  } catch (error) {
    const message = getErrorMessage(error)
    const position = Number(/at position (\d+)/.exec(message)?.[1])
    if (position >= text.length || message.includes('end of JSON'))
      return `The JSON is incomplete, so nothing ran: ${message}. Send the whole call again, in smaller pieces if it was large.`
    const context = Number.isNaN(position) ? '' : `, near: ${text.slice(Math.max(0, position - 40), position + 40)}`
    return `${message}${context}\nIn a JSON string, write \\n for a line break, \\" for a quote and \\\\ for a backslash.`
  }
}
