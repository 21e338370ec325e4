import type { Context } from '@deepseek-ai/cordis'
import { formatCount, searchDefinitions, stripControlCharacters } from '@reins/base'
import { estimateTokens, formatListingLine, getCatalog, type Provenance, type Skill } from '@reins/catalog'
import type { Command, Conversation, DoctorContext, Inventory } from '@reins/runtime'
import { getListingLimits, toListingEntry } from './available.ts'

const formatSource = ({ scope, plugin }: Provenance): string => (plugin ? `plugin ${plugin}` : scope)

function formatInvokers({ isForModel, isForUser, globs }: Skill): string {
  const model = globs ? `model, for ${stripControlCharacters(globs.join(', '))}` : 'model'
  return [isForUser && 'you', isForModel && model].filter(Boolean).join(', ') || 'off'
}

export const skillsCommand: Command = {
  name: 'skills',
  description: 'List the skills and commands, with their source and cost',
  hint: '[words]',
  immediate: true,
  async run(query, conversation) {
    const catalog = getCatalog(conversation)
    catalog.invalidate()
    const { skills } = await catalog.load()
    const shown = query ? searchDefinitions(skills, query, 20) : skills.toSorted((a, b) => (a.name < b.name ? -1 : 1))
    if (shown.length === 0) {
      return {
        kind: 'text',
        text: query ? 'No skill matches.' : 'There are no skills. Add one as .claude/skills/NAME/SKILL.md.',
      }
    }
    const { budget, maxLength } = getListingLimits(conversation).skills
    const estimateListingTokens = (skill: Skill): number =>
      skill.isForModel ? estimateTokens(formatListingLine(toListingEntry(skill), maxLength)) : 0
    const total = skills.reduce((sum, skill) => sum + estimateListingTokens(skill), 0)
    return {
      kind: 'table',
      title: formatCount(shown.length, 'skill'),
      columns: ['Name', 'Source', 'Used by', 'Tokens listed', 'Tokens used'],
      rows: shown.map((skill) => [
        skill.name,
        formatSource(skill),
        formatInvokers(skill),
        `${estimateListingTokens(skill)}`,
        `${estimateTokens(skill.body)}`,
      ]),
      footer: `Tokens are estimates. Listing them all in full takes ${total}, and the listing is limited to ${Math.round(budget / 4)}.`,
    }
  },
}

export async function fillInventory(conversation: Conversation, inventory: Inventory): Promise<void> {
  const { skills, agents } = await getCatalog(conversation).load()
  inventory.skills.push(
    ...skills.filter(({ kind, isForUser }) => kind === 'skill' && isForUser).map(({ name }) => name),
  )
  inventory.agents.push(...agents.map(({ name, description, model }) => ({ name, description, model })))
}

export async function diagnoseSkills(ctx: Context, checkup: DoctorContext): Promise<void> {
  const { skills, agents } = await getCatalog({ ctx, project: checkup.project }).load()
  const reportDefinition = (topic: string, definition: Provenance & { name: string }): void => {
    const { name, file, scope } = definition
    checkup.addFinding({ topic, name, file: scope === 'bundled' ? undefined : file, detail: formatSource(definition) })
  }
  for (const skill of skills) reportDefinition(skill.kind === 'skill' ? 'Skills' : 'Commands', skill)
  for (const agent of agents) reportDefinition('Agents', agent)
}
