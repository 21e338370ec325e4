import { type ESTree, parseSync } from 'rolldown/utils'

/** A declaration or a member, as the reference page shows it. */
export interface ApiSymbol {
  name: string
  /** The parameter names of a function or a method. */
  parameters: string[] | undefined
  /** The doc comment, on one line. */
  description: string
  /** The source text of a property's type. */
  type: string | undefined
  members: ApiSymbol[]
}

type Node = ESTree.Node

/**
 * Parses a bundled declaration file. Returns its top-level declarations, and those in `declare module` blocks. Repeated
 * declarations of an interface are merged.
 */
export function parseDeclarations(source: string): Record<'declarations' | 'augmentations', Map<string, ApiSymbol>> {
  const { program, comments } = parseSync('index.d.ts', source)
  const descriptionsByOffset = new Map(
    comments
      .filter(({ value }) => value.startsWith('*'))
      .map(({ value, end }) => [
        end + source.slice(end).search(/\S/),
        value
          .slice(1)
          .replaceAll(/\n\s*\*?\s*/g, ' ')
          .trim(),
      ]),
  )

  function createSymbol(node: Node, start = node.start): ApiSymbol[] {
    if (node.type === 'ExportNamedDeclaration') return node.declaration ? createSymbol(node.declaration, start) : []
    if (node.type === 'VariableDeclaration') return node.declarations.flatMap((entry) => createSymbol(entry, start))
    if ('computed' in node && node.computed) return []
    const key = 'key' in node ? node.key : 'id' in node ? node.id : undefined
    const name = key?.type === 'Identifier' ? key.name : key?.type === 'Literal' ? String(key.value) : undefined
    if (name === undefined || ('accessibility' in node && node.accessibility === 'private')) return []
    const annotation = getTypeAnnotation(node.type === 'VariableDeclarator' ? node.id : node)
    const members = listMembers(node).flatMap((member) => createSymbol(member))
    return [
      {
        name,
        parameters: listParameters(annotation ?? node),
        description: descriptionsByOffset.get(start) ?? '',
        type: annotation && source.slice(annotation.start, annotation.end),
        // Overloads and setters repeat a name.
        members: members.filter((member, index) => members.findIndex((other) => other.name === member.name) === index),
      },
    ]
  }

  const blocks = program.body.flatMap((node) =>
    node.type === 'TSModuleDeclaration' && node.id.type === 'Literal' ? (node.body?.body ?? []) : [],
  )
  const indexSymbols = (nodes: Node[]): Map<string, ApiSymbol> => {
    const symbols = new Map<string, ApiSymbol>()
    for (const symbol of nodes.flatMap((node) => createSymbol(node))) {
      const first = symbols.getOrInsert(symbol.name, symbol)
      if (first !== symbol) first.members.push(...symbol.members)
    }
    return symbols
  }
  return { declarations: indexSymbols(program.body), augmentations: indexSymbols(blocks) }
}

function getTypeAnnotation(node: Node): Node | undefined {
  const annotation = 'typeAnnotation' in node ? node.typeAnnotation : undefined
  return annotation?.type === 'TSTypeAnnotation' ? annotation.typeAnnotation : undefined
}

const listMembers = (node: Node): Node[] =>
  node.type === 'ClassDeclaration' || node.type === 'TSInterfaceDeclaration' ? node.body.body : []

function listParameters(node: Node): string[] | undefined {
  if (node.type === 'MethodDefinition') return node.kind === 'get' ? undefined : listParameters(node.value)
  return 'params' in node ? node.params.map(formatParameter) : undefined
}

function formatParameter(node: Node): string {
  if (node.type === 'RestElement') return `...${formatParameter(node.argument)}`
  const name = node.type === 'Identifier' ? node.name : formatPattern(node)
  return 'optional' in node && node.optional ? `${name}?` : name
}

function formatPattern(node: Node): string {
  if (node.type !== 'ObjectPattern') return 'value'
  return `{ ${node.properties.map((entry) => formatParameter('key' in entry ? entry.key : entry)).join(', ')} }`
}
