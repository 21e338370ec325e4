// The workload of a soak run: a project, and a model that repeats the same twenty steps in it.
import { join } from 'node:path'
import {
  CHECKOUT_ROOT,
  createTestEnvironment,
  type MessageReply,
  mockBashCall,
  mockText,
  mockToolCall,
  type ModelRequest,
  type TestEnvironment,
} from '@reins/testkit'
import { range } from '../statistics.ts'

export const STEPS_PER_CYCLE = 20
export const FLAGS = ['--allowedTools', 'Edit', 'Write', 'Bash(seq *)', 'Bash(sleep *)', 'mcp__tracker']

const FILE_COUNT = 300
const SUBAGENT_PROMPT = 'Look into this for me.'
const SUBAGENT_STEPS = 3
const SUMMARY = `<summary>${'The billing modules are being revised one by one, and the tests pass so far.\n'.repeat(50)}</summary>`

const getFileName = (file: number): string => `src/module-${file % FILE_COUNT}.ts`

/** About 6 KB. */
const generateSource = (file: number): string =>
  [
    'export const revision = 0',
    ...range(60).map(
      (i) =>
        `export const price${file}_${i} = (cart: Cart): number => round(cart.total * ${i + 1} + fee(cart, ${file}))`,
    ),
  ].join('\n')

export function startProject(): Promise<TestEnvironment> {
  const server = join(CHECKOUT_ROOT, 'packages/mcp/test/fixtures/server.mjs')
  return createTestEnvironment({
    ...Object.fromEntries(range(FILE_COUNT).map((file) => [getFileName(file), generateSource(file)])),
    'CLAUDE.md': 'Keep prices in cents.\n',
    '.mcp.json': { mcpServers: { tracker: { command: process.execPath, args: [server, 'plain'] } } },
    '.claude/settings.json': {
      enableAllProjectMcpServers: true,
      hooks: { PostToolUse: [{ matcher: 'Edit', hooks: [{ type: 'command', command: 'cat > /dev/null' }] }] },
    },
  })
}

/** Creates a reply that streams `text` one line per chunk. */
export const createStreamedAnswer = (text: string, { content }: MessageReply = { content: [] }): MessageReply => ({
  content: [...mockText(text).content, ...content],
  lineDelayMs: 0,
})

/** Creates the reply for `step`: a few lines of text, then its tool call. */
export function createStep(testEnv: TestEnvironment, step: number): MessageReply {
  return createStreamedAnswer(
    range(8).reduce((text, i) => `${text}- Point ${i} of step ${step}\n`, ''),
    createToolCall(testEnv, step),
  )
}

function createToolCall(testEnv: TestEnvironment, step: number): MessageReply {
  const file_path = testEnv.resolvePath(getFileName(step))
  switch (step % STEPS_PER_CYCLE) {
    case 1:
    case 8:
    case 15: {
      // The previous step read this file.
      const edited = testEnv.resolvePath(getFileName(step - 1))
      const [old_string] = testEnv.read(edited).split('\n', 1)
      return mockToolCall('Edit', { file_path: edited, old_string, new_string: `export const revision = ${step}` })
    }
    case 2:
    case 9:
    case 16:
      return mockBashCall(`seq ${step} ${step + 200}`)
    case 4:
      return mockToolCall('Grep', { pattern: `price${step % FILE_COUNT}_1`, output_mode: 'content' })
    case 5:
      return mockToolCall('Bash', { command: 'seq 2000', run_in_background: true })
    case 11:
      return mockToolCall('mcp__tracker__lines', { count: 200 })
    case 12:
      return mockToolCall('Write', {
        file_path: testEnv.resolvePath(`notes/${step}.md`),
        content: `Step ${step} went well.\n`.repeat(80),
      })
    case 18:
      return mockToolCall('Agent', { description: 'Look around', prompt: SUBAGENT_PROMPT, run_in_background: false })
    default:
      return mockToolCall('Read', { file_path })
  }
}

export interface SoakStats {
  summaries: number
  subagents: number
}

/** Scripts the subagent and summary requests. `main` answers every other request. */
export function scriptModel(
  testEnv: TestEnvironment,
  main: (request: ModelRequest) => MessageReply | Promise<MessageReply>,
): SoakStats {
  const stats = { summaries: 0, subagents: 0 }
  const reply = (request: ModelRequest): MessageReply | Promise<MessageReply> => {
    // Keep the script at its only step, and retain no requests.
    requests.length = testEnv.model.requests.length = 0
    if (JSON.stringify(request.body.messages.at(-1)).includes('<summary></summary>')) {
      stats.summaries++
      return mockText(SUMMARY)
    }
    if (!request.hasUserText(SUBAGENT_PROMPT)) return main(request)
    const done = request.results.length
    if (done < SUBAGENT_STEPS)
      return mockToolCall('Read', { file_path: testEnv.resolvePath(getFileName(stats.subagents + done)) })
    stats.subagents++
    return mockText('Nothing is amiss.')
  }
  const requests = testEnv.model.addScript('', [reply])
  return stats
}
