import { type CliRunResult, type TestEnvironment, waitUntil } from '@reins/testkit'

export const JSON_OUT = ['--output-format', 'json']
export const STREAM_OUT = ['--output-format', 'stream-json']

export const parseMessages = (stdout: string) =>
  stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))

export const getResultMessage = (run: CliRunResult) => parseMessages(run.stdout).at(-1)

export const formatUserLine = (content: unknown, more = {}) =>
  `${JSON.stringify({ type: 'user', message: { role: 'user', content }, ...more })}\n`

export const waitForever = () => new Promise<never>(() => {})

export const createHookConfig = (command: string) => [{ hooks: [{ type: 'command', command }] }]

/** Writes a dsh plugin for the test and returns the flags that load it. `ctx` and `core` are in scope in `body`. */
export function writePlugin(testEnv: TestEnvironment, body: string, inject: string[] = []) {
  testEnv.write({
    '~/plugin.mjs': `import * as core from '@reins/core'\nexport const inject = ${JSON.stringify(inject)}\nexport function apply(ctx) {\n${body}\n}`,
    '~/plugin.yml': `- insert:\n    - { id: under-test, name: ${testEnv.resolvePath('~/plugin.mjs')} }\n`,
  })
  return ['--patch', testEnv.resolvePath('~/plugin.yml')]
}

/** Starts Reins and returns a minimal control protocol client. */
export function connectClient(testEnv: TestEnvironment, args: string[] = []) {
  const { child, output, done } = testEnv.spawn(['--input-format', 'stream-json', ...STREAM_OUT, ...args])
  const consumedCounts = new Map<string, number>()
  return {
    output,
    write: (text: string) => child.stdin.write(text),
    send: (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`),
    waitForMessage(type: string) {
      const index = consumedCounts.get(type) ?? 0
      consumedCounts.set(type, index + 1)
      return waitUntil(
        () => parseMessages(output.stdout).filter((message) => message.type === type)[index],
        `a ${type}`,
      )
    },
    end() {
      child.stdin.end()
      return done
    },
  }
}
