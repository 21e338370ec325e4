import type { Claim } from './state/ledger.ts'

const MAX_CYCLE_PATH_LENGTH = 20

const listReferences = ({ supports, objections }: Claim): string[] => [...supports, ...objections]

/**
 * Sorts claims topologically, so that each follows those it references. `cyclic` claims are on a cycle or depend on
 * one.
 */
export function sortTopologically(claims: Claim[]): { ordered: Claim[]; cyclic: Claim[] } {
  const dependents = new Map(claims.map(({ id }): [string, Claim[]] => [id, []]))
  const pendingCounts = new Map<Claim, number>()
  for (const claim of claims) {
    const premises = [...new Set(listReferences(claim))].filter((id) => dependents.has(id))
    for (const id of premises) dependents.get(id)?.push(claim)
    pendingCounts.set(claim, premises.length)
  }
  const ordered = claims.filter((claim) => pendingCounts.get(claim) === 0)
  for (const { id } of ordered) {
    for (const dependent of dependents.get(id) ?? []) {
      const remaining = (pendingCounts.get(dependent) ?? 0) - 1
      pendingCounts.set(dependent, remaining)
      if (remaining === 0) ordered.push(dependent)
    }
  }
  return { ordered, cyclic: claims.filter((claim) => pendingCounts.get(claim) !== 0) }
}

/** Returns the ids from `start` to the first repeated id, truncated to `MAX_CYCLE_PATH_LENGTH`. */
export function findCyclePath(start: Claim, cyclic: Map<string, Claim>): string[] {
  const path = new Set<string>()
  let id: string | undefined = start.id
  while (id !== undefined && !path.has(id) && path.size < MAX_CYCLE_PATH_LENGTH) {
    path.add(id)
    const claim = cyclic.get(id)
    id = claim && listReferences(claim).find((next) => cyclic.has(next))
  }
  return [...path, id ?? start.id]
}
