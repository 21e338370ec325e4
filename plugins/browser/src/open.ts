import type { Context } from '@deepseek-ai/cordis'
import { resolvePath, resolveRealPath, resolveWithSystemDns, stateFor, statIfPresent, UserError } from '@reins/base'
import {
  applyProposal,
  type Conversation,
  prepareProposal,
  type ProposalKind,
  type ToolCall,
  type ToolResult,
} from '@reins/core'
import { authorizeUrl, isLoopbackUrl } from './guard.ts'
import { getBrowserPath } from './programs.ts'
import { BrowserSession } from './session.ts'
import { formatEndpoint, sessions, TOOL_PREFIX } from './state.ts'

type Call = ToolCall<{ profile?: string | undefined }>

/** The schemas of these tools are sent up front, which saves a ToolSearch call. */
const PRELOADED_TOOLS = ['navigate', 'snapshot', 'click', 'type', 'take_screenshot']

const getBrowserState = stateFor((_main: Conversation) => ({
  approved: new Set<string>(),
  starting: Promise.resolve(),
}))

export async function openBrowser(ctx: Context, call: Call, url: URL): Promise<ToolResult> {
  const { conversation, input } = call
  const { main, cwd, project } = conversation
  const needsApproval = await isLoopbackUrl(url)
  if (!needsApproval) await authorizeUrl(url, { approved: new Set(), resolve: resolveWithSystemDns, env: project.env })
  const profile = input.profile ? resolveRealPath(resolvePath(input.profile, cwd, project.paths.home)) : undefined
  if (profile === undefined || sessions.get(main)?.profile === profile) await switchProfile(main, profile)
  else await proposeProfile(ctx, call, profile)
  // The permission check has already approved this host and port.
  if (needsApproval) getBrowserState(main).approved.add(formatEndpoint(url))

  conversation.tools.load(PRELOADED_TOOLS.map((tool) => `${TOOL_PREFIX}browser_${tool}`))
  const profileDescription = profile === undefined ? 'a throwaway profile' : `the profile ${profile}`
  return {
    content: `The browser is ready, in ${profileDescription}. Go to ${url.href} with ${TOOL_PREFIX}browser_navigate.`,
  }
}

/** Starts or restarts the browser with `profile`. Calls are serialized, because two subagents may call concurrently. */
function switchProfile(main: Conversation, profile: string | undefined): Promise<void> {
  const state = getBrowserState(main)
  const restartIfNeeded = async (): Promise<void> => {
    const running = sessions.get(main)
    if (running && running.profile === profile) return
    await running?.close()
    await new BrowserSession(main, state.approved, profile).start()
  }
  return (state.starting = state.starting.then(restartIfNeeded, restartIfNeeded))
}

const userProfileProposal: ProposalKind<{ profile: string }> = {
  name: 'browser',
  commit: ({ profile }, { main }) => switchProfile(main, profile),
  verify({ profile }, { main }) {
    if (sessions.get(main)?.profile === profile) return `The browser uses ${profile}.`
    throw new UserError('no-browser', 'The browser was restarted with another profile.')
  },
}

async function proposeProfile(ctx: Context, call: Call, profile: string): Promise<void> {
  const { conversation } = call
  if (!statIfPresent(profile)?.isDirectory()) throw new UserError('no-folder', `${profile} is not a directory.`)
  const { id } = await prepareProposal(ctx, conversation, userProfileProposal, {
    title: 'Let the agent use your own browser profile',
    facts: [
      ['Profile', profile],
      ['Browser', getBrowserPath(conversation.project)],
      ['Until', 'this conversation ends'],
    ],
    warnings: [
      'The agent can act as you on every site that you are signed in to, and what it sees goes to the model. Close that browser first.',
    ],
    writes: [profile],
    data: { profile },
  })
  await applyProposal(call, id)
}
