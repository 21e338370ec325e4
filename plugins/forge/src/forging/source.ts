import { escapeInvisibleCharacters, getErrorMessage, UserError } from '@reins/base'
import { getLineNumber, getNodeName, listExportedNames, listImportedNames, parseModule } from '@reins/base/javascript'
import type { AnyNode, ImportDeclaration, Program } from 'acorn'
import { ancestor, full } from 'acorn-walk'
import { ALLOWED_CORE_IMPORTS, ALLOWED_NODE_MODULES, MAX_SOURCE_BYTES } from './rules.ts'

/** The APIs that a source uses, shown to the reviewer. */
export interface SourceSummary {
  /** Such as `readFileSync from node:fs`, and `fetch`. */
  uses: string[]
}

interface SourceIssue {
  line: number
  message: string
}

/** Each of these loads or generates code that the reviewer has not seen. */
const FORBIDDEN_GLOBALS = ['eval', 'Function', 'require', 'process', 'globalThis', 'global', 'WebAssembly']
const FORBIDDEN_PROPERTIES = ['constructor', '__proto__']
const REPORTED_GLOBALS = ['fetch', 'WebSocket', 'EventSource', 'setInterval', 'setTimeout']
const REQUIRED_EXPORTS = ['name', 'inject', 'apply']

/** Returns the text that is shown, hashed and run. */
export const normalizeSource = (source: string): string => source.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')

/** Validates `source` without running it. The error lists every issue, so that one retry can fix them all. */
export function checkSource(source: string): SourceSummary {
  const bytes = Buffer.byteLength(source)
  if (bytes > MAX_SOURCE_BYTES)
    throw createSourceError([`It has ${bytes} bytes, and the limit is ${MAX_SOURCE_BYTES}.`])
  // The reviewer must see the text that runs.
  const hidden = source.split('\n').findIndex((line) => escapeInvisibleCharacters(line) !== line)
  if (hidden >= 0)
    throw createSourceError([`Line ${hidden + 1}: It contains an invisible character. Write it as an escape.`])
  try {
    return checkProgram(parseSource(source))
  } catch (error) {
    throw error instanceof RangeError
      ? createSourceError(['An expression in it is too long or too deeply nested.'])
      : error
  }
}

function checkProgram(program: Program): SourceSummary {
  const imports = program.body.filter((node) => node.type === 'ImportDeclaration')
  const globals = listIdentifiers(program)
  const issues = [
    ...imports.flatMap(findImportIssues),
    ...findExportIssues(program),
    ...findDynamicCodeIssues(program),
    ...findTopLevelIssues(program),
    ...globals.flatMap((node) =>
      FORBIDDEN_GLOBALS.includes(node.name) ? createIssue(node, `${node.name} is not allowed.`) : [],
    ),
  ]
  if (issues.length > 0) {
    throw createSourceError(
      issues.toSorted((a, b) => a.line - b.line).map(({ line, message }) => `Line ${line}: ${message}`),
    )
  }
  const imported = imports.map((node) => `${listImportedNames(node).join(', ')} from ${String(node.source.value)}`)
  return { uses: [...imported, ...REPORTED_GLOBALS.filter((name) => globals.some((node) => node.name === name))] }
}

const createSourceError = (issues: string[]): UserError =>
  new UserError('bad-source', ['The source was rejected, and nothing ran.', ...new Set(issues)].join('\n'))

const createIssue = (node: AnyNode, message: string): SourceIssue => ({ line: getLineNumber(node), message })

function parseSource(source: string): Program {
  try {
    return parseModule(source, { ecmaVersion: 2025 })
  } catch (error) {
    throw createSourceError([`It is not a plain JavaScript module: ${getErrorMessage(error)}`])
  }
}

function findImportIssues(node: ImportDeclaration): SourceIssue[] {
  const from = String(node.source.value)
  const allowed = ['@reins/core', ...ALLOWED_NODE_MODULES]
  if (!allowed.includes(from)) return [createIssue(node, `"${from}" is not one of ${allowed.join(', ')}.`)]
  const names = listImportedNames(node)
  if (names.length === 0 || names.length < node.specifiers.length || names.includes('default')) {
    return [createIssue(node, `Import each binding by its name: import { ... } from '${from}'.`)]
  }
  const unknown = from === '@reins/core' ? names.filter((name) => !ALLOWED_CORE_IMPORTS.includes(name)) : []
  return unknown.map((name) => createIssue(node, `${name} is not one of ${ALLOWED_CORE_IMPORTS.join(', ')}.`))
}

function findExportIssues(program: Program): SourceIssue[] {
  const exported = program.body.flatMap((node) => listExports(node).map((name) => ({ name, node })))
  const missing = REQUIRED_EXPORTS.filter((required) => !exported.some(({ name }) => name === required))
  return [
    ...exported.flatMap(({ name, node }) =>
      REQUIRED_EXPORTS.includes(name) ? [] : createIssue(node, `Do not export ${name}.`),
    ),
    ...missing.map((name) => createIssue(program, `It must export ${name}.`)),
  ]
}

/** Lists the names that `node` exports, or describes a form of export that is never allowed. */
function listExports(node: AnyNode): string[] {
  if (node.type === 'ExportDefaultDeclaration') return ['a default']
  if ('source' in node && node.source && node.type.startsWith('Export')) return ['from another module']
  const declaration = node.type === 'ExportNamedDeclaration' ? node.declaration : undefined
  const hasPattern =
    declaration?.type === 'VariableDeclaration' && declaration.declarations.some(({ id }) => id.type !== 'Identifier')
  return hasPattern ? ['a pattern'] : listExportedNames(node)
}

function listIdentifiers(program: Program): (AnyNode & { name: string })[] {
  const used: (AnyNode & { name: string })[] = []
  full(program, (node) => {
    if (node.type === 'Identifier') used.push(node)
  })
  return used
}

function findDynamicCodeIssues(program: Program): SourceIssue[] {
  const issues: SourceIssue[] = []
  const checkKey = (key: AnyNode): void => {
    if (FORBIDDEN_PROPERTIES.includes(getNodeName(key)))
      issues.push(createIssue(key, `.${getNodeName(key)} is not allowed.`))
  }
  full(program, (node) => {
    if (node.type === 'ImportExpression')
      issues.push(createIssue(node, 'import() is not allowed. Use a static import.'))
    if (node.type === 'MetaProperty' && node.meta.name === 'import')
      issues.push(createIssue(node, 'import.meta is not allowed.'))
    if (node.type === 'MemberExpression') checkKey(node.property)
    if (node.type === 'ObjectPattern') for (const entry of node.properties) if ('key' in entry) checkKey(entry.key)
  })
  return issues
}

/** Node never unloads a module, so top-level side effects could not be undone. */
function findTopLevelIssues(program: Program): SourceIssue[] {
  const advice = 'Do this inside apply, so that unloading can undo it.'
  const issues = program.body.flatMap((node) =>
    /(Declaration|EmptyStatement)$/.test(node.type) ? [] : createIssue(node, advice),
  )
  const checkInsideFunction = (node: AnyNode, ancestors: AnyNode[]): void => {
    if (!ancestors.some(({ type }) => type.includes('Function'))) issues.push(createIssue(node, advice))
  }
  ancestor(program, {
    AwaitExpression: (node, _state, ancestors) => checkInsideFunction(node, ancestors),
    CallExpression(node, _state, ancestors) {
      if (['runProcess', ...REPORTED_GLOBALS].includes(getNodeName(node.callee))) checkInsideFunction(node, ancestors)
    },
  })
  return issues
}
