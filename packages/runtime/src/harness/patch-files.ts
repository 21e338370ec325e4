// Reading and composing `cordis.patch.yml` files. This is a separate entry point because it loads a YAML parser.
import { join } from 'node:path'
import { composeEntries, loadOverlayPatches, renderConfigDump, resolveBundleDir } from '@deepseek-ai/dsh-app-boot'
import type { LoaderEntry, Patch, PatchLayer } from '../loader/boot.ts'

export type { ProfileManifest } from '@deepseek-ai/dsh-app-boot'

const PROGRAM_NAME = 'reins'

/** Parses the file at `path` without evaluating its `!!js` expressions. Throws unless it is one YAML list. */
export const loadPatchFile = (path: string): Patch[] => loadOverlayPatches(PROGRAM_NAME, path)

/**
 * Applies `layers` in order to an empty list of plugin entries. `warn` receives a message for each patch that matches
 * no entry.
 */
export const composePluginEntries = (layers: Patch[][], warn?: (message: string) => void): LoaderEntry[] =>
  composeEntries(layers, warn)

/** Returns the composed plugin entries as YAML, with comments that name the layers that produced them. */
export function formatPluginEntries(layers: PatchLayer[], warn: (message: string) => void): string {
  // dsh requires a file of initial entries, so the build writes an empty one beside the chunks.
  return renderConfigDump(PROGRAM_NAME, join(import.meta.dirname, 'empty.yml'), layers, warn)
}

/** Returns the directory of the dsh bundle `name`. Throws unless it is installed in `profileDirectory`. */
export const resolveBundleDirectory = (name: string, profileDirectory: string): string =>
  resolveBundleDir(PROGRAM_NAME, name, join(profileDirectory, 'package.json'), profileDirectory)
