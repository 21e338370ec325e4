import { KEYS, TestTerminal } from '@reins/testkit/terminal'
import { createTestEnvironment } from '@reins/testkit'
import { expect, test } from 'vitest'

test.for([
  ['bash', ['--norc'], 'eval "$(reins completion bash)"'],
  ['zsh', ['-f'], 'autoload -U compinit; compinit -u -D; eval "$(reins completion zsh)"'],
  ['fish', ['--no-config'], 'set fish_autosuggestion_enabled 0; reins completion fish | source'],
])('Tab works in %s', async ([shell, flags, setUp]) => {
  using testEnv = await createTestEnvironment({ 'my dir/file': '', 'my file': '' })
  testEnv.write({ '../bin/reins': `#!/bin/sh\nexec '${testEnv.command.join("' '")}' "$@"` })
  testEnv.env.PATH = `${testEnv.resolvePath('../bin')}:${testEnv.env.PATH}`
  testEnv.command = [shell]
  using terminal = new TestTerminal(testEnv, flags, { columns: 200 })
  terminal.submitLine(`${setUp}; echo is''ready`)
  await terminal.waitForText('isready')
  for (const [input, completed] of [
    ['reins doc', 'reins doctor'],
    ['--permission-mode=acc', '--permission-mode=acceptEdits'],
    ['--add-dir m', '--add-dir my\\ dir/'],
  ]) {
    terminal.press(input, KEYS.tab)
    expect(await terminal.waitForText(completed)).not.toContain('not found')
  }
})
