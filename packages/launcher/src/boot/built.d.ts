// Declarations for the modules and globals that `scripts/build.ts` injects into the bundle.

declare module 'virtual:profiles' {
  import type { PatchLayer, LoaderEntry } from '@reins/runtime/boot'

  /** Each built-in profile's layers and composed plugin entries, so that a default start parses no YAML. */
  export const profiles: Record<string, { layers: PatchLayer[]; rows: LoaderEntry[] }>
  /** The plugin entries of each official plugin that has code, by plugin name. */
  export const pluginRows: Record<string, LoaderEntry[]>
  /** Loaders for built-in and official plugin modules, by the name that plugin entries use. */
  export const modules: Record<string, () => unknown>
}

declare module 'virtual:shared' {
  /** The packages that this process shares with plugins on disk and the web profile, by name. */
  export const shared: Record<string, object>
}

/** A bit mask of the code paths that this run has exercised, for the code cache. */
declare const warmUp: { stage: number }

/** Node's native `import()`, which the bundler does not rewrite. */
declare function importFromDisk(specifier: string): Promise<unknown>
