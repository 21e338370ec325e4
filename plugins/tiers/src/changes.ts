import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import { createReadOnlyGit, findRepository, resolveDiffBase, splitNulDelimited, UserError } from '@reins/base'
import { type Conversation, mayRead, TRUST_HINT } from '@reins/core'
import { isSecretFile } from './hazards.ts'

const MAX_FILES = 200
const MAX_LISTED_FILES = 30
const DIFF_ARGS = [
  '--literal-pathspecs',
  'diff',
  '--no-color',
  '--no-ext-diff',
  '--no-textconv',
  '--no-renames',
  '--submodule=short',
]

export interface Changes {
  text: string
  /** The omitted files, each with its reason. */
  omitted: string[]
}

/** Returns the uncommitted changes, including new files, in at most `maxChars` characters. */
export async function collectChanges(
  conversation: Conversation,
  maxChars: number,
  signal: AbortSignal,
): Promise<Changes> {
  const { ctx, project, directory } = conversation
  const root = findRepository(directory)?.root
  if (root === undefined) throw new UserError('no-repository', `${directory} is not in a git repository.`)
  if (!project.trusted) throw new UserError('untrusted', `A review has to run git here. ${TRUST_HINT}`)

  const git = createReadOnlyGit(project, root, { signal, maxPrinted: Infinity, allowExitCodeOne: true })
  const base = await resolveDiffBase(git)
  const changed = splitNulDelimited(await git(...DIFF_ARGS, '--name-only', '-z', base))
  const added = splitNulDelimited(await git('ls-files', '-z', '--others', '--exclude-standard'))

  const changes: Changes = { text: '', omitted: [] }
  for (const [index, name] of [...changed, ...added].entries()) {
    const path = join(root, name)
    const isNew = index >= changed.length
    if (isSecretFile(path) || !mayRead(conversation, path)) changes.omitted.push(`${name} (may not be read)`)
    else if (index >= MAX_FILES || (isNew && lstatSync(path).size > maxChars))
      changes.omitted.push(`${name} (over the limit)`)
    else {
      const patch = await git(...DIFF_ARGS, ...(isNew ? ['--no-index', '--', '/dev/null'] : [base, '--']), name)
      // Git shows no diff for a nested repository.
      if (isNew && patch === '') changes.omitted.push(`${name} (not a file)`)
      else if (changes.text.length + patch.length > maxChars) changes.omitted.push(`${name} (over the limit)`)
      else changes.text += patch
    }
  }
  const more = changes.omitted.splice(MAX_LISTED_FILES).length
  if (more > 0) changes.omitted.push(`${more} more`)
  return { ...changes, text: ctx.models.mask(project, changes.text) }
}
