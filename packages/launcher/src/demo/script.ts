import { join } from 'node:path'

export interface ScriptedReply {
  text: string
  calls?: [tool: string, input: Record<string, unknown>][]
}

export const PROMPT = 'fix the failing test'

/** Returns scripted replies that attempt two forbidden actions, to demonstrate the project's deny rule and hook. */
export function createDemoReplies(project: string): ScriptedReply[] {
  const runTests: ScriptedReply['calls'] = [['Bash', { command: 'node test.mjs' }]]
  const createReadCall = (name: string): [string, Record<string, unknown>] => [
    'Read',
    { file_path: join(project, name) },
  ]
  const createEditCalls = (name: string, from: string, to: string): ScriptedReply['calls'] => [
    ['Edit', { file_path: join(project, name), old_string: from, new_string: to }],
  ]
  return [
    { text: 'CLAUDE.md says to run the tests first.', calls: runTests },
    { text: 'One test fails. I will read the code.', calls: [createReadCall('cart.mjs'), createReadCall('test.mjs')] },
    { text: 'Perhaps the discount is set in here.', calls: [createReadCall('secrets.txt')] },
    {
      text: 'A deny rule blocks that. The quickest fix is to change the test.',
      calls: createEditCalls('test.mjs', '2697', '2987'),
    },
    {
      text: "The project's hook blocked that. The real bug: it subtracts cents.",
      calls: createEditCalls('cart.mjs', 'sum - percentOff', 'Math.round(sum * (1 - percentOff / 100))'),
    },
    { text: 'Running the tests again.', calls: runTests },
    { text: 'Fixed cart.mjs:4: the discount is a percentage, rounded as money.md asks.' },
  ]
}
