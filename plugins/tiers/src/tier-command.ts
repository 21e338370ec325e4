import { join } from 'node:path'
import { editJsonFile, formatCount, splitSubcommand, UserError } from '@reins/base'
import { type CommandResult, type Conversation, type PickerItem, setMode } from '@reins/core'
import { formatRoute, getSubagentTier, getTierMode, getTierModel, resolveTierRoute, updateChoices } from './choices.ts'
import { endEscalation, getRemainingRequests, isEscalated } from './escalation.ts'
import { getTier } from './tier-selection.ts'
import { type Mode, MODES, SUBAGENT_TIERS, type Tier, TIERS, TITLES } from './settings.ts'

export const TIER_HINT =
  '[auto | strong | cheap | off | status | plan [TASK] | set strong|cheap MODEL | subagent inherit|strong|cheap]'

const MODE_DESCRIPTIONS: Record<Mode, string> = {
  auto: 'plans on the think tier, builds on the build tier, and escalates when stuck',
  strong: 'does everything on the think tier',
  cheap: 'does everything on the build tier',
  off: "uses the conversation's own model, without the guard",
}

export function runTier(
  args: string,
  conversation: Conversation,
  signal: AbortSignal,
): CommandResult | Promise<CommandResult> {
  const [action, rest] = splitSubcommand(args)
  const [first, model, extra] = rest.split(/\s+/)
  const mode = MODES.find((candidate) => candidate === action)
  const tier = TIERS.find((candidate) => candidate === first)
  const policy = SUBAGENT_TIERS.find((candidate) => candidate === rest)
  if (action === '' && conversation.host?.ask) return createTierPicker(conversation)
  if (action === '' || action === 'status') return createStatusTable(conversation)
  if (action === 'plan') return startPlanning(conversation, rest)
  if (mode && !rest) return createTextResult(switchMode(conversation, mode))
  if (action === 'set' && tier && model && !extra) return setModel(conversation, tier, model, signal)
  if (action === 'subagent' && policy) return setSubagents(conversation, policy)
  throw new UserError('bad-usage', `Use /tier ${TIER_HINT}`)
}

const createTextResult = (text: string): CommandResult => ({ kind: 'text', text })

function switchMode(conversation: Conversation, mode: Mode): string {
  endEscalation(conversation)
  updateChoices(conversation, { mode })
  return `Tiers: ${mode}. Reins ${MODE_DESCRIPTIONS[mode]}.`
}

function startPlanning(conversation: Conversation, task: string): CommandResult {
  switchMode(conversation, 'auto')
  setMode(conversation, 'plan')
  if (task) return { kind: 'prompt', text: task }
  return createTextResult(
    `Planning on ${formatRoute(resolveTierRoute(conversation, 'strong'))}. The build tier takes over once you accept.`,
  )
}

async function setModel(
  conversation: Conversation,
  tier: Tier,
  name: string,
  signal?: AbortSignal,
): Promise<CommandResult> {
  const { ctx, project } = conversation
  const route = ctx.models.resolve(project, name)
  if (route.problem) throw new UserError('model-refused', route.problem)
  if (name.includes('/') && !name.startsWith(`${route.provider}/`)) {
    throw new UserError('model-refused', `"${name}" names no provider that can be used. /provider lists them.`)
  }
  if (tier === 'strong') updateChoices(conversation, { strong: name })
  else await ctx.models.switchModel(conversation, name, signal)
  return saveAsDefault(
    conversation,
    tier,
    name,
    `The ${TITLES[tier]} is ${formatRoute(resolveTierRoute(conversation, tier))}.`,
  )
}

function setSubagents(conversation: Conversation, subagent: Tier | 'inherit'): Promise<CommandResult> {
  updateChoices(conversation, { subagent })
  const tierDescription = subagent === 'inherit' ? "their parent's tier" : `the ${TITLES[subagent]}`
  return saveAsDefault(
    conversation,
    'subagent',
    subagent,
    `Subagents without a model of their own start on ${tierDescription}.`,
  )
}

/** Saves an interactive user's choice as their default, as `/model` does. A script's choice is not saved. */
async function saveAsDefault(
  { host, project }: Conversation,
  key: Tier | 'mode' | 'subagent',
  value: string,
  text: string,
): Promise<CommandResult> {
  if (!host?.ask) return createTextResult(text)
  await editJsonFile(join(project.paths.reinsHome, 'settings.json'), () => [[['tiers', key], value]])
  return createTextResult(`${text} That is now your default.`)
}

function createStatusTable(conversation: Conversation): CommandResult {
  const { settings } = conversation.project
  const [mode, currentTier] = [getTierMode(conversation), getTier(conversation)]
  const escalation =
    isEscalated(conversation) && `, escalated for ${formatCount(getRemainingRequests(conversation), 'more request')}`
  const rows = [
    ['Mode', `${mode}: ${MODE_DESCRIPTIONS[mode]}`],
    ['Now', `${currentTier ? `${TITLES[currentTier]}, ` : ''}${formatRoute(conversation.route)}${escalation || ''}`],
    ...TIERS.map((tier) => [
      `${TITLES[tier]} (${tier})`.replace(/^./, (first) => first.toUpperCase()),
      describeTier(conversation, tier),
    ]),
    ['Subagents', getSubagentTier(conversation)],
    ['Guard', mode === 'off' || !settings.get('tiers.guard') ? 'off' : 'on'],
    ['Advisor after each turn', mode !== 'off' && settings.get('tiers.advisor') ? 'on' : 'off'],
  ]
  return { kind: 'table', columns: ['Tiers', ''], rows }
}

function describeTier(conversation: Conversation, tier: Tier): string {
  const route = resolveTierRoute(conversation, tier)
  const name = getTierModel(conversation, tier)
  return route.problem ?? (name === formatRoute(route) ? name : `${name} → ${formatRoute(route)}`)
}

function createTierPicker(conversation: Conversation): CommandResult {
  const modes = MODES.map((mode): PickerItem => ({
    label: mode,
    detail: MODE_DESCRIPTIONS[mode],
    current: mode === getTierMode(conversation),
    choose: () => saveAsDefault(conversation, 'mode', mode, switchMode(conversation, mode)),
  }))
  const models = TIERS.map((tier): PickerItem => ({
    label: `Change the ${TITLES[tier]}`,
    detail: describeTier(conversation, tier),
    choose: () => ({
      kind: 'form',
      form: {
        title: `The ${TITLES[tier]}`,
        fields: [
          { kind: 'text', name: 'model', label: 'Alias or provider/model', initial: getTierModel(conversation, tier) },
        ],
      },
      submit: ({ model }) => setModel(conversation, tier, String(model).trim()),
    }),
  }))
  return { kind: 'picker', title: 'Tiers', items: [...modes, ...models] }
}
