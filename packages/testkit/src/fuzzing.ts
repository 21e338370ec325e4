/**
 * Options for `fc.assert`: a fixed seed and `defaultRunCount` runs, unless `FUZZ_SEED` or `FUZZ_RUNS` overrides them.
 */
export function getFuzzOptions(defaultRunCount: number): { seed: number; numRuns: number } {
  return { seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? defaultRunCount) }
}
