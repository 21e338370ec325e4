import { getErrorMessage, UserError } from '@reins/base'
import { type Expression, parse, type Program, type SpreadElement } from 'acorn'
import * as z from 'zod/mini'

const Meta = z.object({
  name: z.string().check(z.regex(/^\w[\w.-]*$/)),
  description: z.string().check(z.minLength(1)),
})

export interface Script extends z.infer<typeof Meta> {
  text: string
  /** The text as a function body, with line numbers preserved. */
  body: string
}

const createScriptError = (message: string): UserError => new UserError('bad-script', message)

/** Parses a script's `meta` without executing anything, since the script is not approved yet. */
export function parseScript(text: string): Script {
  const [first, ...rest] = parseModule(text).body
  const declaration = first?.type === 'ExportNamedDeclaration' ? first.declaration : undefined
  const [variable] = declaration?.type === 'VariableDeclaration' ? declaration.declarations : []
  const isMeta = variable?.id.type === 'Identifier' && variable.id.name === 'meta'
  const meta = Meta.safeParse(isMeta && variable.init && evaluateLiteral(variable.init)).data
  if (!first || !meta) {
    throw createScriptError("The script must begin with: export const meta = { name: 'one-word', description: '...' }")
  }
  if (rest.some(({ type }) => /^(Import|Export)/.test(type))) {
    throw createScriptError('The script can import nothing, and export only meta. Use return for its result.')
  }
  return { ...meta, text, body: text.slice(0, first.start) + text.slice(first.start + 'export'.length) }
}

function parseModule(text: string): Program {
  try {
    return parse(text, { ecmaVersion: 'latest', sourceType: 'module', allowReturnOutsideFunction: true })
  } catch (error) {
    throw createScriptError(`The script is not valid JavaScript: ${getErrorMessage(error)}`)
  }
}

/** A computed expression evaluates to undefined. */
function evaluateLiteral(node: Expression | SpreadElement): unknown {
  if (node.type === 'Literal') return node.value
  if (node.type === 'TemplateLiteral' && node.expressions.length === 0) return node.quasis[0]?.value.cooked
  if (node.type === 'BinaryExpression' && node.operator === '+' && node.left.type !== 'PrivateIdentifier') {
    const parts = [evaluateLiteral(node.left), evaluateLiteral(node.right)]
    return parts.every((part) => typeof part === 'string') ? parts.join('') : undefined
  }
  if (node.type !== 'ObjectExpression') return undefined
  const properties = node.properties.filter((property) => property.type === 'Property')
  return Object.fromEntries(
    properties.map(({ key, value }) => [
      key.type === 'Identifier' ? key.name : evaluateLiteral(key),
      evaluateLiteral(value),
    ]),
  )
}
