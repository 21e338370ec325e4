import { type Conversation, type ConversationEvent, createMessageDisplay, type MessageDisplay } from '@reins/runtime'

type Listener = (event: ConversationEvent) => void

/** Wraps `listener` so that reply text passes through any MessageDisplay hooks. Event order is preserved. */
export function withDisplayHooks(conversation: Conversation, listener: Listener): Listener {
  let isHooked = false
  let message: { display: MessageDisplay; partial: string } | undefined
  let backlog: Promise<void> | undefined

  const enqueueEvent = (next: () => Promise<ConversationEvent> | ConversationEvent): void => {
    const step = Promise.resolve(backlog)
      .then(next)
      .then((event) => {
        if (backlog === step) backlog = undefined
        listener(event)
      })
    backlog = step
  }
  const emitText = (display: MessageDisplay, text: string, final: boolean): void =>
    enqueueEvent(async () => ({
      type: 'chunk',
      chunk: { type: 'text-delta', index: 0, text: await display(text, final).catch(() => text) },
    }))

  return (event) => {
    if (event.type === 'turn-start') isHooked = conversation.hooks.has('MessageDisplay')
    if (isHooked && event.type === 'chunk' && event.chunk.type === 'text-delta') {
      message ??= { display: createMessageDisplay(conversation), partial: '' }
      const text = message.partial + event.chunk.text
      const end = text.lastIndexOf('\n') + 1
      message.partial = text.slice(end)
      if (end > 0) emitText(message.display, text.slice(0, end), false)
      return
    }
    if (message && ['reply', 'retry', 'turn-end'].includes(event.type)) {
      emitText(message.display, message.partial, true)
      message = undefined
    }
    if (backlog) enqueueEvent(() => event)
    else listener(event)
  }
}
