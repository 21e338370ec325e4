import { getAssetPath } from '@reins/base'
import type { PatchLayer } from '@reins/runtime/boot'
import { profiles } from 'virtual:profiles'
import { importExternal } from './external.ts'
import type { BuiltInProfile } from './profile.ts'

/** The web profile is built separately by `scripts/bundling/web.ts`, and is layered on the `headless` profile. */
export async function loadWebProfile(): Promise<BuiltInProfile> {
  const file = getAssetPath('packages/web/dist/host.mjs')
  const { layer, modules } = (await importExternal(file, file)) as {
    layer: PatchLayer
    modules: BuiltInProfile['modules']
  }
  return { layers: [...(profiles['headless']?.layers ?? []), layer], modules }
}
