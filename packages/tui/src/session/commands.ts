import { UserError } from '@reins/base'
import { changePreference, type Command, type Conversation, extractText } from '@reins/runtime'
import { copyWithSystemClipboard } from '../editor/clipboard.ts'
import type { Session } from './session.ts'
import type { Ui } from './ui.ts'

/** Creates the commands that apply only in a terminal. */
export function createTerminalCommands({ screen, quit }: Ui, session: Session): Command[] {
  return [
    {
      name: 'theme',
      description: 'Change the colour theme',
      hint: '[name]',
      immediate: true,
      run: (name, conversation) => changePreference(conversation, 'theme', name),
    },
    {
      name: 'density',
      description: 'Set how much detail tool calls show',
      hint: '[compact | normal | detailed]',
      immediate: true,
      run: (name, conversation) => changePreference(conversation, 'density', name),
    },
    {
      name: 'copy',
      description: 'Copy the last response, or the Nth most recent',
      hint: '[N]',
      immediate: true,
      async run(offset, conversation) {
        const text = getRecentAnswer(conversation, offset)
        if (await copyWithSystemClipboard(text, conversation.project)) return { kind: 'text', text: 'Copied.' }
        screen.write(`\x1B]52;c;${Buffer.from(text).toString('base64')}\x07`)
        return { kind: 'text', text: 'Sent to the terminal clipboard (OSC 52).' }
      },
    },
    {
      name: 'steer',
      description: 'Send a message, or all queued messages, to the running turn',
      hint: '[message]',
      immediate: true,
      run(text, { isRunning }) {
        const outbox = isRunning ? session.view?.outbox : undefined
        if (text && !outbox) return { kind: 'prompt', text }
        if (text) outbox?.steerWith(text)
        else if (!outbox?.steerWithQueue()) throw new UserError('bad-input', 'No queued messages. Use /steer MESSAGE.')
        return { kind: 'none' }
      },
    },
    {
      name: 'exit',
      aliases: ['quit'],
      description: 'Exit Reins',
      immediate: true,
      run() {
        quit()
        return { kind: 'none' }
      },
    },
  ]
}

function getRecentAnswer(conversation: Conversation, offset: string): string {
  if (!/^([1-9]\d{0,8})?$/.test(offset))
    throw new UserError('bad-input', 'Expected a number: /copy 2 copies the second most recent response.')
  const answer = conversation
    .iterateHistoryInReverse()
    .map((event) => (event.type === 'reply' ? extractText(event.content).trim() : ''))
    .filter(Boolean)
    .drop(Number(offset || 1) - 1)
    .next().value
  if (answer === undefined) throw new UserError('empty', 'No such response to copy.')
  return answer
}
