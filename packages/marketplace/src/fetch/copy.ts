import { chmodSync, copyFileSync, mkdirSync, readdirSync, statSync, symlinkSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { hasCode, isInside, resolveRealPath, statIfPresent, UserError } from '@reins/base'
import type { Project } from '@reins/config'
import { isLoadDenied } from '@reins/permissions'
import { hasNpmLockFile, IGNORED_NAMES } from '../store/digest.ts'
import { isWithinBoundary } from '../store/symlink-boundary.ts'

const MAX_BYTES = 512 * 1024 * 1024
const MAX_FILES = 100_000

interface PluginSource {
  id: string
  /** The marketplace, clone or package that contains the plugin. */
  sourceRoot: string
  /** The plugin's directory, relative to `sourceRoot`. */
  path: string
  /** The directory that neither `path` nor a symlink may leave. Defaults to `sourceRoot`. */
  boundary?: string | undefined
}

/** A directory that is being copied, and the path of its copy relative to the destination. */
interface CopiedTree {
  source: string
  name: string
}

/**
 * Copies a plugin into the empty directory `destination`. A symlink within the plugin is preserved, and one to
 * elsewhere in `boundary` is replaced by a copy of its target.
 */
export function copyPlugin(
  project: Project,
  { id, sourceRoot, path, boundary = sourceRoot }: PluginSource,
  destination: string,
): void {
  const createRejection = (reason: string): UserError =>
    new UserError('unsafe-plugin', `${id} was rejected: ${reason}.`)
  const root = tryResolveRealPath(join(sourceRoot, path))
  if (root === undefined || !isWithinBoundary(boundary, root))
    throw createRejection(`its path ${path} is outside its source`)
  if (!statIfPresent(root)?.isDirectory())
    throw new UserError('no-plugin', `The source of ${id} has no directory ${path}.`)
  const skipsPackages = hasNpmLockFile(root)
  const total = { bytes: 0, files: 0 }

  const copyPath = (source: string, name: string, trees: CopiedTree[]): void => {
    // The model may read a skill's files without approval, so a copy would bypass the rule.
    if (!isInside(root, source) && isLoadDenied(project, source))
      throw createRejection(`a permission rule denies reading ${source}, the target of its ${name}`)
    const stats = statSync(source)
    if (stats.isDirectory()) copyDirectory(source, name, trees)
    else if (stats.isFile()) {
      if ((total.bytes += stats.size) > MAX_BYTES) throw createRejection(`it exceeds ${MAX_BYTES} bytes`)
      copyFileSync(source, join(destination, name))
      chmodSync(join(destination, name), stats.mode & 0o100 ? 0o755 : 0o644)
    }
  }
  const copyDirectory = (source: string, directory: string, trees: CopiedTree[]): void => {
    mkdirSync(join(destination, directory), { recursive: true })
    for (const entry of readdirSync(source, { withFileTypes: true })) {
      const name = join(directory, entry.name)
      if (IGNORED_NAMES.has(entry.name) || (skipsPackages && name === 'node_modules')) continue
      if (++total.files > MAX_FILES) throw createRejection(`it has more than ${MAX_FILES} files`)
      if (entry.isSymbolicLink()) copySymlink(join(source, entry.name), name, trees)
      else copyPath(join(source, entry.name), name, trees)
    }
  }
  const copySymlink = (source: string, name: string, trees: CopiedTree[]): void => {
    const target = tryResolveRealPath(source)
    if (target === undefined || !isWithinBoundary(boundary, target))
      throw createRejection(`its symlink ${name} points outside the files of its repository or marketplace`)
    const tree = trees.find((copied) => isInside(copied.source, target))
    if (tree) {
      const copiedTarget = join(destination, tree.name, relative(tree.source, target))
      const link = join(destination, name)
      return symlinkSync(relative(dirname(link), copiedTarget) || '.', link)
    }
    if (isInside(target, root)) throw createRejection(`its symlink ${name} points to a parent of the plugin`)
    if (!statIfPresent(target)) throw createRejection(`the target of its symlink ${name} does not exist`)
    copyPath(target, name, [...trees, { source: target, name }])
  }
  copyDirectory(root, '', [{ source: root, name: '' }])
}

/** Returns undefined for a symlink loop. */
function tryResolveRealPath(path: string): string | undefined {
  try {
    return resolveRealPath(path)
  } catch (error) {
    if (hasCode(error, 'ELOOP')) return undefined
    throw error
  }
}
