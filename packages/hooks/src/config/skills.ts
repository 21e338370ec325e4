import { isDeepStrictEqual } from 'node:util'
import { stateFor } from '@reins/base'
import type { Definitions, Skill } from '@reins/catalog'
import type { Conversation } from '@reins/runtime'
import { isEditBlockedByHook } from './settings-reloader.ts'
import { getChangeTime } from './change-time.ts'

/** Caches the decision per edit, so that each fires ConfigChange only once. */
const getEditDecisions = stateFor(
  (_: Conversation) => new Map<string, { stamp: number | undefined; isBlocked: boolean }>(),
)

const groupSkillsByFile = ({ skills }: Definitions): Map<string, Skill[]> =>
  Map.groupBy(
    skills.filter(({ scope }) => scope === 'user' || scope === 'project'),
    ({ file }) => file,
  )

/** Fires ConfigChange for each added, edited or removed skill. A blocked edit keeps the definition from `before`. */
export async function reviewSkillEdits(
  conversation: Conversation,
  read: Definitions,
  before: Definitions,
): Promise<void> {
  const [current, previous, decisions] = [
    groupSkillsByFile(read),
    groupSkillsByFile(before),
    getEditDecisions(conversation),
  ]
  for (const file of new Set([...current.keys(), ...previous.keys()])) {
    if (isDeepStrictEqual(current.get(file), previous.get(file))) continue
    const stamp = getChangeTime(file)
    // A skill also appears or disappears through a setting or subdirectory discovery, which is not an edit.
    if (stamp !== undefined && stamp < performance.timeOrigin) continue
    const decision = decisions.get(file)
    const isBlocked =
      decision && decision.stamp === stamp
        ? decision.isBlocked
        : await isEditBlockedByHook(conversation, 'skills', file)
    decisions.set(file, { stamp, isBlocked })
    if (isBlocked) read.skills = [...read.skills.filter((skill) => skill.file !== file), ...(previous.get(file) ?? [])]
  }
}
