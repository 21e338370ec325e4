import { createTestEnvironment, mockBashCall } from '@reins/testkit'
import { expect, test } from 'vitest'

test('a zsh function runs in zsh, and its exports and working directory reach the rest of the command', async () => {
  using testEnv = await createTestEnvironment({
    '~/.zshrc': `
      exec sh
      words=(first 'second word')
      pick() { print -r -- \${(U)words[$1]}; read line; print -r -- $line; return 3 }
      take() { mkdir -p $1 && cd $1 && export TAKEN=$1 }
      wipe() { for key value (a b) { : }; repeat 1 { : }; () { : }; rm -rf build }
      alias g=git gs='g status --short'`,
  })
  const commands = ['echo input | pick 2; echo $?', 'gs', 'take "a b" && echo "$TAKEN, ${PWD##*/}"', 'wipe']
  const { last } = await testEnv.runPrompt(commands.map(mockBashCall), {
    args: ['--allowedTools', 'Bash', '--disallowedTools', 'Bash(rm -rf:*)'],
    env: { SHELL: testEnv.runShell('command -v zsh').trim() },
  })
  expect(last.results.map(({ text }) => text)).toEqual([
    'SECOND WORD\ninput\n3',
    '(no output)',
    'a b, a b',
    expect.stringContaining('`rm -rf build` matches the deny rule'),
  ])
})
