import { test } from 'vitest'
import { DENY, expectNoUpload } from './support.ts'

const SANDBOX = { enabled: true, enableWeakerNestedSandbox: true }

test.each([
  ['a sandbox that hides the file', { ...DENY, sandbox: SANDBOX }, 'Opinion on'],
  ['a sandbox that opens it', { ...DENY, sandbox: { ...SANDBOX, filesystem: { allowRead: ['.'] } } }, 'could upload'],
  [
    'an exclusion from the sandbox',
    { ...DENY, sandbox: { ...SANDBOX, excludedCommands: ['codex *'] } },
    'needs approval',
  ],
])('with %s, the denied file is not uploaded', (_, settings, outcome) => expectNoUpload(settings, outcome))
