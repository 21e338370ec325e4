// The parts of `reins provider`, `reins usage` and `reins savings` that do not need the harness.
export {
  addProvider,
  changeApiKey,
  getProvider,
  listProviders,
  type NewProvider,
  planProvider,
  refreshModels,
  removeProvider,
  setDefaultProvider,
} from './commands/provider-actions.ts'
export { formatUsage, loadSavedUsage, toUsageJson } from './commands/usage.ts'
export { syncMirror } from './cost/usage-mirror.ts'
export { ReplayPricing } from './cost/replay-pricing.ts'
export { findApiKey } from './routing/api-keys.ts'
