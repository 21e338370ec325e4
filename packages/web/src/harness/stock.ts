import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { launchEnvironmentOf } from '@deepseek-ai/dsh-launch-environment'
import { type LaunchOptions, resolveAppPaths } from '@reins/config'
import type { LoaderEntry } from '@reins/runtime/boot'

export const name = 'reins-host'

/**
 * Under dsh's own launcher, provides the services that ours would. `pluginRows` contains the plugin entries of each
 * official plugin.
 */
export function apply(ctx: Context, { pluginRows }: { pluginRows: Record<string, LoaderEntry[]> }): void {
  // dsh puts the project's `.env` into the environment, where it could redirect requests or trust its own project.
  const layers = launchEnvironmentOf(ctx)
  const userVariables = Object.entries(process.env).filter(
    ([variable]) => layers.get(variable)?.source !== 'project-env',
  )
  const launch: LaunchOptions = { cwd: process.cwd(), env: Object.fromEntries(userVariables) }
  ctx.provide('reinsHost', {
    launch,
    homePath: (...segments: string[]) => join(resolveAppPaths(launch).reinsHome, ...segments),
  })
  ctx.provide('officialPluginEntries', pluginRows)
}
