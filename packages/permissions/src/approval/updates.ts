import { appendFileSync, existsSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { getErrorMessage, type JsonEdit, readText, resolvePath, stateFor } from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import { type Behavior, BEHAVIORS } from '@reins/compat/rules'
import { editSettings, getWritableSettingsFile, type Project } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import { getSessionDirectories } from '../files/directories.ts'
import { setMode } from '../modes/modes.ts'
import type { PermissionDecision } from '../decision.ts'
import { grant } from '../rules/policy.ts'

export const SESSION_RULE_SOURCE = 'this session'

export type RuleDestination = 'session' | 'local' | 'project' | 'user'

type ListChange = (list: string[]) => string[]

const DESTINATIONS: Record<string, RuleDestination> = {
  localSettings: 'local',
  projectSettings: 'project',
  userSettings: 'user',
}

const destination = z.optional(z.string())

/** A permission update in the format that hooks and the Agent SDK use. */
const Update = z.discriminatedUnion('type', [
  z.object({
    type: z.enum(['addRules', 'replaceRules', 'removeRules']),
    rules: z.array(z.object({ toolName: z.string(), ruleContent: z.nullish(z.string()) })),
    behavior: z.enum(BEHAVIORS),
    destination,
  }),
  z.object({ type: z.literal('setMode'), mode: z.string(), destination }),
  z.object({ type: z.enum(['addDirectories', 'removeDirectories']), directories: z.array(z.string()), destination }),
])
export type PermissionUpdate = z.infer<typeof Update>

const getSessionRules = stateFor((_main: Conversation) => new Map<Behavior, { rules: string[]; revoke(): void }>())

export const createAddChange =
  (entries: string[]): ListChange =>
  (list) => [...new Set([...list, ...entries])]

export const createRemoveChange =
  (entries: string[]): ListChange =>
  (list) =>
    list.filter((entry) => !entries.includes(entry.trim()))

/**
 * Returns where an "always" answer is saved. An untrusted project's allow rules are ignored, so it uses the session.
 */
export function getDefaultDestination(project: Project): RuleDestination {
  const loadsLocal = project.options.settingSources?.includes('local') ?? true
  return project.trusted && loadsLocal && project.listConfigDirectories().length > 0 ? 'local' : 'session'
}

export function describeDestination(project: Project, where: RuleDestination): string {
  return where === 'session' ? SESSION_RULE_SOURCE : getWritableSettingsFile(project, where)
}

export async function changeRules(
  { main }: Conversation,
  behavior: Behavior,
  where: RuleDestination,
  change: ListChange,
): Promise<void> {
  if (where !== 'session') return changeList(main.project, where, behavior, change)
  const before = getSessionRules(main).get(behavior)
  const rules = change(before?.rules ?? [])
  before?.revoke()
  getSessionRules(main).set(behavior, { rules, revoke: grant(main, rules, SESSION_RULE_SOURCE, behavior) })
}

/** Converts the effect of answering "always" to `permission_suggestions`. */
export function toPermissionSuggestions(project: Project, always: PermissionDecision['always']): PermissionUpdate[] {
  if (!always) return []
  if ('mode' in always) return [{ type: 'setMode', mode: always.mode, destination: 'session' }]
  const rules = always.rules.map((text) => {
    const [, toolName = text, ruleContent] = /^([^(]+)\(([^]*)\)$/.exec(text) ?? []
    return { toolName, ruleContent }
  })
  const where = getDefaultDestination(project) === 'local' ? 'localSettings' : 'session'
  return [{ type: 'addRules', rules, behavior: 'allow', destination: where }]
}

/** Applies the `updatedPermissions` of a hook or a host. A failed update is reported and does not affect the others. */
export async function applyPermissionUpdates(conversation: Conversation, updates: unknown): Promise<void> {
  for (const entry of Array.isArray(updates) ? updates : []) {
    const { data } = Update.safeParse(entry)
    if (!data) conversation.notify('warning', `Invalid permission update: ${JSON.stringify(entry)}`)
    else {
      await applyUpdate(conversation, data).catch((error: unknown) =>
        conversation.notify('warning', `Permissions were not changed. ${getErrorMessage(error)}`),
      )
    }
  }
}

async function applyUpdate(conversation: Conversation, update: PermissionUpdate): Promise<void> {
  const { project, main } = conversation
  const where = DESTINATIONS[update.destination ?? ''] ?? 'session'
  if (update.type === 'setMode') {
    // A subagent that inherits the main conversation's mode changes it for the main conversation.
    setMode(conversation.mode === main.mode ? main : conversation, update.mode)
    if (where === 'session' || update.mode === 'bypassPermissions') return
    await editSettings(project, where, () => [[['permissions', 'defaultMode'], update.mode]])
  } else if ('rules' in update) {
    const texts = update.rules.map(({ toolName, ruleContent }) =>
      ruleContent ? `${toolName}(${ruleContent})` : toolName,
    )
    const change = {
      addRules: createAddChange(texts),
      removeRules: createRemoveChange(texts),
      replaceRules: () => texts,
    }[update.type]
    await changeRules(conversation, update.behavior, where, change)
  } else {
    const directories = update.directories.map((path) => resolvePath(path, project.directory, project.paths.home))
    const isAdding = update.type === 'addDirectories'
    for (const directory of directories) getSessionDirectories(main)[isAdding ? 'add' : 'delete'](directory)
    if (where !== 'session')
      await changeList(
        project,
        where,
        'additionalDirectories',
        (isAdding ? createAddChange : createRemoveChange)(directories),
      )
  }
}

async function changeList(
  project: Project,
  scope: Exclude<RuleDestination, 'session'>,
  key: string,
  change: ListChange,
): Promise<void> {
  const file = getWritableSettingsFile(project, scope)
  const isNew = !existsSync(file)
  await editSettings(project, scope, (data) => {
    const path = ['permissions', key]
    const present = getValueAtPath(data, path)
    const before = [present ?? []].flat().map((entry) => (typeof entry === 'string' ? entry : JSON.stringify(entry)))
    const after = change(before)
    if (!Array.isArray(present)) return [[path, after]]
    // Edit individual entries, to preserve the comments between them.
    const removedIndexes = before.flatMap((entry, index) => (after.includes(entry) ? [] : [index])).toReversed()
    return [
      ...removedIndexes.map((index): JsonEdit => [[...path, index], undefined]),
      ...after.filter((entry) => !before.includes(entry)).map((entry): JsonEdit => [[...path, -1], entry]),
    ]
  })
  if (isNew && scope === 'local') excludeLocalSettingsFromGit(project)
}

/** Adds the local settings file to `.git/info/exclude`, so that no tracked file changes. */
function excludeLocalSettingsFromGit({ repository }: Project): void {
  if (!repository) return
  const file = join(repository.commonDir, 'info', 'exclude')
  const line = '**/.claude/settings.local.json'
  const text = readText(file) ?? ''
  if (text.split(/\r?\n/).includes(line)) return
  mkdirSync(dirname(file), { recursive: true })
  appendFileSync(file, `${/[^\n]$/.test(text) ? '\n' : ''}${line}\n`)
}
