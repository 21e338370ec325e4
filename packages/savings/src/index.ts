// The implementation of `reins savings`.
export { estimateSavings } from './estimate.ts'
export { loadReplayEnvironment } from './replay/environment.ts'
export { formatSavings } from './report/format.ts'
export { ProgressBar } from './report/progress.ts'
export { toSavingsJson } from './report/savings.ts'
