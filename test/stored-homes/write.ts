// Adds a fixture: node test/stored-homes/write.ts [--unfinished | --prompts] NAME [the reins.js of another build]
import assert from 'node:assert/strict'
import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { fillHome } from './fill-home.ts'
import { leaveUnfinished } from './leave-unfinished.ts'
import {
  createStoredEnvironment,
  FIXTURES,
  listFilesRecursively,
  PROMPT_FIXTURES,
  UNFINISHED,
} from './stored-environment.ts'
import { typePrompts } from './type-prompts.ts'

const { values, positionals } = parseArgs({
  options: { unfinished: { type: 'boolean' }, prompts: { type: 'boolean' } },
  allowPositionals: true,
})
const [name, program] = positionals
const [directory, fill] = values.unfinished
  ? [UNFINISHED, leaveUnfinished]
  : values.prompts
    ? [PROMPT_FIXTURES, typePrompts]
    : [FIXTURES, fillHome]
assert.ok(name && !existsSync(join(directory, name)), 'Give a new name. A fixture is never written again.')

using testEnv = await createStoredEnvironment(program)
await fill(testEnv)
for (const file of listFilesRecursively(testEnv.root).filter(
  (path) => !/^home\/(\.gitconfig|\.reins\/(cache\/|reserve))|\/locks\//.test(path),
)) {
  cpSync(join(testEnv.root, file), join(directory, name, file))
}
