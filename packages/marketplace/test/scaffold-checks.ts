import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { CHECKOUT_ROOT, mockToolCall, type TestEnvironment } from '@reins/testkit'
import { expect } from 'vitest'

/** Runs tsc in `directory`. Only TypeScript and `@types/node` come from the checkout. */
export function runTypeScript(directory: string, ...flags: string[]) {
  const typeRoots = join(CHECKOUT_ROOT, 'node_modules/@types')
  const args = [join(CHECKOUT_ROOT, 'node_modules/typescript/bin/tsc'), '--typeRoots', typeRoots, ...flags]
  const { status, stdout } = spawnSync(process.execPath, args, { cwd: directory, encoding: 'utf8' })
  return { status, stdout }
}

/** Runs the tool and the command of the scaffolded plugin `my-kit`. */
export async function expectWorkingScaffold(testEnv: TestEnvironment, args: string[]) {
  const turn = await testEnv.runPrompt([mockToolCall('MyKitGreet', { name: 'Ada' })], { args })
  expect(turn.last.lastResult.text).toBe('Hello, Ada!')
  expect(await testEnv.run([...args, '-p', '/my-kit:greet Bob'])).toMatchObject({ stdout: 'Hello, Bob!\n', stderr: '' })
}
