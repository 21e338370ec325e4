import { formatCount, isInside, statIfPresent } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { findToolIgnoringCase } from '@reins/compat/rules'
import { getSourceLocation, isSettingKey, type Project } from '@reins/config'
import type { DoctorContext } from '@reins/runtime'
import { DIRECTORY_LIMITS, isLimitedToWorkingDirectories, listAccessiblePaths } from './files/directory-limits.ts'
import { getWorkingDirectories } from './files/directories.ts'
import { getInitialMode } from './modes/modes.ts'
import { allowsOnlyManaged, listRuleSets } from './rules/policy.ts'

const TOPIC = 'Permissions'

/** Reports each deny or ask rule that has no effect because it names an unknown tool. */
export function reportUnknownTools(project: Project, exists: (tool: string) => boolean): void {
  for (const { behavior, tool, text, source } of listRuleSets(project).flatMap(({ rules }) => rules)) {
    if (behavior === 'allow' || /[_*]/.test(tool)) continue
    const intendedTool = findToolIgnoringCase(tool)
    if (intendedTool === tool || exists(tool)) continue
    const message = `The ${behavior} rule "${text}" names no known tool.`
    project.report({
      kind: 'ignored',
      file: source.name,
      message,
      fix: intendedTool && `Write "${intendedTool}".`,
      weakensGuard: true,
    })
  }
}

function reportDirectoryLimits(doctor: DoctorContext): void {
  const { project } = doctor
  for (const access of ['read', 'write'] as const) {
    if (!isLimitedToWorkingDirectories(project, access)) continue
    const key = DIRECTORY_LIMITS[access]
    const file = project.settings.listValues(key).find(({ value }) => value)?.layer.file
    const detail = file ? undefined : 'the managed settings cannot be parsed'
    doctor.addFinding({ topic: TOPIC, name: `${access}s limited to the working directories`, file, detail })
    const accessible = listAccessiblePaths(project, access)
    for (const directory of getWorkingDirectories(project)) {
      if (accessible.some((path) => isInside(path, directory))) continue
      const message = `Only the repository's settings add ${directory}, so "${key}" blocks it.`
      project.report({ kind: 'ignored', message, fix: 'Add it in your own settings, or with --add-dir.' })
    }
  }
}

export function checkPermissions(doctor: DoctorContext): void {
  const { project } = doctor
  const managedOnlyNote = allowsOnlyManaged(project) ? 'only managed settings may allow calls' : undefined
  doctor.addFinding({ topic: TOPIC, name: `mode ${getInitialMode(project)}`, detail: managedOnlyNote })

  const rules = listRuleSets(project).flatMap((set) => set.rules)
  for (const [file, fileRules] of Map.groupBy(rules, ({ source }) => source.name)) {
    const counts = [...Map.groupBy(fileRules, ({ behavior }) => behavior)].map(
      ([behavior, { length }]) => `${length} ${behavior}`,
    )
    doctor.addFinding({ topic: TOPIC, name: formatCount(fileRules.length, 'rule'), file, detail: counts.join(', ') })
  }
  for (const directory of getWorkingDirectories(project).slice(1)) {
    if (statIfPresent(directory)?.isDirectory())
      doctor.addFinding({ topic: TOPIC, name: 'additional directory', file: directory })
    else project.report({ kind: 'ignored', message: `The additional directory ${directory} does not exist.` })
  }

  reportDirectoryLimits(doctor)

  for (const layer of project.settings.layers) {
    const { permissions, autoMode } = layer.data
    for (const key of Object.keys(isRecord(permissions) ? permissions : {})) {
      if (isSettingKey(`permissions.${key}`)) continue
      const message = `The setting "permissions.${key}" has no effect in Reins.`
      project.report({ kind: 'unsupported', ...getSourceLocation(layer, ['permissions', key]), message })
    }
    if (autoMode && (layer.scope === 'project' || layer.scope === 'local')) {
      const message = 'A project cannot set "autoMode".'
      project.report({
        kind: 'ignored',
        ...getSourceLocation(layer, ['autoMode']),
        message,
        fix: 'Move it to your own settings.',
      })
    }
  }
}
