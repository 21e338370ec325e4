import { formatCodeBlock, raceWithAbort, UserError } from '@reins/base'
import { isRemote } from '@reins/compat/mcp'
import { TRUST_HINT } from '@reins/config'
import type { Conversation, ServerListing } from '@reins/runtime'
import { recordApproval, recordEnabled } from '../config/admission.ts'
import type { SessionServers } from '../conversation/session-servers.ts'
import type { PoolMember } from '../conversation/pool.ts'
import { openInBrowser } from '../oauth/browser.ts'
import { OAuthCredentialStore } from '../oauth/saved.ts'
import type { SignInPrompt } from '../oauth/sign-in.ts'
import { formatServerState } from '../status-text.ts'

interface ServerAction {
  label: string
  isApplicable(member: PoolMember, sessionServers: SessionServers): boolean
  run(member: PoolMember, sessionServers: SessionServers, signal: AbortSignal): Promise<unknown>
}

const isStarted: ServerAction['isApplicable'] = ({ definition }, { started }) =>
  started.get(definition.name) === definition

/** The actions on a server, in menu order. */
export const ACTIONS = {
  start: {
    label: 'Start it for this conversation',
    isApplicable: ({ blocker }) => blocker?.state === 'inert',
    run: async ({ definition }, { started }) => started.set(definition.name, definition),
  },
  approve: {
    label: 'Approve it for this project',
    isApplicable: ({ blocker }) =>
      blocker?.state === 'unapproved' || (blocker?.state === 'rejected' && !blocker.problem),
    run: ({ definition }, { conversation }) => recordApproval(conversation.project, [definition], true),
  },
  reject: {
    label: 'Reject it',
    isApplicable: ({ blocker }) => blocker?.state === 'unapproved',
    run: ({ definition }, { conversation }) => recordApproval(conversation.project, [definition], false),
  },
  login: {
    label: 'Sign in',
    isApplicable: ({ server }) => server !== undefined && isRemote(server.config) && server.config.type !== 'ws',
    async run({ definition, server }, { conversation }, signal) {
      const { signIn } = await import('../oauth/sign-in.ts')
      await signIn(conversation.project, definition, createSignInPrompt(conversation, definition.name), signal)
      void server?.connect()
    },
  },
  reconnect: {
    label: 'Reconnect',
    isApplicable: ({ server }) => server !== undefined,
    run: async ({ server }) => void server?.connect(),
  },
  logout: {
    label: 'Sign out',
    isApplicable: ({ server }) =>
      server !== undefined &&
      isRemote(server.config) &&
      new OAuthCredentialStore(server.project, server.name, server.config.url).read().tokens !== undefined,
    async run({ definition, server }, { conversation }) {
      await (await import('../oauth/sign-in.ts')).signOut(conversation.project, definition)
      void server?.connect()
    },
  },
  stop: {
    label: 'Stop it',
    isApplicable: isStarted,
    run: async ({ definition }, { started }) => started.delete(definition.name),
  },
  enable: {
    label: 'Enable it in this project',
    isApplicable: ({ blocker }) => blocker?.state === 'disabled' && !blocker.problem,
    run: ({ definition }, { conversation }) => recordEnabled(conversation.project, [definition.name], true),
  },
  disable: {
    label: 'Disable it in this project',
    isApplicable: (member, sessionServers) => member.server !== undefined && !isStarted(member, sessionServers),
    run: ({ definition }, { conversation }) => recordEnabled(conversation.project, [definition.name], false),
  },
} satisfies Record<string, ServerAction>

export type ActionName = keyof typeof ACTIONS

export const isActionName = (word: string): word is ActionName => Object.hasOwn(ACTIONS, word)

/**
 * Runs an action if the definition still matches the `displayed` one. Returns the listing once the server has
 * connected, failed or stopped.
 */
export async function runServerAction(
  sessionServers: SessionServers,
  actionName: ActionName,
  displayed: Pick<ServerListing, 'name'> & { digest?: string },
  signal: AbortSignal = new AbortController().signal,
): Promise<ServerListing> {
  const action: ServerAction = ACTIONS[actionName]
  const member = sessionServers.getMember(displayed.name)
  const before = sessionServers.getListing(member)
  if (displayed.digest !== undefined && displayed.digest !== before.digest) {
    throw new UserError(
      'changed',
      `The definition of ${displayed.name} has changed since it was shown. Review it again.`,
    )
  }
  if (!action.isApplicable(member, sessionServers)) {
    const reason = before.state === 'held' ? TRUST_HINT : (before.problem ?? '')
    throw new UserError(
      'not-now',
      `Cannot ${actionName} ${displayed.name} (${formatServerState(before)}). ${reason}`.trim(),
    )
  }
  await action.run(member, sessionServers, signal)
  await sessionServers.refresh()
  const after = sessionServers
    .listAllMembers()
    .find(({ definition }) => definition.digest === before.digest && definition.name === displayed.name)
  if (after?.server) await raceWithAbort(after.server.settled, signal)
  return sessionServers.getListing(
    after ?? { definition: member.definition, blocker: { state: 'inert' }, server: undefined },
  )
}

function createSignInPrompt({ host, project }: Conversation, name: string): SignInPrompt {
  if (!host?.ask)
    throw new UserError('no-person', `Signing in requires an interactive session. Run \`reins mcp login ${name}\`.`)
  return async (address, signal) => {
    openInBrowser(address, project.env)
    const answers = await host.ask?.(
      {
        title: `Sign in to ${name}`,
        body: `Finish in your browser. If none has opened, go to:\n${formatCodeBlock(address)}\n\`reins mcp login\` prints it on one line.`,
        fields: [
          {
            name: 'address',
            kind: 'text',
            label: 'If the browser cannot reach this machine, paste the URL that it redirects to',
          },
        ],
      },
      signal,
    )
    if (!answers) throw new UserError('cancelled', 'The sign-in was cancelled.')
    return String(answers['address'] ?? '')
  }
}
