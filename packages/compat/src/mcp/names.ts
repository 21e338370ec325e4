import { createHash } from 'node:crypto'

/** Whether `reins mcp add` accepts `name`. A config file may use any name. */
export const isPlainName = (name: string): boolean => /^[\w-]+$/.test(name)

export const sanitizeName = (name: string): string => name.replace(/[^\w-]/g, '_')

/** Returns the name by which rules, hooks and commands refer to a server's tool or prompt. */
export const toQualifiedName = (server: string, name: string): string =>
  `mcp__${sanitizeName(server)}__${sanitizeName(name)}`

export const computeDigest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32)

/**
 * Assigns a qualified name to each item. On a collision, the item whose name needed no sanitizing keeps it and the
 * others get a suffix, so that list order never moves a rule from one tool to another.
 */
export function assignUniqueNames<Item>(
  items: Item[],
  getNameParts: (item: Item) => [string, string],
): Map<string, Item> {
  const named = new Map<string, Item>()
  // A duplicate must not get a second name, which no rule would match.
  const distinct = new Map(items.map((item) => [JSON.stringify(getNameParts(item)), item]))
  for (const [name, colliding] of Map.groupBy(distinct.values(), (item) => toQualifiedName(...getNameParts(item)))) {
    const owner =
      colliding.length === 1 ? colliding[0] : colliding.find((item) => `mcp__${getNameParts(item).join('__')}` === name)
    for (const item of colliding)
      named.set(item === owner ? name : `${name}_${computeDigest(getNameParts(item)).slice(0, 6)}`, item)
  }
  return named
}
