import type { Context } from '@deepseek-ai/cordis'
import { PERMISSION_MODES, type PermissionMode } from '@reins/config'
import { type Conversation, registerTools } from '@reins/runtime'
import * as z from 'zod/mini'
import { createQuestionTool } from './approval/questions.ts'
import { checkPermissions, reportUnknownTools } from './doctor-check.ts'
import { addDirCommand } from './commands/add-dir.ts'
import { autoModeCommand } from './modes/auto/decisions.ts'
import { getModeRestriction } from './modes/modes.ts'
import { announcePlanMode, createPlanTools, loadPlanTools, planCommand, resendPlanMode } from './modes/plan.ts'
import { permissionsCommand } from './commands/permissions.ts'

export const name = 'reins-permissions'
export const inject = ['permissions', 'tools', 'slashCommands']

const SAVED_MODE = 'permissionMode'

/** The mode that each conversation had before its latest change. */
const lastModes = new WeakMap<Conversation, PermissionMode>()

/** Adds the tools and commands around authorization. `service.ts` provides authorization itself. */
export function apply(ctx: Context): void {
  registerTools(ctx, ...createPlanTools(), createQuestionTool())
  ctx.slashCommands.register(permissionsCommand, addDirCommand, planCommand, autoModeCommand)
  ctx.on('reins/open', initializePermissions)
  ctx.on('reins/step', announcePlanMode)
  ctx.on('reins/compacted', resendPlanMode)
  ctx.on('reins/event', (conversation, event) => {
    if (event.type !== 'changed' || event.what !== 'mode') return
    propagateMode(conversation)
    loadPlanTools(conversation)
  })
  ctx.on('reins/doctor', (doctor) => {
    checkPermissions(doctor)
    reportUnknownTools(doctor.project, (tool) => ctx.tools.get(tool) !== undefined)
  })
}

function initializePermissions(conversation: Conversation): void {
  const { project, record, parent } = conversation
  lastModes.set(conversation, conversation.mode)
  if (parent) return
  loadPlanTools(conversation)
  reportUnknownTools(project, (tool) => conversation.tools.find(tool) !== undefined)
  if (project.options.permissionMode !== undefined) return record.setChoice(SAVED_MODE, conversation.mode)
  const saved = record.get(SAVED_MODE, z.enum(PERMISSION_MODES))
  // Plan mode and bypass mode are not restored on resume.
  if (saved && saved !== 'plan' && saved !== 'bypassPermissions' && !getModeRestriction(project, saved))
    conversation.mode = saved
}

/**
 * Propagates a mode change to subagents that inherited the previous mode, so leaving a permissive mode restricts them
 * too.
 */
function propagateMode(conversation: Conversation): void {
  const { mode, record, ctx } = conversation
  const previousMode = lastModes.get(conversation)
  lastModes.set(conversation, mode)
  record.setChoice(SAVED_MODE, mode)
  for (const other of ctx.conversations.list())
    if (other.parent === conversation && other.mode === previousMode) other.mode = mode
}
