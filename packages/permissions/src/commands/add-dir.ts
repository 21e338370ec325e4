import { getErrorMessage, isInside, resolvePath, statIfPresent, UserError } from '@reins/base'
import type { Command, CommandResult, Conversation } from '@reins/runtime'
import { getSessionDirectories, getWorkingDirectories } from '../files/directories.ts'
import { tryResolveRealPath } from '../files/symlinks.ts'

export const addDirCommand: Command = {
  name: 'add-dir',
  description: 'Add a working directory for this session',
  hint: '<path>',
  immediate: true,
  run(args, conversation) {
    const addDirectory = (path: string): CommandResult => ({
      kind: 'text',
      text: `Added ${addWorkingDirectory(conversation, path, 'slash_command')} as a working directory.`,
    })
    if (args.trim()) return addDirectory(args.trim().replace(/^(["'])(.*)\1$/, '$2'))
    const form = { title: 'Add a working directory', fields: [{ kind: 'text' as const, name: 'path', label: 'Path' }] }
    return { kind: 'form', form, submit: ({ path = '' }) => addDirectory(String(path)) }
  },
}

/** Adds a working directory for the rest of the session, and returns its real path. `source` is passed to the hook. */
export function addWorkingDirectory(
  { main }: Conversation,
  path: string,
  source: 'slash_command' | 'register_repo_root',
): string {
  const directory = tryResolveRealPath(resolvePath(path, main.directory, main.project.paths.home))
  if (!statIfPresent(directory)?.isDirectory()) throw new UserError('no-folder', `${directory} is not a directory.`)
  const containing = getWorkingDirectories(main).find((candidate) => isInside(candidate, directory))
  if (containing)
    throw new UserError('known-folder', `${directory} is already inside the working directory ${containing}.`)
  getSessionDirectories(main).add(directory)
  main.remind(`The user added the working directory ${directory}.`)
  main.emit({ type: 'changed', what: 'settings' })
  const hook = main.hooks.fire({ name: 'DirectoryAdded', input: { directory, source } })
  main.trackBackgroundWork(hook.catch((error: unknown) => main.notify('warning', getErrorMessage(error))))
  return directory
}
