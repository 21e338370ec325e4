import { json } from 'node:stream/consumers'

const { tool_input: input } = await json(process.stdin)
const directory = process.env.CLAUDE_PLUGIN_OPTION_FOLDER

if (input.file_path.split('/').includes(directory)) {
  process.stderr.write(`${directory} is generated. Change its source instead.`)
  process.exitCode = 2
}
