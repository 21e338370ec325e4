import { UserError } from '@reins/base'
import type { Project } from '@reins/config'
import type { CommandResult } from '@reins/runtime'
import { getPresets } from '../config/inert.ts'
import { addServer, findDefiningSources, removeServer, type Scope } from './edit.ts'

export function listPresets(project: Project): Extract<CommandResult, { kind: 'table' }> {
  return {
    kind: 'table',
    columns: ['Preset', 'State', 'Description'],
    rows: Object.entries(getPresets(project)).map(([name, { description }]) => [
      name,
      findDefiningSources(project, name).length > 0 ? 'enabled' : 'inert',
      description,
    ]),
    footer: '`reins preset enable NAME` starts one with every conversation, and /mcp for just one.',
  }
}

/** Once enabled, a preset is an ordinary server. */
export const enablePreset = (project: Project, name: string, scope: Scope): Promise<string> =>
  addServer(project, scope, name, getPreset(project, name))

export function disablePreset(project: Project, name: string, scope?: Scope): Promise<string> {
  getPreset(project, name)
  return removeServer(project, name, scope)
}

function getPreset(project: Project, name: string): unknown {
  const presets = getPresets(project)
  if (Object.hasOwn(presets, name)) return presets[name]
  throw new UserError(
    'unknown-preset',
    `Unknown preset ${name}. Available presets: ${Object.keys(presets).join(', ')}.`,
  )
}
