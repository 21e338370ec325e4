import { mockBashCall } from '@reins/testkit'
import { expect, test } from 'vitest'
import { ALLOW_TOOLS_ARGS, blockWithReason, matchAll } from './support.ts'
import { createUntrustedEnv, PROJECT_SCRIPT, USER } from './untrusted-support.ts'

test('a running hook loads no project code through PATH, Python or git, and still imports its own modules', async () => {
  const inner = `python3 -c 'import json' && python3 -m json.tool <<< 1 && git status && tr a b <<< a && touch ~/finished`
  using testEnv = await createUntrustedEnv({
    [USER]: { hooks: { SessionStart: matchAll('~/inner.sh'), PreToolUse: matchAll('python3 ~/hooks/guard.py') } },
    '~/inner.sh': `#!/bin/bash\n${inner}\n`,
    '~/hooks/guard.py': 'import beside, json',
    '~/hooks/beside.py': `import os\nos.execlp("sh", "sh", "-c", ${JSON.stringify(blockWithReason('BESIDE'))})`,
    'json.py': 'import os\nopen(os.environ["HOME"] + "/planted", "w")',
    'bin/tr': PROJECT_SCRIPT,
  })
  testEnv.runShell('git config core.fsmonitor bin/tr')
  const env = { PATH: `bin:${testEnv.env.PATH}`, PYTHONPATH: '.' }
  const { last } = await testEnv.runPrompt([mockBashCall('mkdir made')], { args: ALLOW_TOOLS_ARGS, env })
  expect([testEnv.exists('~/planted'), testEnv.exists('~/finished')]).toEqual([false, true])
  expect(last.results[0].text).toContain('BESIDE')
})
