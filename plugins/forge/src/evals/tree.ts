import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { isInside, resolveRealPath, statIfPresent, UserError } from '@reins/base'
import * as z from 'zod/mini'

const MAX_TREE_BYTES = 16 * 1024 * 1024

export const Tree = z.record(z.string(), z.object({ base64: z.string(), isProgram: z.boolean() }))

/** In-memory files, by relative path. */
export type Tree = z.infer<typeof Tree>

export const createTextFile = (text: string): Tree[string] => ({
  base64: Buffer.from(text).toString('base64'),
  isProgram: false,
})

interface ReadTreeOptions {
  excludedNames?: string[]
  /** For content that the user wrote or trusts, where symlinks to shared files are common. */
  allowExternalSymlinks?: boolean
}

/** Reads the file or directory at `path` into a tree rooted at `targetName`. */
export function readTree(
  path: string,
  targetName: string,
  { excludedNames = [], allowExternalSymlinks }: ReadTreeOptions = {},
): Tree {
  const tree: Tree = {}
  const rootPath = resolveRealPath(path)
  let bytes = 0
  const visitPath = (file: string, name: string, ancestors: string[]): void => {
    const realPath = resolveRealPath(file)
    const stats = statIfPresent(realPath)
    if (!allowExternalSymlinks && !isInside(rootPath, realPath))
      throw new UserError('outside', `${file} is a symlink that points outside ${path}.`)
    if (stats?.isDirectory() && !ancestors.includes(realPath)) {
      const entries = readdirSync(realPath).filter((entry) => !excludedNames.includes(entry))
      for (const entry of entries.toSorted()) visitPath(join(file, entry), join(name, entry), [...ancestors, realPath])
    }
    if (!stats?.isFile()) return
    bytes += stats.size
    if (bytes > MAX_TREE_BYTES) throw new UserError('too-large', `${path} contains more than ${MAX_TREE_BYTES} bytes.`)
    tree[name] = { base64: readFileSync(realPath, 'base64'), isProgram: (stats.mode & 0o100) !== 0 }
  }
  visitPath(path, targetName, [])
  return tree
}

export function writeTree(directory: string, tree: Tree): void {
  for (const [name, { base64, isProgram }] of Object.entries(tree)) {
    const file = resolveWithin(directory, name)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, Buffer.from(base64, 'base64'), { mode: isProgram ? 0o755 : 0o644 })
  }
}

/** Resolves `name` in `directory`. Throws if it escapes through `..` or a symlink. */
export function resolveWithin(directory: string, name: string): string {
  const path = resolveRealPath(resolve(directory, name))
  if (isInside(resolveRealPath(directory), path)) return path
  throw new UserError('outside', `${name} resolves outside its directory.`)
}
