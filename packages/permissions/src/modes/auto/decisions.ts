import { stateFor } from '@reins/base'
import type { Project, SettingValue } from '@reins/config'
import type { Command, Conversation } from '@reins/runtime'

const MAX_RECORDED_DECISIONS = 50

/** Returns the `autoMode` settings, excluding project layers, because a repository could add its own exceptions. */
export function getAutoModeSettings({ settings }: Project): SettingValue<'autoMode'>[] {
  return settings
    .listValues('autoMode')
    .flatMap(({ value, layer }) => (layer.scope === 'project' || layer.scope === 'local' ? [] : value))
}

export interface AutoModeDecision {
  call: string
  kind: 'allow' | 'ask' | 'deny'
  reason: string
}

/** Returns the recent auto mode decisions, newest first. */
export const getAutoModeDecisions = stateFor((_main: Conversation): AutoModeDecision[] => [])

export function recordAutoModeDecision({ main }: Conversation, decision: AutoModeDecision): void {
  getAutoModeDecisions(main).unshift(decision)
  getAutoModeDecisions(main).splice(MAX_RECORDED_DECISIONS)
}

export const autoModeCommand: Command = {
  name: 'auto-mode',
  description: 'Show recent auto mode decisions',
  immediate: true,
  run(_args, { main }) {
    const title = `Auto mode is ${main.mode === 'auto' ? 'on' : 'off'}`
    const rows = getAutoModeDecisions(main).map(({ call, kind, reason }) => [kind, call, reason])
    if (rows.length === 0) return { kind: 'text', text: `${title}, and has decided nothing in this conversation.` }
    return { kind: 'table', title, columns: ['Decision', 'Call', 'Reason'], rows }
  },
}
