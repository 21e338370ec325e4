import { cpSync, existsSync, lstatSync, mkdirSync, writeFileSync } from 'node:fs'
import { basename, dirname, join, relative } from 'node:path'
import {
  createReadOnlyGit,
  getAssetPath,
  hasCode,
  listAncestorDirectories,
  shellQuote,
  statIfPresent,
  UserError,
} from '@reins/base'
import { isValidPluginName, NAME_RULE } from '@reins/compat/plugins'
import { type Project, resolveLaunchPath } from '@reins/config'
import type { OperationContext } from '../manage/context.ts'
import { COMPONENT_FILES } from './components.ts'
import { locateDeclarations, TYPES_DIRECTORY } from './declarations.ts'
import { createTemplateFiles, createToolName } from './template.ts'

export interface InitOptions {
  description?: string
  author?: string
  authorEmail?: string
  /** Keys of `COMPONENT_FILES`. */
  with?: string[]
}

/** Creates a plugin in the directory `path`, whose last segment is its name. Returns the next steps. */
export async function initPlugin(context: OperationContext, path: string, options: InitOptions): Promise<string> {
  const { project } = context
  const root = resolveLaunchPath(project.options, path)
  const name = path === '' ? '' : basename(root)
  if (!isValidPluginName(name)) {
    const rule = `Use up to 100 ${NAME_RULE}, and do not start with "." or "-".`
    throw new UserError('invalid-name', `Invalid plugin name ${JSON.stringify(name)}. ${rule}`)
  }
  const [authorName, email] = await Promise.all([
    options.author ?? readGitConfig(project, 'user.name'),
    options.authorEmail ?? readGitConfig(project, 'user.email'),
  ])
  const author = authorName ? { name: authorName, email } : undefined
  const files = createTemplateFiles({ name, description: options.description ?? 'A Reins plugin', author })
  for (const component of options.with ?? []) Object.assign(files, COMPONENT_FILES[component])
  // A new repository often has a .gitignore already, and the plugin works without ours.
  if (existsSync(join(root, '.gitignore'))) delete files['.gitignore']
  assertNoConflicts(root, [...Object.keys(files), TYPES_DIRECTORY])

  const declarations = await locateDeclarations(context)
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), text, { flag: 'wx' })
  }
  cpSync(declarations, join(root, TYPES_DIRECTORY), { recursive: true })
  return formatNextSteps(name, root, project.options.cwd)
}

async function readGitConfig(project: Project, key: string): Promise<string | undefined> {
  try {
    return (await createReadOnlyGit(project, project.options.cwd)('config', '--get', key)).trim() || undefined
  } catch (error) {
    // The key is not set, or git is not installed.
    if (hasCode(error, 'git')) return undefined
    throw error
  }
}

/** Throws if one of `files` exists under `root`, or if one of their parents exists and is not a directory. */
function assertNoConflicts(root: string, files: string[]): void {
  const conflicts = files.flatMap((file) => {
    const path = join(root, file)
    const parent = listAncestorDirectories(dirname(path)).find(
      (ancestor) => statIfPresent(ancestor)?.isDirectory() === false,
    )
    return parent ?? (lstatSync(path, { throwIfNoEntry: false }) ? path : [])
  })
  if (conflicts.length === 0) return
  const advice =
    'Nothing was written, since `plugin init` never overwrites, even with --force. Choose another directory.'
  throw new UserError(
    'file-exists',
    [...[...new Set(conflicts)].map((path) => `${path} already exists.`), advice].join('\n'),
  )
}

function formatNextSteps(name: string, root: string, cwd: string): string {
  const relativePath = relative(cwd, root)
  const directory = shellQuote(/^[-.]/.test(relativePath) ? root : relativePath)
  return [
    `Created plugin "${name}" at ${root}`,
    `Its index.ts defines the tool ${createToolName(name)} and the command /${name}:greet.`,
    '',
    'Next steps:',
    ...(relativePath === '' ? [] : [`  cd ${directory}`]),
    '  reins --plugin-dir .            # run it',
    '  npm install && npm run check    # type-check it',
    '  reins plugin validate           # validate it before you publish',
    '',
    `Guide: ${getAssetPath('docs/writing-plugins.md')}`,
  ].join('\n')
}
