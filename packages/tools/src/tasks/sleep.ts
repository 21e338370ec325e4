import { setTimeout as delay } from 'node:timers/promises'
import { UserError } from '@reins/base'
import { defineTool, type Tool } from '@reins/runtime'

const MAX_SECONDS = 3600
const POLL_INTERVAL_MS = 200

export const sleepTool: Tool = defineTool({
  name: 'Sleep',
  description: 'Waits, without a shell. A message from the user or from background work ends the wait early.',
  deferred: true,
  parameters: { seconds: { type: 'number', required: true } },
  access: () => ({ kind: 'none' }),
  summary: ({ seconds }) => `${seconds} s`,
  async run({ input: { seconds }, conversation, signal }) {
    if (seconds < 0 || seconds > MAX_SECONDS)
      throw new UserError('bad-input', `seconds must be from 0 to ${MAX_SECONDS}.`)
    const end = performance.now() + seconds * 1000
    for (let remainingMs = seconds * 1000; remainingMs > 0; remainingMs = end - performance.now()) {
      if (conversation.hasUnreadMessages) return { content: 'Woke early, because a message arrived.' }
      await delay(Math.min(remainingMs, POLL_INTERVAL_MS), undefined, { signal })
    }
    return { content: `Waited ${seconds} s.` }
  },
})
