import { formatCount, UserError } from '@reins/base'
import type { Command, CommandResult, Conversation } from '@reins/runtime'
import { recordApproval } from './approvals.ts'
import { findInjector } from './injector.ts'
import { listInstructionFiles } from './inventory.ts'
import { InstructionScanner } from './scanner.ts'

const INIT_PROMPT = `Write the instructions that a capable newcomer would need to work in this repository.

Look first: the README, the manifests, the CI configuration, a few typical source and test files, and whatever other coding agents are told here (AGENTS.md, GEMINI.md, .cursor/rules, .cursorrules, .github/copilot-instructions.md, .windsurfrules, .clinerules).

Keep only what cannot be seen at a glance:
- the commands to build, lint and test, and to run a single test, as the project's own files give them
- how the main parts fit together, where that takes several files to see
- conventions that differ from the defaults of the language and its tools
- traps: generated files, needed services, steps that must come in order

Leave out file listings, general advice and anything that you could not confirm. Aim for under 60 lines, since they are sent with every conversation.

If the project has a CLAUDE.md or an AGENTS.md, propose improvements to it and change nothing until the user agrees. Otherwise write CLAUDE.md at the top of the project. Carry over what still applies in GEMINI.md and in Cursor's and Copilot's files: they are no longer loaded once it exists.`

export const initCommand: Command = {
  name: 'init',
  description: 'Write a CLAUDE.md for this project',
  hint: '[what to cover]',
  run: (args) => ({ kind: 'prompt', text: args ? `${INIT_PROMPT}\n\nThe user adds: ${args}` : INIT_PROMPT }),
}

export const instructionsCommand: Command = {
  name: 'instructions',
  description: 'List the instruction files, or approve those outside the project',
  hint: '[allow|deny]',
  async run(args, conversation) {
    if (args === 'allow' || args === 'deny') return setImportApproval(conversation, args === 'allow')
    if (args) throw new UserError('bad-arguments', 'Use /instructions, /instructions allow or /instructions deny.')
    const rows = (await listInstructionFiles(new InstructionScanner(conversation))).map(({ name, file, detail }) => [
      file,
      name,
      detail,
    ])
    if (rows.length === 0) return { kind: 'text', text: 'There are no instructions. /init writes a CLAUDE.md.' }
    return { kind: 'table', title: 'Instructions', columns: ['File', 'Scope', 'Loads'], rows }
  },
}

async function setImportApproval(conversation: Conversation, isAllowed: boolean): Promise<CommandResult> {
  const scanner = new InstructionScanner(conversation)
  await listInstructionFiles(scanner)
  const paths = [
    ...new Set([...scanner.reader.externalImports.keys(), ...(findInjector(conversation)?.reportedPaths ?? [])]),
  ]
  if (paths.length === 0) return { kind: 'text', text: 'The instructions import nothing outside the project.' }
  await recordApproval(conversation.project, paths, isAllowed)
  const verb = isAllowed ? 'Approved' : 'Declined'
  return {
    kind: 'text',
    text: `${verb} ${formatCount(paths.length, 'path')} outside the project:\n${paths.join('\n')}`,
  }
}
