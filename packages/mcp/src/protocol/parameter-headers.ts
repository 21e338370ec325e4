import { getValueAtPath, isRecord } from '@reins/compat/json'

const ANNOTATION = 'x-mcp-header'
const HEADER_NAME = /^[!#$%&'*+.^`|~\w-]+$/
const HEADER_TYPES = new Set<unknown>(['string', 'integer', 'boolean'])
/** Printable ASCII without outer whitespace, that cannot be mistaken for an encoded value. */
const PLAIN_VALUE = /^(?!=\?base64\?.*\?=$)[!-~](?:[\t -~]*[!-~])?$/

interface HeaderParameter {
  path: string[]
  name: unknown
  type: unknown
}

/** Returns why the `x-mcp-header` annotations of `inputSchema` are invalid, or undefined if they are valid. */
export function validateParameterHeaders(inputSchema: unknown): string | undefined {
  const parameters = listHeaderParameters(inputSchema)
  // A key with an object as its value is a parameter of that name, not an annotation.
  const annotationCount = JSON.stringify(inputSchema ?? {}).match(/[{,]"x-mcp-header":[^{]/g)?.length ?? 0
  if (annotationCount > parameters.length) return `${ANNOTATION} is allowed only under "properties"`
  const names = new Set<string>()
  for (const { path, name, type } of parameters) {
    if (typeof name !== 'string' || !HEADER_NAME.test(name) || names.has(name.toLowerCase()))
      return `the ${ANNOTATION} of ${path.join('.')} is not a valid and unique header name`
    if (!HEADER_TYPES.has(type)) return `${path.join('.')} has ${ANNOTATION}, but is not a string, integer or boolean`
    names.add(name.toLowerCase())
  }
  return undefined
}

/** Builds the `Mcp-Param-*` headers that mirror the annotated values of `input`. */
export function buildParameterHeaders(inputSchema: unknown, input: object): Record<string, string> {
  const headers: Record<string, string> = {}
  for (const { path, name } of listHeaderParameters(inputSchema)) {
    const value = getValueAtPath(input, path)
    if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean') continue
    const text = String(value)
    headers[`Mcp-Param-${String(name)}`] = PLAIN_VALUE.test(text) ? text : `=?base64?${Buffer.from(text).toBase64()}?=`
  }
  return headers
}

function listHeaderParameters(schema: unknown, parentPath: string[] = []): HeaderParameter[] {
  const properties = getValueAtPath(schema, ['properties'])
  return Object.entries(isRecord(properties) ? properties : {}).flatMap(([key, property]) => {
    const path = [...parentPath, key]
    const nested = listHeaderParameters(property, path)
    const isAnnotated = isRecord(property) && ANNOTATION in property
    return isAnnotated ? [{ path, name: property[ANNOTATION], type: property['type'] }, ...nested] : nested
  })
}
