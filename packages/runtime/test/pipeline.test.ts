import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { expect, test } from 'vitest'

const API_KEY = 'sk-ant-api03-pipeline-0123456789abcdefghij'

// Each stage appends its name, and the data that it received, to `stages.log`.
const HOOK = `
  import { appendFileSync } from 'node:fs'
  import { json } from 'node:stream/consumers'
  const { hook_event_name: hookEventName, tool_input: input, tool_response: response } = await json(process.stdin)
  appendFileSync('stages.log', \`\${hookEventName}: \${response ?? JSON.stringify(input)}\\n\`)
  const output = response ? { updatedToolOutput: \`\${response} post\` } : { updatedInput: { count: input.count + 1 } }
  console.log(JSON.stringify({ hookSpecificOutput: { hookEventName, ...output } }))`

const PLUGIN = `
  import { appendFileSync } from 'node:fs'
  import { defineTool, registerExtensions, registerTools } from '@reins/core'
  const log = (line) => void appendFileSync('stages.log', line + '\\n')
  export const inject = ['tools']
  export function apply(ctx) {
    registerTools(ctx, defineTool({
      name: 'Probe',
      description: 'Returns an API key.',
      parameters: { count: { type: 'number', required: true } },
      access: () => ({ kind: 'none' }),
      summary: () => '',
      run: ({ input }) => (log('execute: ' + input.count), { content: '${API_KEY}' }),
    }))
    ctx.on('reins/veto', ({ input }) => log('authorize: ' + input.count))
    ctx.on('reins/tool-result', (_call, { content }) => log('listener: ' + content), { prepend: true })
    registerExtensions(ctx, {
      compressToolResult(_call, result) {
        log('compress: ' + result.content)
        result.content = 'compressed ${API_KEY}'
      },
    })
  }`

async function runProbe(input) {
  const hooks = [{ hooks: [{ type: 'command', command: 'node hook.mjs' }] }]
  using testEnv = await createTestEnvironment({
    'hook.mjs': HOOK,
    'plugin.mjs': PLUGIN,
    'patch.yml': '- insert: [{ name: ./plugin.mjs }]',
    'stages.log': '',
    '~/.claude/settings.json': JSON.stringify({ hooks: { PreToolUse: hooks, PostToolUse: hooks } }),
  })
  const run = await testEnv.runPrompt([mockToolCall('Probe', input)], {
    args: ['--patch', 'patch.yml'],
    env: { ANTHROPIC_API_KEY: API_KEY },
  })
  return { stages: testEnv.read('stages.log').split('\n').filter(Boolean), result: run.last.lastResult }
}

test('a call is validated, hooked, authorized, executed, masked, hooked and compressed, in that order', async () => {
  const { stages, result } = await runProbe({ count: '1' })
  const mask = result.text.replace('compressed ', '')
  expect(mask).not.toContain(API_KEY)
  expect(stages).toEqual([
    'PreToolUse: {"count":1}',
    'authorize: 2',
    'execute: 2',
    `PostToolUse: ${mask}`,
    `listener: ${mask} post`,
    `compress: ${mask} post`,
  ])
})

test('invalid input reaches no later stage', async () => {
  expect(await runProbe({ count: 'many' })).toMatchObject({ stages: [], result: { isError: true } })
})
