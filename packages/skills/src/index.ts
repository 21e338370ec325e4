import type { Context } from '@deepseek-ai/cordis'
import { getCatalog, type SkillService } from '@reins/catalog'
import { registerTools } from '@reins/runtime'
import { BUNDLED_SKILLS } from './bundled.ts'
import { revokeTurnRules } from './effects.ts'
import { preloadSkills } from './invoke.ts'
import { reinjectInvokedSkills } from './invoked.ts'
import { getListingManager, LISTING_PREFIXES } from './listings.ts'
import { diagnoseSkills, fillInventory, skillsCommand } from './overview.ts'
import { createSearchTool } from './search-tool.ts'
import { createSkillTool } from './skill-tool.ts'
import { getSkillCommands } from './slash.ts'
import { onFileAccess, onFileChanging, onStep, openCatalog, startDeferredWatcher } from './catalog-lifecycle.ts'

export const name = 'reins-skills'
export const inject = ['tools', 'slashCommands']

export function apply(ctx: Context): void {
  registerTools(ctx, createSkillTool(), createSearchTool())
  ctx.slashCommands.register(skillsCommand)
  ctx.slashCommands.provide((conversation) => getSkillCommands(getCatalog(conversation).current))

  ctx.on('reins/bundled-definitions', (_project, { skills }) => {
    for (const [skill, text] of Object.entries(BUNDLED_SKILLS)) skills.set(skill, text)
  })
  ctx.on('reins/open', openCatalog)
  ctx.on('reins/prompt', (conversation, { text, typed }) => {
    getListingManager(conversation).prompt = text === typed ? text : undefined
  })
  ctx.on('reins/step', onStep)
  ctx.on('reins/file-read', onFileAccess)
  ctx.on('reins/file-changing', onFileChanging)
  ctx.on('reins/event', (conversation, { type }) => {
    if (type !== 'turn-end') return
    revokeTurnRules(conversation)
    startDeferredWatcher(conversation)
  })
  ctx.on('reins/compacted', (conversation) => {
    reinjectInvokedSkills(conversation)
    getListingManager(conversation).reset()
    getListingManager(conversation).sendUpdates()
  })
  ctx.provide('skillService', { preloadSkills } satisfies SkillService)
  ctx.on('reins/exporting', (_conversation, { omittedPrefixes }) => void omittedPrefixes.push(...LISTING_PREFIXES))
  ctx.on('reins/inventory', fillInventory)
  ctx.on('reins/doctor', (checkup) => diagnoseSkills(ctx, checkup))
}
