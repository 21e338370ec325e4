import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { statIfPresent } from '@reins/base'
import * as staticFiles from '@deepseek-ai/dsh-host-frontend-static'

export const name = 'reins-web-site'

/**
 * Serves dsh's page, and resolves each plugin entry's client bundle: the built copy, or the package installed in
 * `profile`.
 */
export async function apply(ctx: Context, { profile }: { profile: string }): Promise<void> {
  const built = import.meta.dirname
  // The patch of dsh-client-modules makes dsh use this, because a Reins installation has no packages on disk.
  ctx.provide('clientResolver', {
    resolve(manifest: string): string {
      const copy = join(built, 'clients', manifest)
      return statIfPresent(copy) ? copy : createRequire(join(profile, 'package.json')).resolve(manifest)
    },
  })
  await ctx.plugin(staticFiles, { distIndex: join(built, 'site/index.html') })
}
