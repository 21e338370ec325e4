import { Project, setTrust } from '@reins/config'
import { type CommandResult, createTrustPrompt } from '@reins/runtime'
import type { WebSession } from './session.ts'
import type { CardArea } from './wire.ts'

/**
 * Shows the same trust prompt as the terminal. Until it is accepted, the project's untrusted configuration stays
 * disabled.
 */
export async function askForTrust(session: WebSession, area: CardArea = 'chat'): Promise<void> {
  const { ctx, project } = session.conversation
  const trust = await createTrustPrompt(ctx, project)
  const pendingTrust = trust.pendingTrust.map(({ file, lines }) => ({
    file,
    text: lines.map(([name, value]) => `${name}: ${value}`).join('\n'),
  }))
  const accept = (): Promise<CommandResult> => trust.accept().then(() => createReopenResult(session))
  session.cards.add(
    area,
    { kind: 'trust', directory: trust.directory, introduction: trust.introduction, pendingTrust },
    { onAnswer: ({ kind }) => kind === 'allow' && session.showCommandResult(area, accept) },
  )
}

export async function revokeTrust(session: WebSession): Promise<CommandResult> {
  const { options, paths, directory } = session.conversation.project
  await setTrust(paths, directory, false)
  if (!new Project(options, paths).trusted) return createReopenResult(session)
  const text =
    'The project is still trusted through a flag, a parent directory or ~/.claude.json. See `reins trust list`.'
  return { kind: 'text', isError: true, text }
}

/** Hooks, MCP servers and plugins load when a conversation opens, so a change of trust reopens it. */
function createReopenResult({ conversation, isBlank }: WebSession): CommandResult {
  return { kind: 'switch', to: isBlank ? {} : { resume: conversation.id } }
}
