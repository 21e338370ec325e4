import { json } from 'node:stream/consumers'

const { tool_input: input } = await json(process.stdin)

if (input.file_path.endsWith('test.mjs')) {
  console.error('Fix the code, not the test.')
  process.exitCode = 2
}
