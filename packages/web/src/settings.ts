import { getTrustScope } from '@reins/config'
import type { CommandResult } from '@reins/runtime'
import { createRoutesMenu } from './routes.ts'
import type { WebSession } from './session.ts'
import { askForTrust, revokeTrust } from './trust.ts'
import type { SettingsTopic } from './wire.ts'

/** Each settings topic is a slash command's menu, so the page and the terminal cannot disagree. */
const MENUS: Record<SettingsTopic, (session: WebSession) => CommandResult | Promise<CommandResult>> = {
  providers: (session) => session.runBuiltInCommand('provider'),
  routes: ({ conversation }) => createRoutesMenu(conversation),
  tiers: createTiersMenu,
  plugins: (session) => session.runBuiltInCommand('plugin'),
  trust: createTrustMenu,
}

export function showSettings(session: WebSession, topic: SettingsTopic): void {
  session.cards.dismiss(({ area }) => area === 'settings')
  session.showCommandResult('settings', () => MENUS[topic](session))
}

function createTiersMenu(session: WebSession): CommandResult | Promise<CommandResult> {
  const { conversation } = session
  if (conversation.ctx.slashCommands.findRegistered(conversation, 'tier')) return session.runBuiltInCommand('tier')
  const install = {
    label: 'Enable tiers',
    detail: 'Plan on a strong model and build on a cheap one',
    choose: () => session.runBuiltInCommand('plugin', 'install tiers@reins'),
  }
  return { kind: 'picker', title: 'Tiers are disabled', items: [install] }
}

async function createTrustMenu(session: WebSession): Promise<CommandResult> {
  const { trusted, directory } = session.conversation.project
  if (!trusted) return askForTrust(session, 'settings').then(() => ({ kind: 'none' }))
  const revokeItem = { label: 'Revoke trust', choose: () => revokeTrust(session) }
  return { kind: 'picker', title: `${getTrustScope(directory)} is trusted`, items: [revokeItem] }
}
