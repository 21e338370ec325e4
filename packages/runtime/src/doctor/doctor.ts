import type { Context } from '@deepseek-ai/cordis'
import type { ExternalExecutable } from '@reins/base'
import type { Diagnostic } from '@reins/compat/diagnostics'
import { getSourceLocation, listSettings, type Project, type Setting } from '@reins/config'
import { activePlugins } from '../plugins/plugins.ts'

/** A piece of active configuration, as listed by `reins doctor`. */
export interface Finding {
  /** The report section, such as `Instructions`. */
  topic: string
  name: string
  file?: string | undefined
  detail?: string | undefined
}

/** Passed to each feature's doctor check. Report problems with `project.report`. A check must not run project code. */
export interface DoctorContext {
  /** The project that is being checked. */
  project: Project
  /** Adds a piece of active configuration to the report. */
  addFinding(finding: Finding): void
  /** Adds a finding with the path of `executable`, or with its install command if it is missing. */
  checkExecutable(executable: ExternalExecutable): void
  /** Validates a third-party plugin's settings and marks their keys as supported. */
  registerSettings(...settings: Setting<unknown>[]): void
}

export interface DoctorReport {
  folder: string
  trusted: boolean
  findings: Finding[]
  diagnostics: Diagnostic[]
}

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** Emitted by `reins doctor` and `/doctor`. Listeners run serially, and add findings. */
    'reins/doctor'(doctor: DoctorContext): Promise<void> | void
  }
}

export async function runDoctorChecks(ctx: Context, project: Project): Promise<DoctorReport> {
  const { settings } = project
  const findings: Finding[] = settings.layers.map(({ scope, file }) => ({ topic: 'Settings', name: scope, file }))
  const supportedKeys = new Set<string | undefined>()
  await ctx.get('pluginService')?.activate(project)
  const pluginNames = new Set(activePlugins({ ctx, project }).map(({ name }) => name))
  for (const { key, plugin } of listSettings()) {
    if (plugin && !pluginNames.has(plugin)) continue
    // Reading a key reports its invalid values.
    settings.listValues(key)
    supportedKeys.add(key.split('.')[0])
  }
  await ctx.serial('reins/doctor', {
    project,
    addFinding: (finding) => void findings.push(finding),
    checkExecutable(executable) {
      const file = project.findExecutable(executable)
      const detail = file ? undefined : `not found. Install it with: ${executable.install}`
      findings.push({ topic: 'Programs', name: executable.name, file, detail })
    },
    registerSettings(...pluginSettings) {
      for (const setting of pluginSettings) {
        settings.listValues(setting)
        supportedKeys.add(setting.path[0])
      }
    },
  })
  for (const layer of settings.layers) {
    for (const key of Object.keys(layer.data).filter((other) => !supportedKeys.has(other))) {
      const message = `The setting "${key}" has no effect in Reins.`
      project.report({
        kind: 'unsupported',
        ...getSourceLocation(layer, [key]),
        message,
        fix: 'It is safe to leave in place.',
      })
    }
  }
  return { folder: project.directory, trusted: project.trusted, findings, diagnostics: project.diagnostics }
}
