import type { Report } from '@reins/compat/diagnostics'
import { TRUST_HINT } from '@reins/config'
import type { AgentDefinition, Skill } from './definitions.ts'

type FieldRestrictions<Definition> = Record<string, (definition: Definition) => Partial<Definition> | false | undefined>

/** A model name with a slash could select another provider. */
const restrictModel = ({ model }: { model?: string | undefined }): { model: undefined } | undefined =>
  model?.includes('/') ? { model: undefined } : undefined

/** Hooks are reported but kept, because a call that an untrusted hook matches requires approval. */
const restrictHooks = (definition: { hooks?: unknown }): object | false => definition.hooks !== undefined && {}

const SKILL_RESTRICTIONS: FieldRestrictions<Skill> = {
  'allowed-tools': ({ allowedTools }) => allowedTools.length > 0 && { allowedTools: [] },
  hooks: restrictHooks,
  model: restrictModel,
}

const AGENT_RESTRICTIONS: FieldRestrictions<AgentDefinition> = {
  permissionMode: ({ permissionMode = 'default' }) =>
    !['default', 'plan', 'dontAsk'].includes(permissionMode) && { permissionMode: undefined },
  mcpServers: ({ mcpServers = [] }) =>
    mcpServers.some(({ config }) => config !== undefined) && {
      mcpServers: mcpServers.filter(({ config }) => config === undefined),
    },
  memory: ({ memory }) => memory && { memory: undefined },
  hooks: restrictHooks,
  model: restrictModel,
}

export const restrictUntrustedSkill = (skill: Skill, report: Report): Skill =>
  restrictDefinition(skill, SKILL_RESTRICTIONS, 'skills', report)

export const restrictUntrustedAgent = (agent: AgentDefinition, report: Report): AgentDefinition =>
  restrictDefinition(agent, AGENT_RESTRICTIONS, 'agents', report)

/** Removes the fields of an untrusted definition that run code, widen access or redirect traffic. */
function restrictDefinition<Definition extends Skill | AgentDefinition>(
  definition: Definition,
  restrictions: FieldRestrictions<Definition>,
  kind: string,
  report: Report,
): Definition {
  const changes = Object.entries(restrictions).map(([key, restrict]) => {
    const change = restrict(definition)
    if (!change) return undefined
    const pendingTrust = { [key]: Reflect.get(definition, key === 'allowed-tools' ? 'allowedTools' : key) }
    report({
      kind: 'held',
      file: definition.file,
      message: `${key} in ${kind}`,
      fix: TRUST_HINT,
      waiting: pendingTrust,
    })
    return change
  })
  return Object.assign({}, definition, ...changes)
}
