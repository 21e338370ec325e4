import { basename, dirname, join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { getAssetPath, indexNamesByLowerCase, isInside, resolveRealPath, UserError } from '@reins/base'
import {
  activePlugins,
  type Conversation,
  defineSetting,
  getCatalog,
  listSettings,
  type Project,
  type Skill,
} from '@reins/core'
import * as z from 'zod/mini'
import { findRevision } from '../forging/store.ts'
import { getPluginHost } from '../forging/plugin-host.ts'
import type { Setup } from './snapshot.ts'
import { readTree, type Tree } from './tree.ts'

/** The context in which an eval was requested. `reins eval` has no conversation. */
export interface EvalOrigin {
  ctx: Context
  project: Project
  conversation?: Conversation | undefined
}

/** These change the agent, or start programs outside the sandbox. */
const EXCLUDED_PLUGINS = ['forge', 'proposals', 'worktrees', 'code-intel']
const EXCLUDED_NAMES = ['.git', '.env', 'node_modules', 'cordis.patch.yml', '.mcp.json', '.lsp.json']
const TRUSTED_READ_OPTIONS = { excludedNames: EXCLUDED_NAMES, allowExternalSymlinks: true }
const INSTRUCTION_FILES = ['CLAUDE.md', 'CLAUDE.local.md', 'AGENTS.md', '.claude/CLAUDE.md']

/** Captures the current setup, optionally with another model or additional forged plugins. */
export async function captureSetup(
  origin: EvalOrigin,
  overrides: { model?: string | undefined; forged: string[] },
): Promise<Setup> {
  const { ctx, project, conversation } = origin
  const route =
    conversation && overrides.model === undefined
      ? conversation.main.route
      : ctx.models.resolve(project, overrides.model)
  if (route.problem) throw new UserError('no-model', route.problem)
  const plugins = activePlugins(origin).filter(({ name }) => !EXCLUDED_PLUGINS.includes(name))
  const isOfficial = ({ root }: { root: string }): boolean => isInside(getAssetPath('plugins'), root)
  const official = plugins.filter(isOfficial).map(({ name }) => name)
  const loaded = conversation ? getPluginHost(origin).listLoaded(conversation) : []
  const forged = [...loaded, ...overrides.forged.map((reference) => findRevision(project, reference))]
  const { skills, agents } = await getCatalog(origin).load()
  const parts: [ref: string, files: Tree][] = [
    ['instructions', readInstructionFiles(project)],
    ...skills.flatMap((skill) =>
      isUserControlled(skill) && !skill.subdirectory ? [createPart('skill', skill, readSkillFiles(skill))] : [],
    ),
    ...agents
      .filter(isUserControlled)
      .map((agent) => createPart('agent', agent, readTree(agent.file, `claude/agents/${agent.name}.md`))),
    ...plugins
      .filter((plugin) => !isOfficial(plugin))
      .map((plugin) =>
        createPart(
          'plugin',
          plugin,
          readTree(plugin.root, `plugins/${plugin.name}`, { excludedNames: EXCLUDED_NAMES }),
        ),
      ),
  ]
  return {
    model: `${route.provider}/${route.model}`,
    effort: route.effort,
    settings: getInheritedSettings(project, 'snapshot', official),
    official,
    forged: Object.fromEntries(forged.map(({ name, digest }) => [name, digest])),
    parts: Object.fromEntries(parts.filter(([, files]) => Object.keys(files).length > 0)),
  }
}

/** Returns the raw values of the top-level keys that the registry passes to a trial through `source`. */
export function getInheritedSettings(
  { settings }: Project,
  source: 'snapshot' | 'live',
  officialPlugins: string[] = [],
): Record<string, unknown> {
  const keys = listSettings()
    .filter(({ evals, plugin }) => evals === source && (!plugin || officialPlugins.includes(plugin)))
    .map(({ key }) => key.replace(/\..*/, ''))
  // Sorted, so that a snapshot's ID does not depend on the registry's order.
  const entries = keys.toSorted().map((key) => [key, settings.get(defineSetting(key, z.unknown()))])
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined))
}

const createPart = (kind: string, { name }: { name: string }, files: Tree): [string, Tree] => [`${kind}:${name}`, files]

/** In a trial a definition has user scope, which one from an untrusted project must not gain. */
const isUserControlled = ({ scope, isUntrusted }: Pick<Skill, 'scope' | 'isUntrusted'>): boolean =>
  !isUntrusted && ['user', 'project', 'added'].includes(scope)

function readSkillFiles({ kind, name, directory, file }: Skill): Tree {
  if (kind === 'skill' && directory) return readTree(directory, `claude/skills/${name}`, TRUSTED_READ_OPTIONS)
  return readTree(file, `claude/commands/${name.replaceAll(':', '/')}.md`)
}

/** The relative paths in `base` that equal `path`, apart from the case of the file name. */
function listCaseVariants(base: string, path: string): string[] {
  const names = indexNamesByLowerCase(join(base, dirname(path))).get(basename(path).toLowerCase()) ?? []
  return names.map((name) => join(dirname(path), name))
}

/**
 * The project's instructions are placed in the parent of the working directory, where Reins finds them and they cannot
 * conflict with a task's files.
 */
function readInstructionFiles({ paths, root, trusted }: Project): Tree {
  const readProjectFile = (name: string, targetName: string): Tree =>
    isInside(root, resolveRealPath(join(root, name)))
      ? readTree(join(root, name), targetName, trusted ? TRUSTED_READ_OPTIONS : {})
      : {}
  const readUserFile = (name: string): Tree =>
    readTree(join(paths.claudeHome, name), `claude/${name}`, TRUSTED_READ_OPTIONS)
  const trees = [
    ...[...listCaseVariants(paths.claudeHome, 'CLAUDE.md'), 'rules', 'output-styles'].map(readUserFile),
    ...INSTRUCTION_FILES.flatMap((name) => listCaseVariants(root, name)).map((name) => readProjectFile(name, name)),
    readProjectFile('.claude/rules', 'claude/rules/project'),
    readProjectFile('.claude/output-styles', 'claude/output-styles'),
  ]
  return Object.fromEntries(trees.flatMap((tree) => Object.entries(tree)))
}
