// Runs the pruning and compaction decisions on a history that no conversation owns, for `reins savings`.
export { isPruningStep } from '../compaction/auto-compactor.ts'
export { getCompactionLimits } from '../compaction/limits.ts'
export { countContentTokens, serializePreamble } from '../history/tokens.ts'
export { type SimulatedEntry, SimulatedHistory } from './history.ts'
