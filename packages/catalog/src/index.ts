export { type Definitions } from './assemble.ts'
export { type Catalog, getCatalog } from './catalog.ts'
export { createConfinedWalk } from './confinement.ts'
export {
  type AgentDefinition,
  listPluginDefinitionPaths,
  type Provenance,
  type Skill,
  type SkillFork,
} from './definitions.ts'
export { estimateTokens, fitListing, formatListingLine } from './listing.ts'
export { loadPluginDefinitions } from './plugin-definitions.ts'
export { isRestrictedToPlugins } from './directories.ts'
export { findFilesRecursively, statWalkEntry, type WalkEntry } from './walk.ts'
export type { DefinitionReviewService, SkillForkService, SkillService } from './services.ts'
