import type { DoctorContext } from '@reins/runtime'
import { satisfiesAll } from '../fetch/entry.ts'
import { getPluginComponents } from '../load/components.ts'
import { findMatchingDependencies, getPluginRegistry } from '../load/registry.ts'
import { computeDigest } from '../store/digest.ts'

/** Reports plugins to doctor, and runs the checks that are too slow for every start: digests and version ranges. */
export function diagnosePlugins(doctor: DoctorContext): void {
  const { project } = doctor
  getPluginComponents(project)
  const { active } = getPluginRegistry(project)
  for (const plugin of active) {
    const { id, root, version, digest, patch } = plugin
    doctor.addFinding({
      topic: 'Plugins',
      name: id,
      file: plugin.origin === 'official' ? undefined : root,
      detail: version,
    })
    // A plugin with code was already reported when its code was rejected.
    if (digest !== undefined && patch === undefined && computeDigest(root) !== digest) {
      const fix = `Run \`reins plugin update ${id}\` to restore them.`
      project.report({ kind: 'repaired', message: `The files of ${id} have changed since you installed it.`, fix })
    }
    for (const other of active) {
      const ranges = findMatchingDependencies(plugin, other).flatMap(({ range }) => range ?? [])
      if (satisfiesAll(other.version, ranges)) continue
      const message = `${id} requires ${other.id} at ${ranges.join(' and ')}, but has ${other.version ?? 'no version'}.`
      project.report({ kind: 'broken', message, fix: `Run \`reins plugin install ${id}\`.` })
    }
  }
}
