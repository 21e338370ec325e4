import { searchDefinitions, UserError } from '@reins/base'
import { getCatalog, type Skill } from '@reins/catalog'
import { type Conversation, defineTool, type Tool } from '@reins/runtime'
import { activateSkill, runSkillInSubagent } from './invoke.ts'
import { formatSkillInstructions } from './invoked.ts'
import { attachIncludedFiles, renderSkill } from './render.ts'

const normalizeSkillName = (name: string): string => name.trim().replace(/^\//, '')

export const createSkillTool = (): Tool =>
  defineTool({
    name: 'Skill',
    description: 'Loads a skill. When one fits the task, use it first.',
    parameters: { skill: { type: 'string', required: true }, args: { type: 'string' } },
    isEnabled: (conversation) => getCatalog(conversation).current.skills.some(({ isForModel }) => isForModel),
    access({ skill: requested, args }, conversation) {
      const skill = getCatalog(conversation).findSkill(normalizeSkillName(requested))
      const name = `${skill?.name ?? normalizeSkillName(requested)} ${args ?? ''}`.trim()
      return { kind: skill && widensAccess(skill) ? 'other' : 'none', name }
    },
    summary: ({ skill, args }) => `${skill} ${args ?? ''}`.trim(),
    preview({ input, conversation }) {
      const {
        allowedTools = [],
        hooks,
        file,
      } = getCatalog(conversation).findSkill(normalizeSkillName(input.skill)) ?? {}
      const effects = [
        ...allowedTools.map((rule) => `- allows \`${rule}\` for this turn`),
        ...(hooks === undefined ? [] : ['- adds hooks for the rest of the conversation']),
      ]
      return effects.length > 0 ? { kind: 'markdown', text: [`${file}:`, ...effects].join('\n') } : undefined
    },
    async run({ id, input, conversation, signal }) {
      const skill = getCatalog(conversation).findSkill(normalizeSkillName(input.skill))
      if (!skill) throw await createUnknownSkillError(conversation, normalizeSkillName(input.skill))
      const { name } = skill
      if (!skill.isForModel || !getCatalog(conversation).isSkillAllowed(conversation, skill)) {
        const reason = skill.isForUser ? `Only the user can run /${name}` : `${name} is disabled`
        throw new UserError('not-for-model', `${reason}. Do not do its steps another way.`)
      }
      const args = input.args?.trim() ?? ''
      const text = await renderSkill(conversation, skill, args, signal)
      const response = { success: true, commandName: name }
      if (skill.fork)
        return { content: await runSkillInSubagent(conversation, skill, text, signal, { id, args }), response }
      activateSkill(conversation, skill, text)
      const instructions = formatSkillInstructions(name, text)
      if (conversation.listReminders().includes(instructions))
        return { content: `${name} is already loaded.`, response }
      // Sent as a reminder, since the model is instructed not to follow instructions in a tool result.
      conversation.remind(instructions)
      await attachIncludedFiles(conversation, skill, signal)
      return { content: `Loaded ${name}.`, response }
    },
  })

/** The model cannot extend its own permissions without an allow rule or the user's approval. */
const widensAccess = ({ allowedTools, hooks, isUntrusted, isForModel }: Skill): boolean =>
  isForModel && (allowedTools.length > 0 || (hooks !== undefined && !isUntrusted))

/** The call was authorized without the skill's definition, so a skill that is found only now must be called again. */
async function createUnknownSkillError(conversation: Conversation, name: string): Promise<UserError> {
  const catalog = getCatalog(conversation)
  // A resumed conversation must find the skills in the subdirectories that it worked in.
  for (const event of conversation.getHistory()) {
    const path = event.type === 'tool-start' && event.input['file_path']
    if (typeof path === 'string') catalog.discoverNestedSkills(path)
  }
  catalog.invalidate()
  const usable = (await catalog.load()).skills.filter(
    (skill) => skill.isForModel && getCatalog(conversation).isSkillAllowed(conversation, skill),
  )
  if (catalog.findSkill(name)) return new UserError('new-skill', `${name} has only now been found. Call it again.`)
  const nearest = searchDefinitions(usable, name, 5).map((skill) => skill.name)
  return new UserError(
    'no-skill',
    `Unknown skill ${name}.${nearest.length > 0 ? ` Nearest: ${nearest.join(', ')}.` : ''}`,
  )
}
