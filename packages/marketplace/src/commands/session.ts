import { UserError } from '@reins/base'
import { getCatalog } from '@reins/catalog'
import { type CommandResult, type Conversation, mcpServers } from '@reins/runtime'
import type { CodeHost } from '../load/code.ts'
import type { ConsentContext, Review } from '../manage/context.ts'

/** Applies plugin changes from inside a conversation, so that they take effect in it. */
export class PluginSession {
  readonly conversation: Conversation
  readonly #code: CodeHost

  constructor(conversation: Conversation, code: CodeHost) {
    this.conversation = conversation.main
    this.#code = code
  }

  /**
   * Reloads the project, and waits until code, skills and MCP servers are in sync. Returns code load errors by plugin
   * ID.
   */
  async reload(): Promise<Map<string, string>> {
    const { conversation } = this
    conversation.project.reload()
    const failures = await this.#code.sync(conversation.project)
    await getCatalog(conversation).load()
    await (await mcpServers(conversation.ctx))?.refresh(conversation)
    conversation.emit({ type: 'changed', what: 'settings' })
    return failures
  }

  /** Runs a change, reloads the plugins, and returns the change's output. */
  async applyChange(signal: AbortSignal, work: (context: ConsentContext) => Promise<string>): Promise<CommandResult> {
    const { project, host } = this.conversation
    const reviewLines: string[] = []
    const ask: ConsentContext['ask'] = host?.ask && (async (form) => host.ask?.(form, signal))
    const requestConsent = async (review: Review): Promise<void> => {
      if (ask) return confirmReview(ask, review)
      reviewLines.push(review.text, '')
      if (review.hasThirdPartyCode) {
        throw new UserError(
          'needs-yes',
          `${review.text}\n\nThis requires confirmation. Confirm it in the terminal, or pass --yes in a shell.`,
        )
      }
    }
    try {
      const message = await work({ project, signal, ask, requestConsent })
      return { kind: 'text', text: [...reviewLines, message].join('\n') }
    } catch (error) {
      if (error instanceof UserError && error.code === 'declined') return { kind: 'text', text: error.message }
      throw error
    } finally {
      await this.reload()
    }
  }
}

async function confirmReview(
  ask: NonNullable<ConsentContext['ask']>,
  { question, text, hasThirdPartyCode }: Review,
): Promise<void> {
  // The fence is longer than any backtick run in `text`, so that the plugin's text cannot close it.
  const fence = '`'.repeat((text.match(/`+/g) ?? []).reduce((max, { length }) => Math.max(max, length), 2) + 1)
  const [yes, no] = [
    { value: 'yes', label: 'Yes' },
    { value: 'no', label: 'No' },
  ]
  const options = hasThirdPartyCode ? [no, yes] : [yes, no]
  const answers = await ask({
    title: question,
    body: `${fence}\n${text}\n${fence}`,
    fields: [{ name: 'answer', label: 'Continue?', kind: 'choice', options }],
  })
  if (answers?.['answer'] !== 'yes') throw new UserError('declined', 'Nothing was installed.')
}
