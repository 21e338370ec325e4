import { join } from 'node:path'

/**
 * Returns the absolute path of a bundled asset, given its path in the checkout: `packages/NAME/assets/...`,
 * `plugins/...` or `marketplace.json`. The installed package has the same layout.
 */
export function getAssetPath(path: string): string {
  // This file and the built chunks are both four directories below the root.
  return join(import.meta.dirname, '../../../..', path)
}
