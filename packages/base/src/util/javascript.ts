// Static analysis of JavaScript modules. It has its own entry point, so that acorn loads only on use.
import { type AnyNode, type Options, parse, type Pattern, type Program } from 'acorn'

/** Parses `source` as an ES module, with locations. Throws acorn's `SyntaxError`. */
export function parseModule(source: string, options?: Partial<Options>): Program {
  return parse(source, { ecmaVersion: 'latest', sourceType: 'module', locations: true, ...options })
}

export const getLineNumber = (node: AnyNode): number => node.loc?.start.line ?? 1

/** Returns the name of an identifier or the value of a literal, or else an empty string. */
export const getNodeName = (node: AnyNode): string =>
  node.type === 'Identifier' ? node.name : node.type === 'Literal' ? String(node.value) : ''

/** Lists the names that an import or a re-export takes from another module. A namespace import takes none. */
export function listImportedNames(statement: AnyNode): string[] {
  if (statement.type === 'ExportNamedDeclaration' && statement.source)
    return statement.specifiers.map(({ local }) => getNodeName(local))
  if (statement.type !== 'ImportDeclaration') return []
  return statement.specifiers.flatMap((specifier) => {
    if (specifier.type === 'ImportNamespaceSpecifier') return []
    return specifier.type === 'ImportSpecifier' ? getNodeName(specifier.imported) : 'default'
  })
}

/** Lists the names that a statement exports, including `default`. Those behind `export *` are not included. */
export function listExportedNames(statement: AnyNode): string[] {
  if (statement.type === 'ExportDefaultDeclaration') return ['default']
  if (statement.type === 'ExportAllDeclaration') return statement.exported ? [getNodeName(statement.exported)] : []
  if (statement.type !== 'ExportNamedDeclaration') return []
  const { declaration, specifiers } = statement
  if (!declaration) return specifiers.map(({ exported }) => getNodeName(exported))
  if (declaration.type !== 'VariableDeclaration') return [declaration.id.name]
  return declaration.declarations.flatMap(({ id }) => listBoundNames(id))
}

function listBoundNames(pattern: Pattern | null): string[] {
  if (pattern?.type === 'Identifier') return [pattern.name]
  if (pattern?.type === 'ArrayPattern') return pattern.elements.flatMap(listBoundNames)
  if (pattern?.type === 'AssignmentPattern') return listBoundNames(pattern.left)
  if (pattern?.type === 'RestElement') return listBoundNames(pattern.argument)
  if (pattern?.type !== 'ObjectPattern') return []
  return pattern.properties.flatMap((entry) => listBoundNames(entry.type === 'Property' ? entry.value : entry))
}
