import type { Plugin } from 'rolldown'

const HARNESS_MODULE = /node_modules\/@deepseek-ai\/([^/]+)\/lib\/index\.js$/

/**
 * Fails the build if it bundles two copies of a dsh or Cordis package. Services and errors are identified by their
 * classes, so two copies would not recognize each other's instances.
 */
export function requireSingleHarnessCopy(): Plugin {
  return {
    name: 'single-harness-copy',
    generateBundle() {
      const ids = [...this.getModuleIds()].filter((id) => HARNESS_MODULE.test(id))
      for (const [name, copies] of Map.groupBy(ids, (id) => HARNESS_MODULE.exec(id)?.[1])) {
        if (copies.length > 1) this.error(`There are two copies of ${name}: ${copies.join(' and ')}`)
      }
    },
  }
}
