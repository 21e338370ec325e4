import { formatCount } from '@reins/base'
import type { CommandResult } from '../commands/command.ts'
import type { Conversation } from '../conversation/conversation.ts'

export function runStatsCommand(conversation: Conversation): CommandResult {
  const events = conversation.getHistory()
  const replies = events.filter((event) => event.type === 'reply')
  const calls = events.filter((event) => event.type === 'tool-start')
  const results = events.filter((event) => event.type === 'tool-end')
  const diffs = results.flatMap(({ display, isError }) => (display?.kind === 'diff' && !isError ? [display] : []))
  const byTool = [...Map.groupBy(calls, ({ tool }) => tool)].toSorted(([, a], [, b]) => b.length - a.length)
  const files = formatCount(new Set(diffs.map(({ path }) => path)).size, 'file')
  const rows = [
    ['Prompts', events.filter(({ type }) => type === 'prompt').length],
    ['Replies', replies.length],
    ['Output tokens', sum(replies.map(({ usage }) => usage?.outputTokens ?? 0))],
    ['Tool calls', calls.length],
    ...byTool.map(([tool, { length }]) => [`- ${tool}`, length]),
    ['Failed or denied', results.filter(({ isError }) => isError).length],
    [
      'Lines changed',
      `+${sum(diffs.map(({ added }) => added))} -${sum(diffs.map(({ removed }) => removed))} in ${files}`,
    ],
  ]
  return {
    kind: 'table',
    columns: ['This conversation', ''],
    rows: rows.map((row) => row.map(String)),
    footer: '/cost shows the cost of this conversation, and /usage all the cost of every conversation.',
  }
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0)
