import { mockHttpError, mockText } from '@reins/testkit'

export const TOO_LONG = mockHttpError(
  400,
  'invalid_request_error',
  'prompt is too long: 210000 tokens > 200000 maximum',
)

export const SUMMARY = mockText('<summary>THE-SUMMARY</summary>')

/** Sets a usage that nearly fills the context window. */
export const withNearlyFullUsage = (reply) => ({ ...reply, usage: { input_tokens: 180_000 } })

/** Scripts the replies to summary requests, and returns those requests. Script the conversation itself first. */
export const scriptSummaries = (testEnv, steps = Array(30).fill(SUMMARY)) =>
  testEnv.model.addScript('inside <summary></summary>', steps, { toolless: true })

export function collectEvents(conversation) {
  const events = []
  conversation.on((event) => events.push(event))
  return {
    notices: () => events.flatMap(({ type, text }) => (type === 'notice' ? text : [])).join('\n'),
    boundaries: () =>
      events.flatMap(({ subtype, fields }) => (subtype === 'compact_boundary' ? fields.compact_metadata : [])),
  }
}

export const createFillerText = (marker, tokens) => `${marker} ${'and so on '.repeat(tokens * 0.4)}`

export const extractOutputId = (text) => /context_retrieve id (\w+)/.exec(text)[1]
