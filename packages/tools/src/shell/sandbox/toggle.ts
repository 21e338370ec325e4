import { join } from 'node:path'
import { UserError } from '@reins/base'
import { editSettings, getWritableSettingsFile } from '@reins/config'
import type { CommandResult, Conversation } from '@reins/runtime'
import { getUnavailableReason } from './availability.ts'
import { isSandboxEnabled, mayLeaveSandbox } from './placement.ts'
import { buildSandboxPolicy } from './policy.ts'

export async function runSandboxCommand(args: string, conversation: Conversation): Promise<CommandResult> {
  const { project } = conversation
  const verb = args.trim() || (isSandboxEnabled(project) ? 'off' : 'on')
  if (verb === 'status') return formatStatus(conversation)
  if (verb !== 'on' && verb !== 'off') throw new UserError('bad-input', 'Use /sandbox, or /sandbox on, off or status.')
  const shouldEnable = verb === 'on'
  const unavailableReason = shouldEnable && getUnavailableReason(project)
  if (unavailableReason) throw new UserError('no-sandbox', `No sandbox is available: ${unavailableReason}.`)
  if (!project.trusted) {
    throw new UserError(
      'untrusted',
      `The settings of an untrusted project do not apply. Trust it, or set sandbox.enabled in ${join(project.paths.reinsHome, 'settings.json')}.`,
    )
  }
  const override = project.settings
    .listValues('sandbox.enabled')
    .findLast(({ layer }) => ['flag', 'managed'].includes(layer.scope))
  if (override && override.value !== shouldEnable) {
    throw new UserError('setting-pinned', `${override.layer.file} keeps the sandbox ${override.value ? 'on' : 'off'}.`)
  }

  const file = getWritableSettingsFile(project, 'local')
  await editSettings(project, 'local', () => [[['sandbox', 'enabled'], shouldEnable]])
  conversation.emit({ type: 'changed', what: 'settings' })
  if (isSandboxEnabled(project) !== shouldEnable)
    throw new UserError('setting-unread', `Saved in ${file}, which this run does not read.`)
  const effect = shouldEnable
    ? 'Commands run confined. /sandbox status shows the limits.'
    : 'Approved commands run unconfined.'
  return { kind: 'text', text: `The sandbox is ${verb}. ${effect} Saved in ${file}.` }
}

function formatStatus(conversation: Conversation): CommandResult {
  const { project } = conversation
  const { filesystem, network } = buildSandboxPolicy(conversation)
  const unavailableReason = getUnavailableReason(project)
  const formatList = (items: string[] = []): string =>
    items.map((item) => item.replace(`${conversation.directory}/`, '')).join(', ') || 'none'
  const rows = [
    [
      'State',
      `${isSandboxEnabled(project) ? 'on' : 'off'}${unavailableReason ? `, but not available: ${unavailableReason}` : ''}`,
    ],
    ['Asks first', project.settings.get('sandbox.autoAllowBashIfSandboxed') ? 'no' : 'yes'],
    ['Writable', filesystem.disabled ? 'everything' : formatList(filesystem.allowWrite)],
    ['Not writable', formatList(filesystem.disabled ? [] : filesystem.denyWrite)],
    ['Not readable', formatList(filesystem.disabled ? [] : filesystem.denyRead)],
    ['Allowed domains', formatList(network.allowedDomains)],
    ['Denied domains', formatList(network.deniedDomains)],
    ['Excluded commands', formatList(project.settings.get('sandbox.excludedCommands'))],
    ['Running unsandboxed', mayLeaveSandbox(project) ? 'with your approval' : 'never'],
  ]
  return { kind: 'table', title: 'Sandbox', columns: ['Setting', 'Value'], rows }
}
