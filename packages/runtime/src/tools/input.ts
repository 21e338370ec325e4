import { type JsonSchemaNode, validateJsonSchemaValue } from '@deepseek-ai/dsh-tools'
import { UserError } from '@reins/base'
import { isRecord, parseLooseJson } from '@reins/compat/json'

export function parseToolInput(tool: string, schema: JsonSchemaNode, raw: unknown): Record<string, unknown> {
  if (!isRecord(raw)) throw new UserError('bad-input', `The arguments of ${tool} must be one valid JSON object.`)
  const properties = schema.properties ?? {}
  const input = Object.fromEntries(
    listPresentEntries(raw).map(([name, value]) => [name, coerceJsonString(value, properties[name])]),
  )
  const issues = listInputIssues(schema, input)
  if (issues.length === 0) return input
  throw new UserError(
    'bad-input',
    `Invalid input for ${tool}: ${issues.join('; ')}. It takes: ${JSON.stringify(schema)}`,
  )
}

export function listInputIssues(schema: JsonSchemaNode, input: Record<string, unknown>): string[] {
  const entries = listPresentEntries(input)
  // Reject unknown parameters: they are usually misspellings, and ignoring one would change the call's meaning.
  const unknown = entries.filter(([name]) => !Object.hasOwn(schema.properties ?? {}, name))
  return [
    ...validateJsonSchemaValue(schema, Object.fromEntries(entries), ''),
    ...unknown.map(([name]) => `unknown parameter "${name}"`),
  ]
}

const listPresentEntries = (input: Record<string, unknown>): [string, unknown][] =>
  Object.entries(input).filter(([, value]) => value !== null && value !== undefined)

/** Input from a hook or a script does not pass the repair stage, and shell tools such as `jq --arg` quote numbers. */
function coerceJsonString(value: unknown, schema: JsonSchemaNode | undefined): unknown {
  if (typeof value !== 'string' || schema?.type === undefined || schema.type === 'string') return value
  const parsed = parseLooseJson(value)
  return parsed.issue ? value : (parsed.value ?? value)
}
