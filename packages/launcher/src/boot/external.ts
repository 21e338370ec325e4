import { registerHooks } from 'node:module'
import { dirname, isAbsolute } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { getAssetPath, resolveRealPath, UserError } from '@reins/base'
import { shared } from 'virtual:shared'

const SHARED_SCHEME = 'reins-shared:'
const FROM_SCHEME = 'reins-from:'
const SHARED_MODULES_KEY = 'reins.shared'

let areHooksRegistered = false

/**
 * Imports a plugin from disk, resolving `name` relative to the file `origin`. The plugin shares this process's Cordis,
 * dsh and `@reins/core`.
 */
export function importExternal(name: string, origin: string): Promise<unknown> {
  if (!areHooksRegistered) shareModules()
  areHooksRegistered = true
  const specifier = isAbsolute(name) ? pathToFileURL(name).href : name
  return importFromDisk(FROM_SCHEME + JSON.stringify([specifier, pathToFileURL(origin).href]))
}

/**
 * A second Cordis instance would not recognise our services, so the bundled one overrides a copy in the plugin's
 * `node_modules`.
 */
function shareModules(): void {
  Object.defineProperty(globalThis, Symbol.for(SHARED_MODULES_KEY), { value: shared })
  registerHooks({
    resolve(request, context, next) {
      const [specifier, parentURL]: [string, string | undefined] = request.startsWith(FROM_SCHEME)
        ? JSON.parse(request.slice(FROM_SCHEME.length))
        : [request, context.parentURL]
      if (!request.startsWith(FROM_SCHEME)) assertImportAllowed(specifier, parentURL)
      if (Object.hasOwn(shared, specifier)) return { url: SHARED_SCHEME + specifier, shortCircuit: true }
      return next(specifier, { ...context, parentURL })
    },
    load(url, context, next) {
      if (!url.startsWith(SHARED_SCHEME)) return next(url, context)
      return { format: 'module', source: generateReexports(url.slice(SHARED_SCHEME.length)), shortCircuit: true }
    },
  })
}

/** Only the web profile's bundle may import a `@reins` package other than the plugin API. */
function assertImportAllowed(specifier: string, parentURL = ''): void {
  if (!specifier.startsWith('@reins/') || specifier === '@reins/core') return
  const importer = parentURL.startsWith('file:') ? fileURLToPath(parentURL) : 'A plugin'
  // Node reports the importer by its real path.
  if (dirname(importer) === resolveRealPath(getAssetPath('packages/web/dist'))) return
  throw new UserError(
    'internal-import',
    `${importer} imports ${specifier}, which is internal to Reins. A plugin can import only @reins/core.`,
  )
}

function generateReexports(name: string): string {
  const names = Object.keys(shared[name] ?? {})
  return [
    `const module = globalThis[Symbol.for('${SHARED_MODULES_KEY}')]['${name}']`,
    ...names.map((key, index) => `const _${index} = module['${key}']; export { _${index} as '${key}' }`),
  ].join('\n')
}
