import { isBuiltin } from 'node:module'
import { isAbsolute, join } from 'node:path'
import { isRecord } from '@reins/compat/json'
import { resolveModule } from '../load/patch.ts'
import { readJson } from '../store/json.ts'

/** Modules that the running program provides. */
const BUILT_IN_MODULE = /^(cordis:|@reins\/|@deepseek-ai\/)/

export function isDependency(root: string, specifier: string): boolean {
  const manifest = readJson(join(root, 'package.json'), () => {})?.data ?? {}
  return ['dependencies', 'devDependencies', 'optionalDependencies']
    .flatMap((field) => (isRecord(manifest[field]) ? Object.keys(manifest[field]) : []))
    .some((name) => specifier === name || specifier.startsWith(`${name}/`))
}

/** Whether Node, Reins or an installed package provides the module `specifier` to the file `importer`. */
export function isResolvable(specifier: string, importer: string): boolean {
  if (isBuiltin(specifier) || BUILT_IN_MODULE.test(specifier)) return true
  try {
    return isAbsolute(resolveModule(specifier, importer))
  } catch {
    // The package exists, but has no export for `require`.
    return true
  }
}
