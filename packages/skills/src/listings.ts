import { relative } from 'node:path'
import { type ListingEntry, stateFor } from '@reins/base'
import { type Definitions, fitListing, getCatalog, type Skill } from '@reins/catalog'
import { createGlobMatcher } from '@reins/compat/markdown'
import type { Conversation } from '@reins/runtime'
import { type ListingLimits, ListingTracker } from './listing-tracker.ts'
import { getListingLimits, listUsableAgents, listUsableSkills, toListingEntry } from './available.ts'

interface Section {
  tracker: ListingTracker
  entries: ListingEntry[]
  limits: ListingLimits
  isPartial: boolean
}

interface ListingSnapshot {
  definitions: Definitions
  sections: Section[]
  isSent: boolean
}

const getPathMatcher = stateFor(({ globs = [] }: Skill) => createGlobMatcher(globs))

/** Keeps one conversation's model informed of the catalog, within a character budget. */
class ListingManager {
  /** The user's last prompt, until the next request. */
  prompt: string | undefined

  readonly #conversation: Conversation
  /** The skills whose `paths` a file has matched. */
  readonly #activatedSkills = new Set<string>()
  #trackers: { skills: ListingTracker; agents: ListingTracker }
  #snapshot: ListingSnapshot | undefined
  #needsSearch = false

  constructor(conversation: Conversation) {
    this.#conversation = conversation
    this.#trackers = createTrackers(conversation)
  }

  /** Never reverts to false, since removing a tool would invalidate the provider's prompt cache. */
  get needsSearch(): boolean {
    return (this.#needsSearch ||= this.#getSnapshot().sections.some(({ isPartial }) => isPartial))
  }

  sendUpdates(): void {
    const snapshot = this.#getSnapshot()
    const { prompt } = this
    this.prompt = undefined
    for (const { tracker, entries, limits, isPartial } of snapshot.sections) {
      if (!snapshot.isSent) tracker.sendListing(entries, limits)
      if (prompt && isPartial) tracker.suggestMatches(entries, prompt)
    }
    snapshot.isSent = true
  }

  /** Called after a compaction, which removes the sent listings. */
  reset(): void {
    this.#trackers = createTrackers(this.#conversation)
    this.#snapshot = undefined
  }

  async activateMatchingSkills(file: string): Promise<void> {
    const { project, directory } = this.#conversation
    for (const skill of getCatalog(this.#conversation).current.skills) {
      if (!skill.globs || this.#activatedSkills.has(skill.name)) continue
      const bases = [project.root, directory, `${project.directory}/${skill.subdirectory ?? ''}`]
      if (!bases.map((base) => relative(base, file)).some(await getPathMatcher(skill))) continue
      this.#activatedSkills.add(skill.name)
      this.#snapshot = undefined
    }
  }

  #getSnapshot(): ListingSnapshot {
    const conversation = this.#conversation
    const definitions = getCatalog(conversation).current
    if (this.#snapshot?.definitions === definitions) return this.#snapshot
    const limits = getListingLimits(conversation)
    const skills = listUsableSkills(conversation).filter(({ globs, name }) => !globs || this.#activatedSkills.has(name))
    const sections = [
      createSection(this.#trackers.skills, skills.map(toListingEntry), limits.skills),
      createSection(this.#trackers.agents, listUsableAgents(conversation), limits.agents),
    ]
    return (this.#snapshot = { definitions, sections, isSent: false })
  }
}

const TITLES = { skills: 'Skills', agents: 'Agent types' }

/** Every reminder of a `ListingTracker` starts with one of these. */
export const LISTING_PREFIXES: string[] = Object.values(TITLES).flatMap((title) =>
  [':\n', ' (truncated: ', ', new or changed', ', removed', ' that may fit '].map((suffix) => title + suffix),
)

function createTrackers(conversation: Conversation): { skills: ListingTracker; agents: ListingTracker } {
  return {
    skills: new ListingTracker(conversation, TITLES.skills),
    agents: new ListingTracker(conversation, TITLES.agents),
  }
}

function createSection(tracker: ListingTracker, entries: ListingEntry[], limits: ListingLimits): Section {
  return { tracker, entries, limits, isPartial: fitListing(entries, limits.budget, limits.maxLength).isPartial }
}

export const getListingManager = stateFor((conversation: Conversation) => new ListingManager(conversation))
