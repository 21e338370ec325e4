import type { Report } from '@reins/compat/diagnostics'
import { Project } from '@reins/config'
import type { PluginDefinitionPaths } from '@reins/runtime'
import type { Definitions } from './assemble.ts'
import { DefinitionLoader } from './loader.ts'
import { listPluginDefinitionDirectories } from './directories.ts'

/** Loads a plugin's skills and agents, even if it is disabled. Diagnostics go to `report`, not to `project`. */
export async function loadPluginDefinitions(
  project: Project,
  plugin: PluginDefinitionPaths,
  report: Report,
): Promise<Definitions> {
  const isolatedProject = new Project({ ...project.options, settingSources: [], trustProject: true }, project.paths)
  isolatedProject.onDiagnostic(report)
  const loader = new DefinitionLoader(isolatedProject)
  for (const directory of listPluginDefinitionDirectories(plugin)) await loader.load(directory)
  return loader
}
