import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { type LaunchOptions, Project, resolveAppPaths } from '@reins/config'
import type { Conversation, Host, PluginComponents } from '@reins/runtime'
import { mountEntries } from '@reins/runtime/boot'
import { composePluginEntries, loadPatchFile } from '@reins/runtime/patch-files'
import { onTestFinished } from 'vitest'
import { CHECKOUT_ROOT, type TestEnvironment } from './test-environment.ts'

const PATCH_FILE = join(CHECKOUT_ROOT, 'packages/bundle/cordis.patch.yml')
const OFFICIAL_PLUGIN_PREFIX = '@reins/plugin-'

export interface InProcessOptions extends Partial<LaunchOptions> {
  host?: Host
  /** Runs before the conversation opens, to register stubs for other features. */
  prepare?: (ctx: Context) => void
}

/** Opens a conversation on the bundle in the test process. Managed settings are read from `~/managed` in `testEnv`. */
export async function openInProcess(
  testEnv: TestEnvironment,
  { host, prepare, ...flags }: InProcessOptions = {},
): Promise<Conversation> {
  const options = { cwd: testEnv.project, env: testEnv.env, ...flags }
  const project = new Project(options, { ...resolveAppPaths(options), managed: testEnv.resolvePath('~/managed') })
  const home = project.paths.reinsHome
  const bundle = createRequire(PATCH_FILE)
  const entries = composePluginEntries([loadPatchFile(PATCH_FILE)])
  const resolveModule = (name: string): string =>
    name.startsWith(OFFICIAL_PLUGIN_PREFIX)
      ? join(CHECKOUT_ROOT, 'plugins', name.slice(OFFICIAL_PLUGIN_PREFIX.length), 'src/index.ts')
      : bundle.resolve(name)
  const ctx = await mountEntries(entries, { home, importModule: (name) => import(resolveModule(name)) })
  onTestFinished(async () => {
    await ctx.fiber.dispose()
    // `using` has already removed the test directory, but closing a conversation writes its log there again.
    if (testEnv.isDisposed) testEnv[Symbol.dispose]()
  })
  prepare?.(ctx)
  return ctx.conversations.open({ project, host })
}

/** Overrides fields of every project's plugin components, so that a test need not install a plugin. */
export function stubPluginComponents(ctx: Context, components: Partial<PluginComponents>): void {
  const service = ctx.pluginService
  const getInstalled = service.getComponents.bind(service)
  service.getComponents = (project) => ({ ...getInstalled(project), ...components })
}
