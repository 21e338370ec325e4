import { stateFor } from '@reins/base'
import { LIMITS } from '@reins/compat/diagnostics'
import { getValueAtPath } from '@reins/compat/json'
import { type Behavior, BEHAVIORS, matchesName, parsePermissionRule, splitToolList } from '@reins/compat/rules'
import { getSourceLocation, type Project, type Settings, type SettingsLayer } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import { getScopeProject, listConversationChain, type PermissionScope } from '../scope.ts'
import { type Rule, RuleSet, type RuleSource } from './rule-set.ts'

const configuredRuleSets = new WeakMap<Settings, RuleSet>()
const getGrantedRuleSets = stateFor((_: Conversation) => new Set<RuleSet>())

/** Lists the rules from settings and flags, then those granted to the conversation and its ancestors. */
export function listRuleSets(scope: PermissionScope): RuleSet[] {
  const project = getScopeProject(scope)
  const rules = configuredRuleSets.getOrInsertComputed(project.settings, () => loadRules(project))
  return [rules, ...listConversationChain(scope).flatMap((conversation) => [...getGrantedRuleSets(conversation)])]
}

/** The first rule that `pick` finds in any set. */
export function findRule<Found extends Rule>(
  scope: PermissionScope,
  pick: (set: RuleSet) => Found | undefined,
): Found | undefined {
  for (const set of listRuleSets(scope)) {
    const rule = pick(set)
    if (rule) return rule
  }
  return undefined
}

export function findToolWideRule(scope: PermissionScope, behavior: Behavior, tool: string): Rule | undefined {
  return findRule(scope, (set) => set.getToolRules(behavior, tool).toolWide[0])
}

/** Whether a deny rule matches every call of `tool`, so that the tool can be omitted from requests. */
export function isToolDenied(scope: PermissionScope, tool: string): boolean {
  return findToolWideRule(scope, 'deny', tool) !== undefined
}

/** Whether an allow rule covers at least some calls of `tool`. */
export function hasAllowRule(scope: PermissionScope, tool: string): boolean {
  return findRule(scope, (set) => Object.values(set.getToolRules('allow', tool)).flat()[0]) !== undefined
}

/** Whether a deny rule such as `Agent(name)` covers a name. */
export function isNameDenied(scope: PermissionScope, tool: string, name: string): boolean {
  const matchesRule = ({ specifier = '' }: Rule): boolean => matchesName(specifier, name, true)
  return findRule(scope, (set) => set.getToolRules('deny', tool).specific.find(matchesRule)) !== undefined
}

/**
 * Applies `rules` to a conversation and its subagents until the returned function is called. `source` describes their
 * origin, such as "the skill deploy". The caller must check that the source is trusted.
 */
export function grant(
  conversation: Conversation,
  rules: readonly string[],
  source: string,
  behavior: Behavior = 'allow',
): () => void {
  const { project } = conversation
  if (behavior === 'allow' && allowsOnlyManaged(project)) return () => {}
  const set = new RuleSet(readRules(project, rules, behavior, { name: source }), project)
  getGrantedRuleSets(conversation).add(set)
  return () => void getGrantedRuleSets(conversation).delete(set)
}

export function allowsOnlyManaged({ settings }: Project): boolean {
  return settings
    .listValues('allowManagedPermissionRulesOnly')
    .some(({ value, layer }) => value && layer.scope === 'managed')
}

function loadRules(project: Project): RuleSet {
  const { settings, options } = project
  const rules = [
    ...settings.layers
      .toReversed()
      .flatMap((layer) => BEHAVIORS.flatMap((kind) => readLayerRules(project, layer, kind))),
    ...readRules(project, splitToolList(options.disallowedTools ?? []), 'deny', { name: '--disallowedTools' }),
    ...readRules(project, splitToolList(options.allowedTools ?? []), 'allow', { name: '--allowedTools' }),
  ]
  const isEffective = ({ behavior, source }: Rule): boolean => behavior !== 'allow' || source.scope === 'managed'
  return new RuleSet(allowsOnlyManaged(project) ? rules.filter(isEffective) : rules, project)
}

/** Reads the list without a schema, which would reject the entire list for one invalid entry. */
function readLayerRules(project: Project, layer: SettingsLayer, behavior: Behavior): Rule[] {
  const path = ['permissions', behavior]
  const entries: unknown[] = [getValueAtPath(layer.data, path) ?? []].flat()
  const texts = entries.map((entry) => (typeof entry === 'string' ? entry : JSON.stringify(entry)))
  if (texts.length > LIMITS.rulesInFile && behavior === 'allow') {
    const message = `"permissions.allow" has ${texts.length} rules and the limit is ${LIMITS.rulesInFile}, so it is ignored.`
    project.report({ kind: 'broken', ...getSourceLocation(layer, path), message })
    return []
  }
  const source = { name: layer.file, scope: layer.scope, base: layer.base }
  return readRules(project, texts, behavior, source, (index) => getSourceLocation(layer, [...path, index]))
}

function readRules(
  { report }: Project,
  texts: readonly string[],
  behavior: Behavior,
  source: RuleSource,
  getLocation = (_index: number): { file: string } => ({ file: source.name }),
): Rule[] {
  return texts.flatMap((text, index) => {
    const { rule, issue } = parsePermissionRule(text, behavior)
    if (issue) {
      const message = `The ${behavior} rule ${JSON.stringify(text)} ${issue}.`
      report({
        kind: rule ? 'repaired' : 'ignored',
        ...getLocation(index),
        message,
        weakensGuard: behavior !== 'allow',
      })
    }
    return rule ? [{ ...rule, behavior, source }] : []
  })
}
