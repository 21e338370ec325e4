import { join } from 'node:path'
import { getErrorMessage, readTextOrReport, resolvePath, stateFor } from '@reins/base'
import { type CodexFile, filterEnabledCodexHooks, parseCodexFile } from '@reins/compat/hooks'
import type { Project } from '@reins/config'
import type { HookSource } from '@reins/runtime'

type CodexLocation = Pick<HookSource, 'scope' | 'file' | 'base'>

/** Lists every candidate Codex hooks file, existing or not, in ascending precedence. */
export function listCodexFiles(project: Project): CodexLocation[] {
  const { options, paths } = project
  if (options.bare) return []
  const home = resolvePath(options.env['CODEX_HOME'] || '~/.codex', options.cwd, paths.home)
  const directories = [
    { scope: 'user' as const, directory: home, base: undefined },
    ...project.listConfigDirectories().map((base) => ({
      scope: 'project' as const,
      directory: join(base, '.codex'),
      base,
    })),
  ]
  return directories
    .filter(
      ({ scope, directory }) =>
        (options.settingSources?.includes(scope) ?? true) && (scope === 'user' || directory !== home),
    )
    .flatMap(({ scope, directory, base }) =>
      ['hooks.json', 'config.toml'].map((name) => ({ scope, base, file: join(directory, name) })),
    )
}

export function loadCodexSources(project: Project): HookSource[] {
  const files = listCodexFiles(project).flatMap((location) => {
    const content = readCodexFile(project, location.file)
    return content ? [{ location, content, isUntrusted: location.scope === 'project' && !project.trusted }] : []
  })
  const effective = files.filter(({ isUntrusted }) => !isUntrusted).map(({ content }) => content)
  if (effective.findLast(({ enabled }) => enabled !== undefined)?.enabled === false) return []
  const switchedOff = effective.flatMap((content) => content.disabledHooks)
  return files.map(({ location, content, isUntrusted }) => ({
    ...location,
    isUntrusted,
    hooks: filterEnabledCodexHooks(location.file, content.hooks, switchedOff),
  }))
}

const getLastValidFiles = stateFor((_project: Project) => new Map<string, CodexFile | undefined>())

function readCodexFile(project: Project, file: string): CodexFile | undefined {
  const lastValid = getLastValidFiles(project)
  const text = readTextOrReport(file, project.report)
  // Parse Codex's configuration only if it mentions hooks, so that unrelated errors in it are not reported.
  const isRelevant = text !== undefined && (file.endsWith('.json') || text.includes('hooks'))
  try {
    lastValid.set(file, isRelevant ? parseCodexFile(file, text) : undefined)
  } catch (error) {
    const [message = ''] = getErrorMessage(error).split('\n')
    const fix = lastValid.get(file)
      ? 'Its previous hooks remain in effect.'
      : 'Its hooks do not run until that is fixed.'
    project.report({ kind: 'broken', file, message, fix })
  }
  return lastValid.get(file)
}
