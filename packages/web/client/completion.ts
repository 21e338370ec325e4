import type { InputTriggerSource } from '@deepseek-ai/dsh-client-ui-input-trigger/client'
import type { ServerClient } from './server-client.ts'

/**
 * Creates the `/` menu source. Commands go directly to Reins, because dsh would wait for a turn, which most commands
 * never start.
 */
export function createCommandSource(client: ServerClient): InputTriggerSource {
  return {
    trigger: '/',
    // The composer's plus button opens the source of this name.
    name: 'command',
    showGroupTitle: false,
    async candidates({ sessionId }, { query, position }) {
      if (position !== 'leading') return []
      const getRank = (name: string): number => (name === query ? 0 : name.startsWith(query) ? 1 : 2)
      const commands = await client.call('commands', sessionId, {})
      return commands.filter(({ name }) => name.includes(query)).toSorted((a, b) => getRank(a.name) - getRank(b.name))
    },
    onPick: ({ candidate }) => ({ text: `/${candidate.name} ` }),
    async matchEnter({ sessionId }, line) {
      const [token] = /^\/\S+/.exec(line) ?? []
      if (!token) return undefined
      return {
        claim: {
          token,
          submit: () =>
            client.call('run', sessionId, { line }).then(
              () => ({ kind: 'success' }),
              (error: Error) => ({ kind: 'error', text: error.message }),
            ),
        },
      }
    },
  }
}

export function createFileSource(client: ServerClient): InputTriggerSource {
  return {
    trigger: '@',
    name: 'files',
    showGroupTitle: false,
    candidates: ({ sessionId }, { query }) => client.call('files', sessionId, { prefix: query }),
    onPick({ candidate: { name } }) {
      const quote = /\s/.test(name) ? '"' : ''
      return name.endsWith('/') ? { text: `@${quote}${name}`, continue: true } : { text: `@${quote}${name}${quote} ` }
    },
  }
}
