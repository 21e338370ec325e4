import { join, resolve } from 'node:path'
import { isInside, readText, replaceFile, stateFor, truncateToLine } from '@reins/base'
import type { PermissionMode } from '@reins/config'
import { type Command, type Conversation, defineTool, type Tool } from '@reins/runtime'
import { needingPerson } from '../interactions.ts'
import { markFolder } from '../files/directories.ts'
import { tryResolveRealPath } from '../files/symlinks.ts'
import { recordApprovedPlan, resendApprovedPlan } from './approved-plan.ts'
import { getEffectiveMode } from './modes.ts'

const PLAN_MODE_ON_REMINDER = 'Plan mode is on: read and search, but change nothing.'
const EXIT_PLAN_MODE_HINT =
  'When you know what to do, call ExitPlanMode with a short plan: what changes in which files, and how you will check it.'
const PLAN_MODE_OFF_REMINDER = 'Plan mode is off. You may make changes again.'

interface PlanModeState {
  /** Whether the last reminder sent to the model said that plan mode is on. */
  isAnnounced: boolean
  /** The mode to restore on exit. Undefined after Shift+Tab, which passes through other modes. */
  previousMode?: PermissionMode | undefined
  /** The plan as shown to the user, to detect whether they edited it. */
  proposedPlan?: unknown
}

const getPlanModeState = stateFor((conversation: Conversation): PlanModeState => {
  const sentReminders =
    conversation.origin === 'resume' || conversation.origin === 'fork' ? conversation.listReminders() : []
  return {
    isAnnounced:
      sentReminders
        .findLast((text) => text.startsWith(PLAN_MODE_ON_REMINDER) || text === PLAN_MODE_OFF_REMINDER)
        ?.startsWith(PLAN_MODE_ON_REMINDER) ?? false,
  }
})

const getPlanFile = stateFor((conversation: Conversation): string => {
  const { root, paths, settings } = conversation.project
  const configured = settings.get('plansDirectory')
  const directory = configured === undefined ? undefined : tryResolveRealPath(resolve(root, configured))
  const file = join(
    directory && isInside(root, directory) ? directory : join(paths.reinsHome, 'plans'),
    `${conversation.id}.md`,
  )
  markFolder(conversation, file, 'write')
  return file
})

/** Before a request, sends a reminder if plan mode was entered or exited since the last one. */
export function announcePlanMode(conversation: Conversation): void {
  const state = getPlanModeState(conversation)
  const isPlanning = getEffectiveMode(conversation) === 'plan'
  if (!isPlanning) state.previousMode = undefined
  if (isPlanning === state.isAnnounced) return
  state.isAnnounced = isPlanning
  const clientInstructions = conversation.client?.declared['planModeInstructions']
  if (isPlanning && !conversation.parent && typeof clientInstructions === 'string' && clientInstructions)
    conversation.remind(clientInstructions)
  if (!isPlanning) conversation.remind(PLAN_MODE_OFF_REMINDER)
  else if (conversation.parent) conversation.remind(PLAN_MODE_ON_REMINDER)
  else if (!conversation.host) conversation.remind(`${PLAN_MODE_ON_REMINDER} Give your plan as your answer.`)
  else conversation.remind(`${PLAN_MODE_ON_REMINDER} ${EXIT_PLAN_MODE_HINT}`)
}

/** Loads the deferred tools that plan mode needs, which saves the model a ToolSearch call. */
export function loadPlanTools(conversation: Conversation): void {
  const { mode, host, parent } = conversation
  if (mode === 'plan' && host && !parent) conversation.tools.load(['AskUserQuestion', 'ExitPlanMode'])
}

export function resendPlanMode(conversation: Conversation): void {
  getPlanModeState(conversation).isAnnounced = false
  announcePlanMode(conversation)
  resendApprovedPlan(conversation)
}

function enterPlanMode(conversation: Conversation): void {
  if (conversation.mode !== 'plan') getPlanModeState(conversation).previousMode = conversation.mode
  conversation.mode = 'plan'
}

export function createPlanTools(): Tool[] {
  const enter = defineTool({
    name: 'EnterPlanMode',
    description:
      'Switch to plan mode, to explore and have the user approve an approach before a large or unclear change.',
    parameters: {},
    deferred: true,
    // Without a host to approve the plan, the model could never exit plan mode.
    isEnabled: ({ parent, host }) => !parent && host !== undefined,
    access: () => ({ kind: 'none' }),
    summary: () => '',
    run({ conversation }) {
      enterPlanMode(conversation)
      return { content: 'Plan mode is on.' }
    },
  })
  const exit = defineTool({
    name: 'ExitPlanMode',
    description: 'Show the user your finished plan. If they approve it, plan mode ends.',
    parameters: { plan: { type: 'string', required: true, description: 'Markdown' } },
    deferred: true,
    isEnabled: ({ parent }) => !parent,
    access: () => ({ kind: 'none' }),
    summary: ({ plan }) => truncateToLine(plan.trim().replace(/^#+\s*|\n[^]*/g, ''), 80),
    preview: ({ input }) => ({ kind: 'markdown', text: input.plan }),
    run({ input: { plan }, conversation }) {
      const filePath = savePlan(conversation, plan)
      recordApprovedPlan(conversation, filePath, plan)
      if (conversation.mode === 'plan') conversation.mode = getPlanModeState(conversation).previousMode ?? 'default'
      const isEdited = getPlanModeState(conversation).proposedPlan !== plan
      return {
        content: `The user approved the plan, which is saved in ${filePath}. Carry it out.${isEdited ? ` They changed it to:\n\n${plan}` : ''}`,
        response: { plan, filePath },
        display: { kind: 'markdown', text: plan },
      }
    },
  })
  return [
    enter,
    needingPerson(exit, {
      always: { mode: 'acceptEdits' },
      concern({ conversation, input }) {
        if (conversation.mode !== 'plan')
          return { standing: 'denied', reason: 'Plan mode is not on, so just go ahead.' }
        getPlanModeState(conversation).proposedPlan = input['plan']
        return { standing: 'asked', reason: 'The plan is ready for review.' }
      },
    }),
  ]
}

function savePlan(conversation: Conversation, plan: string): string {
  const file = getPlanFile(conversation)
  replaceFile(file, `${plan.trimEnd()}\n`, isInside(conversation.project.root, file) ? 0o644 : 0o600)
  return file
}

export const planCommand: Command = {
  name: 'plan',
  description: 'Plan before changing anything, or show the plan',
  hint: '[task]',
  run(task, conversation) {
    const plan = conversation.mode === 'plan' ? readText(getPlanFile(conversation)) : undefined
    enterPlanMode(conversation)
    if (task) return { kind: 'prompt', text: task }
    return plan ? { kind: 'text', text: plan, format: 'markdown' } : { kind: 'text', text: 'Plan mode is on.' }
  },
}
