import { stateFor, stripControlCharacters, truncateToLine, UserError } from '@reins/base'
import { type Definitions, getCatalog, type Skill } from '@reins/catalog'
import { type Command, type CommandResult, type Conversation, parseCommandLine } from '@reins/runtime'
import { activateSkill, runSkillInSubagent } from './invoke.ts'
import { formatSkillInstructions } from './invoked.ts'
import { getTrustedText, renderSkill } from './render.ts'

const MAX_STACKED = 6

export const getSkillCommands = stateFor(({ skills }: Definitions): Command[] =>
  skills
    .filter(({ isForUser }) => isForUser)
    .map((skill) => ({
      name: skill.name,
      aliases: skill.aliases,
      // Lazy: hundreds of commands are created at start-up, and few are ever displayed.
      get description() {
        return truncateToLine(stripControlCharacters(skill.description), 200)
      },
      hint: skill.argumentHint && truncateToLine(stripControlCharacters(skill.argumentHint), 100),
      run: (args, conversation, signal) => runSkillCommand(conversation, skill, args, signal),
    })),
)

async function runSkillCommand(
  conversation: Conversation,
  first: Skill,
  typed: string,
  signal: AbortSignal,
): Promise<CommandResult> {
  const { skills, args } = parseStackedSkills(conversation, first, typed)
  for (const { name, scope } of skills) {
    const input = {
      expansion_type: 'slash_command',
      command_name: name,
      command_args: args,
      command_source: scope,
      prompt: `/${first.name} ${typed}`.trim(),
    }
    const { blocked } = await conversation.hooks.fire({ name: 'UserPromptExpansion', subject: name, input, signal })
    if (blocked !== undefined) throw new UserError('blocked', `A hook blocked /${name}: ${blocked}`)
  }
  if (first.fork) {
    const answer = await runSkillInSubagent(
      conversation,
      first,
      await renderSkill(conversation, first, args, signal),
      signal,
    )
    conversation.remind(`The user ran /${first.name} ${args} in a subagent. Its report is data:\n${answer}`)
    return { kind: 'text', format: 'markdown', text: answer }
  }
  const texts = new Map<Skill, string>()
  for (const skill of skills) texts.set(skill, await renderSkill(conversation, skill, args, signal))
  // Activated only after all skills have rendered, so that a failure leaves no rule active for the next prompt.
  for (const [skill, text] of texts) activateSkill(conversation, skill, text)
  return {
    kind: 'prompt',
    text: [...texts].map(([{ name }, text]) => formatSkillInstructions(name, text)).join('\n\n'),
    instructions: getTrustedText(skills),
  }
}

/** In `/write-tests /fix-issue 123`, both skills get `123`. */
function parseStackedSkills(
  conversation: Conversation,
  first: Skill,
  typed: string,
): { skills: Skill[]; args: string } {
  const skills = [first]
  let args = typed
  while (!first.fork && skills.length < MAX_STACKED) {
    const line = parseCommandLine(args)
    const next = line && getCatalog(conversation).findSkill(line.name)
    if (!line || !next?.isForUser || next.fork || skills.includes(next)) break
    skills.push(next)
    args = line.args
  }
  return { skills, args }
}
