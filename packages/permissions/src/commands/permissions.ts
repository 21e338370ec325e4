import { splitSubcommand, UserError } from '@reins/base'
import { type Behavior, BEHAVIORS, parsePermissionRule } from '@reins/compat/rules'
import { getWritableSettingsFile } from '@reins/config'
import type { Command, CommandResult, Conversation, PickerItem } from '@reins/runtime'
import { describeDecision, explainCall } from '../explain.ts'
import { getWorkingDirectories } from '../files/directories.ts'
import { listRuleSets } from '../rules/policy.ts'
import type { Rule } from '../rules/rule-set.ts'
import {
  changeRules,
  createAddChange,
  createRemoveChange,
  describeDestination,
  getDefaultDestination,
  type RuleDestination,
  SESSION_RULE_SOURCE,
} from '../approval/updates.ts'

const USAGE = '[list | allow RULE | ask RULE | deny RULE | remove RULE | explain CALL]'

const createTextResult = (message: string): CommandResult => ({ kind: 'text', text: message })

const listRules = (conversation: Conversation): Rule[] =>
  BEHAVIORS.flatMap((behavior) =>
    listRuleSets(conversation).flatMap(({ rules }) => rules.filter((rule) => rule.behavior === behavior)),
  )

export const permissionsCommand: Command = {
  name: 'permissions',
  aliases: ['allowed-tools'],
  description: 'List and edit the permission rules',
  hint: USAGE,
  immediate: true,
  async run(args, conversation) {
    const [verb, rest] = splitSubcommand(args)
    const behavior = BEHAVIORS.find((known) => known === verb)
    if (verb === '') return conversation.host ? createRulesMenu(conversation) : createRulesTable(conversation)
    if (verb === 'list') return createRulesTable(conversation)
    if (behavior && rest) return addRule(conversation, behavior, rest, getDefaultDestination(conversation.project))
    if (verb === 'explain' && rest) return createTextResult(describeDecision(await explainCall(conversation, rest)))
    if (verb !== 'remove' || !rest) throw new UserError('bad-arguments', `Use /permissions ${USAGE}.`)
    const rules = listRules(conversation).filter((rule) => rule.text === rest)
    const rule = rules.find((each) => findRuleDestination(each, conversation)) ?? rules[0]
    if (!rule) throw new UserError('no-rule', `There is no rule ${rest}. /permissions list shows them all.`)
    return removeRule(conversation, rule)
  },
}

function createRulesTable(conversation: Conversation): CommandResult {
  const rows = listRules(conversation).map(({ behavior, text: rule, source }) => [behavior, rule, source.name])
  const footer = `Mode: ${conversation.mode}. Working directories: ${getWorkingDirectories(conversation).join(', ')}`
  if (rows.length === 0) return createTextResult(`There are no permission rules. ${footer}`)
  return { kind: 'table', title: 'Permission rules', columns: ['Kind', 'Rule', 'From'], rows, footer }
}

function createRulesMenu(conversation: Conversation): CommandResult {
  const rules = listRules(conversation).map((rule): PickerItem => {
    const items = [
      { label: 'Keep it', choose: () => createRulesMenu(conversation) },
      { label: 'Remove it', choose: () => removeRule(conversation, rule) },
    ]
    const label = `${rule.behavior} ${rule.text}`
    const choose = (): CommandResult =>
      findRuleDestination(rule, conversation)
        ? { kind: 'picker', title: label, items }
        : createTextResult(describeReadOnlyRule(rule))
    return { label, detail: rule.source.name, choose }
  })
  return {
    kind: 'picker',
    title: 'Permission rules',
    items: [{ label: 'Add a rule…', choose: () => createRuleForm(conversation) }, ...rules],
  }
}

function createRuleForm(conversation: Conversation): CommandResult {
  const { project } = conversation
  const destinations: RuleDestination[] =
    project.trusted && project.listConfigDirectories().length > 0
      ? ['local', 'project', 'user', 'session']
      : ['session', 'user']
  return {
    kind: 'form',
    form: {
      title: 'Add a rule',
      fields: [
        {
          kind: 'choice',
          name: 'behavior',
          label: 'Kind',
          options: BEHAVIORS.toReversed().map((value) => ({ value })),
        },
        { kind: 'text', name: 'rule', label: 'Rule', placeholder: 'Bash(npm test *)' },
        {
          kind: 'choice',
          name: 'where',
          label: 'Save in',
          options: destinations.map((value) => ({ value, label: describeDestination(project, value) })),
        },
      ],
    },
    submit: ({ behavior, rule = '', where }) =>
      addRule(
        conversation,
        BEHAVIORS.find((known) => known === behavior) ?? 'ask',
        String(rule).trim(),
        destinations.find((known) => known === where) ?? 'session',
      ),
  }
}

async function addRule(
  conversation: Conversation,
  behavior: Behavior,
  rule: string,
  destination: RuleDestination,
): Promise<CommandResult> {
  const { issue } = parsePermissionRule(rule, behavior)
  if (issue) throw new UserError('bad-rule', `The rule was not added. As written, "${rule}" ${issue}.`)
  await changeRules(conversation, behavior, destination, createAddChange([rule]))
  return createTextResult(
    `Added the ${behavior} rule ${rule} to ${describeDestination(conversation.project, destination)}.`,
  )
}

async function removeRule(conversation: Conversation, rule: Rule): Promise<CommandResult> {
  const destination = findRuleDestination(rule, conversation)
  if (!destination) throw new UserError('fixed-rule', describeReadOnlyRule(rule))
  await changeRules(conversation, rule.behavior, destination, createRemoveChange([rule.text]))
  return createTextResult(`Removed the ${rule.behavior} rule ${rule.text} from ${rule.source.name}.`)
}

const describeReadOnlyRule = ({ text: rule, source }: Rule): string =>
  `${rule} comes from ${source.name}, which Reins does not change.`

function findRuleDestination(
  { source: { name, scope } }: Rule,
  { project }: Conversation,
): RuleDestination | undefined {
  if (name === SESSION_RULE_SOURCE) return 'session'
  const isWritable = scope === 'user' || scope === 'project' || scope === 'local'
  return isWritable && getWritableSettingsFile(project, scope) === name ? scope : undefined
}
