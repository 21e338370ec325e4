import { UserError } from '@reins/base'
import type { Conversation, Tool } from '@reins/core'
import * as z from 'zod/mini'
import type { Language } from './languages.ts'

const SchemaNode = z.partial(
  z.object({
    type: z.union([z.string(), z.array(z.string())]),
    description: z.string(),
    enum: z.array(z.unknown()),
    anyOf: z.array(z.unknown()),
    oneOf: z.array(z.unknown()),
    items: z.unknown(),
    properties: z.record(z.string(), z.unknown()),
    required: z.array(z.string()),
  }),
)

/** An MCP server's schema is untrusted. Whatever cannot be parsed gets the unknown type. */
const parseSchemaNode = (schema: unknown): z.infer<typeof SchemaNode> => SchemaNode.safeParse(schema).data ?? {}

interface Field {
  name: string
  type: string
  isRequired: boolean
  description: string | undefined
}

/** A language's type syntax. */
interface TypeSyntax {
  preamble: string
  comment: string
  scalars: Record<string, string>
  unknown: string
  formatLiteral(value: unknown): string
  formatList(item: string): string
  formatRecord(fields: Field[]): string
  formatSignature(tool: string, fields: Field[]): string
}

const isIdentifier = (name: string): boolean => /^[A-Za-z_]\w*$/.test(name)

const formatObjectType = (fields: Field[]): string =>
  `{ ${fields.map(({ name, type, isRequired }) => `${isIdentifier(name) ? name : JSON.stringify(name)}${isRequired ? '' : '?'}: ${type}`).join('; ')} }`

const formatDictType = (fields: Field[]): string =>
  `TypedDict[{${fields.map(({ name, type, isRequired }) => `${JSON.stringify(name)}: ${isRequired ? type : `NotRequired[${type}]`}`).join(', ')}}]`

const TYPE_SYNTAX: Record<Language, TypeSyntax> = {
  javascript: {
    preamble: 'type Result = { text: string; data?: unknown } // A denied or failed call throws ToolError.',
    comment: '//',
    scalars: {
      string: 'string',
      number: 'number',
      integer: 'number',
      boolean: 'boolean',
      null: 'null',
      object: 'object',
    },
    unknown: 'unknown',
    formatLiteral: (value) => JSON.stringify(value),
    formatList: (item) => `Array<${item}>`,
    formatRecord: formatObjectType,
    formatSignature: (tool, fields) =>
      `tools${isIdentifier(tool) ? `.${tool}` : `[${JSON.stringify(tool)}]`}(input: ${formatObjectType(fields)}): Promise<Result>`,
  },
  python: {
    preamble: 'class Result: text: str; data: Any  # A denied or failed call raises ToolError.',
    comment: '#',
    scalars: { string: 'str', number: 'float', integer: 'int', boolean: 'bool', null: 'None', object: 'dict' },
    unknown: 'Any',
    formatLiteral: (value) =>
      `Literal[${JSON.stringify(value)
        .replace(/^true$/, 'True')
        .replace(/^false$/, 'False')
        .replace(/^null$/, 'None')}]`,
    formatList: (item) => `list[${item}]`,
    formatRecord: formatDictType,
    formatSignature(tool, fields) {
      const named = fields.map(({ name, type, isRequired }) => `${name}: ${type}${isRequired ? '' : ' = ...'}`)
      const input = fields.every(({ name }) => isIdentifier(name))
        ? named.join(', ')
        : `input: ${formatDictType(fields)}`
      return `${isIdentifier(tool) ? `tools.${tool}` : `getattr(tools, ${JSON.stringify(tool)})`}(${input}) -> Result`
    },
  },
}

/** A kernel is busy while its code runs, so it cannot call itself. */
export const listCallableTools = (conversation: Conversation): Tool[] =>
  conversation.tools.list().filter(({ name }) => name !== 'kernel')

/** Returns a type declaration for each tool. If `names` is given, returns only those tools, with their descriptions. */
export function declareApi(conversation: Conversation, language: Language, names: string[] = []): string {
  const syntax = TYPE_SYNTAX[language]
  const tools = listCallableTools(conversation)
  const absent = names.find((name) => !tools.some((tool) => tool.name === name))
  if (absent) throw new UserError('unknown-tool', `Code cannot call ${absent} here. Omit tools to list them all.`)
  const lines = tools.flatMap((tool) => {
    const fields = parseFields(tool.parameters, syntax)
    const signature = syntax.formatSignature(tool.name, fields)
    if (names.length === 0) return [signature]
    if (!names.includes(tool.name)) return []
    const notes = fields.flatMap(({ name, description }) => (description ? `${name}: ${description}` : []))
    return [
      [conversation.tools.getDescription(tool), ...notes].join('\n').replace(/^/gm, `${syntax.comment} `),
      signature,
    ]
  })
  return [syntax.preamble, ...lines].join('\n')
}

function parseFields(schema: unknown, syntax: TypeSyntax): Field[] {
  const { properties = {}, required = [] } = parseSchemaNode(schema)
  return Object.entries(properties).map(([name, property]) => ({
    name,
    type: formatType(property, syntax),
    isRequired: required.includes(name),
    description: parseSchemaNode(property).description,
  }))
}

function formatType(schema: unknown, syntax: TypeSyntax): string {
  const { type = [], enum: values, anyOf, oneOf, items, properties } = parseSchemaNode(schema)
  const formatNamedType = (name: string): string => {
    if (name === 'array') return syntax.formatList(formatType(items, syntax))
    if (name === 'object' && properties) return syntax.formatRecord(parseFields(schema, syntax))
    return syntax.scalars[name] ?? syntax.unknown
  }
  const choices =
    values?.map((value) => syntax.formatLiteral(value)) ??
    (anyOf ?? oneOf)?.map((choice) => formatType(choice, syntax)) ??
    [type].flat().map(formatNamedType)
  return choices.join(' | ') || syntax.unknown
}
