import { cpSync, existsSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { getAssetPath, runProcess, UserError, VERSION } from '@reins/base'
import { resolveLaunchPath } from '@reins/config'
import { PATCH_FILE } from '../load/plugin.ts'
import type { OperationContext } from '../manage/context.ts'

/**
 * A plugin keeps its own copy of the declarations. A path into the installation would break when Reins is updated or
 * the plugin is shared.
 */
export const TYPES_DIRECTORY = '.reins-types'

/** Returns the directory of the declarations that ship with Reins. A checkout generates them on first use. */
export async function locateDeclarations({ project, signal }: OperationContext): Promise<string> {
  const directory = getAssetPath('packages/launcher/dist/types')
  if (existsSync(directory)) return directory
  const script = getAssetPath('scripts/types.ts')
  if (!existsSync(script)) throw new UserError('no-types', `${directory} is missing. Reinstall Reins.`)
  const options = { cwd: getAssetPath('.'), env: project.options.env, signal }
  const { exitCode, stderr, failure } = await runProcess(process.execPath, [script], options)
  if (exitCode !== 0) throw new UserError('no-types', `${script} failed. ${failure ?? stderr.trim()}`)
  return directory
}

/** Replaces the declarations in the plugin at `path` with those of the running version. */
export async function updatePluginTypes(context: OperationContext, path: string): Promise<string> {
  const root = resolveLaunchPath(context.project.options, path)
  if (!existsSync(join(root, PATCH_FILE)))
    throw new UserError('no-plugin', `${root} has no ${PATCH_FILE}. To create a plugin, run \`reins plugin init\`.`)
  const source = await locateDeclarations(context)
  const destination = join(root, TYPES_DIRECTORY)
  rmSync(destination, { recursive: true, force: true })
  cpSync(source, destination, { recursive: true })
  const summary = `Wrote the type declarations of Reins ${VERSION} to ${destination}.`
  return existsSync(join(root, 'tsconfig.json'))
    ? summary
    : `${summary}\nTo use them, create a tsconfig.json with "extends": "./${TYPES_DIRECTORY}/tsconfig.json".`
}
