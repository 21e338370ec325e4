import assert from 'node:assert/strict'
import { mockBashCall, mockToolCall, type TestEnvironment } from '@reins/testkit'
import { largeInputWorkloads } from './large-inputs.ts'
import { largeRepositoryWorkloads } from './large-repository.ts'
import { measurePluginStartup } from './plugins.ts'
import { measureSavedConversations } from './saved-conversations.ts'
import { median, range } from './statistics.ts'
import { savingsWorkloads } from './savings.ts'
import { terminalWorkloads } from './terminal.ts'
import { getStepDurations, runTurn, type Turn } from './turn.ts'

export type Figures = Record<string, number>
export type Workload = (testEnv: TestEnvironment) => Promise<Figures>

export const workloads: Record<string, Workload> = {
  async start(testEnv) {
    const run = await runTurn(testEnv)
    return { ...getFirstRequestFigures(run), 'whole run ms': run.wallMs, 'peak MiB': run.peakMiB }
  },

  async 'large-setup'(testEnv) {
    const generateDefinition = (name: string): string =>
      `---\nname: ${name}\ndescription: Handles ${name}. Use it when the user asks to review, change or explain the ${name} part of the billing system.\n---\n${'One more step of the procedure.\n'.repeat(120)}`
    for (const i of range(200))
      testEnv.write({ [`.claude/skills/skill-${i}/SKILL.md`]: generateDefinition(`skill-${i}`) })
    for (const i of range(100)) testEnv.write({ [`.claude/agents/agent-${i}.md`]: generateDefinition(`agent-${i}`) })
    for (const i of range(50))
      testEnv.write({ [`.claude/commands/command-${i}.md`]: generateDefinition(`command-${i}`) })
    return getFirstRequestFigures(await runTurn(testEnv))
  },

  plugins: measurePluginStartup,

  async steps(testEnv) {
    for (const i of range(300)) testEnv.write({ [`src/file-${i}.js`]: `export const value${i} = ${i}\n`.repeat(8) })
    const reads = range(300).map((i) => mockToolCall('Read', { file_path: testEnv.resolvePath(`src/file-${i}.js`) }))
    const { requests, peakMiB } = await runTurn(testEnv, reads)
    assert.match(requests.at(-1)?.lastResult.text ?? '', /value299/)
    const resumed = await runTurn(testEnv, [], ['--continue'])
    assert.match(resumed.requests[0]?.text ?? '', /value299/)
    return {
      'ms a step, first 30': median(getStepDurations(requests).slice(0, 30)),
      'ms a step, last 30 of 300': median(getStepDurations(requests).slice(-30)),
      'peak MiB': peakMiB,
      'resume ms': resumed.firstRequestMs,
    }
  },

  async shell(testEnv) {
    const commands = range(30).map((i) => mockBashCall(`echo line-${i}`))
    const { requests } = await runTurn(testEnv, commands, ['--allowedTools', 'Bash(echo *)'])
    assert.match(requests.at(-1)?.lastResult.text ?? '', /line-29/)
    return { 'ms a command': median(getStepDurations(requests)) }
  },

  async 'noisy-output'(testEnv) {
    const jobs = generateNoisyOutputs().map((text, i) => {
      testEnv.write({ [`job-${i}.sh`]: `#!/bin/sh\ncat <<'END'\n${text}\nEND\n` })
      return mockBashCall(`./job-${i}.sh`)
    })
    const { requests } = await runTurn(testEnv, jobs, ['--allowedTools', 'Bash'])
    const results = requests.slice(1).map((request) => request.lastResult.text)
    return {
      'KB shown to the model': results.join('').length / 1000,
      'key lines seen of 4': results.filter((text, i) => text.includes(`NEEDLE-${i}`)).length,
    }
  },

  async hooks(testEnv) {
    // The commands differ, since identical hooks run only once.
    const hooks = range(20).map((i) => ({ type: 'command', command: `cat > /dev/null; echo ${i} >> hook-runs.log` }))
    testEnv.write({ '~/.claude/settings.json': { hooks: { PreToolUse: [{ matcher: 'Read', hooks }] } } })
    for (const i of range(10)) testEnv.write({ [`file-${i}.txt`]: `line ${i}\n` })
    const reads = range(10).map((i) => mockToolCall('Read', { file_path: testEnv.resolvePath(`file-${i}.txt`) }))
    const { requests, stepsCpuMs } = await runTurn(testEnv, reads)
    assert.equal(testEnv.read('hook-runs.log').match(/\n/g)?.length, hooks.length * reads.length)
    return { 'ms a call': median(getStepDurations(requests)), 'CPU ms a call': stepsCpuMs / reads.length }
  },

  'saved-conversations': measureSavedConversations,

  ...largeInputWorkloads,
  ...largeRepositoryWorkloads,
  ...terminalWorkloads,
  ...savingsWorkloads,
}

/** `--vs` skips these. One depends on Reins's stored formats, and Claude Code rejects a notebook of this size. */
export const REINS_ONLY_WORKLOADS: ReadonlySet<string> = new Set([
  'saved-conversations',
  'large-notebook',
  ...Object.keys(savingsWorkloads),
])

function getFirstRequestFigures({ firstRequestMs, requests }: Turn): Figures {
  return { 'first request ms': firstRequestMs, 'first request KB': (requests[0]?.bytes ?? 0) / 1000 }
}

/** Generates typical output of tests, builds, APIs and servers. Each contains one line that must reach the model. */
function generateNoisyOutputs(): string[] {
  const embedNeedle = (needle: string, count: number, line: (i: number) => string): string =>
    range(count)
      .map((i) => (i === count >> 1 ? needle : line(i)))
      .join('\n')
  const orders = range(150).map((i) => ({
    id: i,
    name: `order-${i}`,
    status: i === 71 ? 'error: NEEDLE-2' : 'shipped',
    region: 'eu-west',
    total: i * 3,
  }))
  return [
    embedNeedle(
      'FAIL src/cart.test.ts > rounds tax: expected 7 to be 8 NEEDLE-0',
      3000,
      (i) => `PASS src/module-${i}.test.ts (${(i * 7) % 90} ms)`,
    ),
    embedNeedle(
      'src/io.c:88:3: error: NEEDLE-1 undeclared',
      400,
      (i) => `[${i + 1}/400] Building C object obj/unit-${i}.o`,
    ),
    JSON.stringify(orders, null, 2),
    embedNeedle(
      '2026-03-02T10:30:00Z ERROR pool exhausted NEEDLE-3',
      350,
      (i) => `2026-03-02T10:${String(i % 60).padStart(2, '0')}:00Z INFO GET /health 200 ${i % 9}ms`,
    ),
  ]
}
