import { basename, join } from 'node:path'
import {
  isInside,
  listAncestorDirectories,
  readTextOrReport,
  stripControlCharacters,
  truncateToLine,
} from '@reins/base'
import { createConfinedWalk, findFilesRecursively } from '@reins/catalog'
import { type Project, readEnv } from '@reins/config'
import { activePlugins, type Command, type Conversation } from '@reins/runtime'

export function areWorkflowsEnabled({ env, settings }: Project): boolean {
  const isDisabled = readEnv(env, 'CLAUDE_CODE_DISABLE_WORKFLOWS') || settings.get('disableWorkflows')
  return !isDisabled && settings.get('enableWorkflows')
}

export interface SavedWorkflow {
  name: string
  description: string
  file: string
  /** The workflow belongs to an untrusted project. */
  isUntrusted: boolean
}

/**
 * Lists the scripts in the `workflows` directories of the project, the user and plugins. For duplicate names, the
 * nearest wins.
 */
export function listSavedWorkflows(conversation: Conversation): SavedWorkflow[] {
  const { project } = conversation
  const { paths, root, directory: workingDirectory, trusted, options } = project
  if (!areWorkflowsEnabled(project)) return []
  const isSourceEnabled = (source: 'user' | 'project'): boolean =>
    !options.bare && (options.settingSources?.includes(source) ?? true)
  const projectDirectories = listAncestorDirectories(workingDirectory).filter(
    (directory) => isSourceEnabled('project') && isInside(root, directory) && directory !== paths.home,
  )
  const userDirectories = isSourceEnabled('user') ? [paths.reinsHome, paths.claudeHome] : []
  const all = [
    ...projectDirectories.flatMap((directory) =>
      scanWorkflows(project, join(directory, '.claude', 'workflows'), '', !trusted),
    ),
    ...userDirectories.flatMap((directory) => scanWorkflows(project, join(directory, 'workflows'), '', false)),
    ...activePlugins(conversation).flatMap(({ name, workflows }) =>
      workflows.flatMap((path) => scanWorkflows(project, path, `${name}:`, false)),
    ),
  ]
  return [...new Map(all.toReversed().map((saved) => [saved.name, saved])).values()]
}

/**
 * Listing commands cannot wait for the parser to load, so the first `name` and `description` are extracted with regular
 * expressions.
 */
function scanWorkflows(project: Project, path: string, prefix: string, isUntrusted: boolean): SavedWorkflow[] {
  return findFilesRecursively(path, '.js', createConfinedWalk(project, isUntrusted ? project.root : undefined)).flatMap(
    ({ path: file }) => {
      const [, meta] = readTextOrReport(file, project.report)?.split(/^export\s+const\s+meta\b/m) ?? []
      if (meta === undefined) return []
      const name = /\bname["']?\s*:\s*["'`](\w[\w.-]*)["'`]/.exec(meta)?.[1] ?? basename(file).replace(/\.js$/i, '')
      const description = /\bdescription["']?\s*:\s*(["'`])((?:\\.|(?!\1).){0,300})/.exec(meta)?.[2] ?? ''
      return {
        name: prefix + name,
        description: truncateToLine(stripControlCharacters(description), 200),
        file,
        isUntrusted,
      }
    },
  )
}

/**
 * The command prompts the model to start the workflow, since the model can convert the typed text to the script's
 * `args`.
 */
export function createWorkflowCommand({ name, description }: SavedWorkflow): Command {
  const instruction = `Run the saved workflow "${name}": call the Workflow tool with that name.`
  return {
    name,
    description,
    run: (args) => ({ kind: 'prompt', text: args ? `${instruction} Make its args from this:\n${args}` : instruction }),
  }
}
