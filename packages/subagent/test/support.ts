import { mockToolCall, type Reply, type ScriptStep, type TestEnvironment } from '@reins/testkit'

export const createAgentFile = (name: string, ...fields: string[]) => ({
  [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: helps\n${fields.join('\n')}\n---\nROLE of ${name}\n`,
})

export const createAgentCallSpec = (prompt: string, input = {}): [string, object] => [
  'Agent',
  { description: 'a task', prompt, ...input },
]

export const createAgentCall = (prompt: string, input = {}) => mockToolCall(...createAgentCallSpec(prompt, input))

/** Creates a model step that blocks until the test releases it. */
export function createBlockingStep() {
  const arrival = Promise.withResolvers<void>()
  const answer = Promise.withResolvers<Reply>()
  const step: ScriptStep = () => (arrival.resolve(), answer.promise)
  return { step, reached: arrival.promise, release: answer.resolve }
}

/** Runs print mode with `steps` for the parent, and keeps the model scripts of subagents registered. */
export async function runParent(testEnv: TestEnvironment, steps: ScriptStep[], args: string[] = [], env = {}) {
  const requests = testEnv.model.addScript('PARENT', steps)
  const run = await testEnv.run(['-p', 'PARENT', ...args], { env })
  return { ...run, requests, results: requests.at(-1)?.results ?? [] }
}

/** Runs a slash command and returns its result. */
export async function runCommand(conversation, text: string) {
  return (await conversation.submit(text)).result
}
