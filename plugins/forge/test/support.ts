import { createInterface } from 'node:readline'
import { createTestEnvironment, mockToolCall } from '@reins/testkit'

export const FORGE_SETTINGS = { enabledPlugins: { 'forge@reins': true } }

export const startForge = (files = {}) => createTestEnvironment({ '~/.reins/settings.json': FORGE_SETTINGS, ...files })

export const createPluginSource = (body, imports = '') => `import { defineTool, registerTools } from '@reins/core'
${imports}
export const name = 'example'
export const inject = ['tools', 'slashCommands']
export function apply(ctx) {
  ${body}
}
`

export const createToolSource = (name, content) => `registerTools(ctx, defineTool({
    name: '${name}',
    description: 'An example.',
    parameters: { text: { type: 'string' } },
    access: () => ({ kind: 'other' }),
    summary: () => '',
    run: ({ input }) => ({ content: ${content} }),
  }))`

export const SHOUT = {
  name: 'shout',
  description: 'Turns text into capitals',
  tools: ['Shout'],
  source: createPluginSource(createToolSource('Shout', 'input.text.toUpperCase()')),
}

export const applyLastProposal = (request) =>
  mockToolCall('proposal_control', { action: 'apply', id: /proposal (\S+):/.exec(request.lastResult.text)?.[1] })

/** Starts Reins under an SDK host that approves each permission request for which `onQuestion` returns true. */
export function startSdkHost(testEnv, args = [], options = {}) {
  const formats = ['--input-format', 'stream-json', '--output-format', 'stream-json']
  const { child, done, output } = testEnv.spawn([...formats, '--permission-prompt-tool', 'stdio', ...args], options)
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
  const sendMessage = (message) => child.stdin.write(`${JSON.stringify(message)}\n`)
  let prompts = 0
  const host = {
    output,
    pid: child.pid,
    questions: [],
    onQuestion: () => true,
    /** Submits a prompt and returns the result text. */
    submitPrompt(content) {
      sendMessage({ type: 'user', message: { role: 'user', content } })
      return host.nextResult()
    },
    async nextResult() {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const { type, request, request_id, result, errors } = JSON.parse(line.value)
        if (type === 'result') return result ?? errors.join('\n')
        if (type !== 'control_request') continue
        host.questions.push(request)
        const response = host.onQuestion(request) ? { behavior: 'allow' } : { behavior: 'deny', message: 'No.' }
        sendMessage({ type: 'control_response', response: { subtype: 'success', request_id, response } })
      }
      throw new Error(`Reins ended. ${output.stderr}`)
    },
    /** Scripts the model with `steps`, and returns the request that follows the last one. */
    async runSteps(...steps) {
      const marker = `PROMPT-${++prompts}.`
      const requests = testEnv.model.addScript(marker, steps)
      await host.submitPrompt(marker)
      return requests.at(-1)
    },
    runTool: async (name, input) => (await host.runSteps(mockToolCall(name, input))).lastResult.text,
    forgePlugin: async (input) =>
      (await host.runSteps(mockToolCall('plugin_forge', input), applyLastProposal)).lastResult.text,
    interrupt: () => sendMessage({ type: 'control_request', request_id: 'stop', request: { subtype: 'interrupt' } }),
    end: () => (child.stdin.end(), done),
  }
  return host
}
