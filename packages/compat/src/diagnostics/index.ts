/** A report about user configuration that Reins did not apply as written. */
export interface Diagnostic {
  /**
   * - `broken`: could not be parsed, so it has no effect
   * - `repaired`: parsed despite an error
   * - `held`: disabled until the project is trusted
   * - `ignored`: valid, but has no effect here
   * - `unsupported`: a Claude Code feature that Reins lacks
   */
  kind: 'broken' | 'repaired' | 'held' | 'ignored' | 'unsupported'
  message: string
  file?: string | undefined
  line?: number | undefined
  fix?: string | undefined
  /** A guard is weaker than its author intended, so the diagnostic is shown at startup as well as in `reins doctor`. */
  weakensGuard?: boolean
  /** For `held`: the settings that are pending trust. The trust prompt displays them in full. */
  waiting?: Record<string, unknown>
}

export type Report = (diagnostic: Diagnostic) => void

export function formatDiagnostic({ file, line, message, fix }: Diagnostic): string {
  const location = file && `${file}${line ? `:${line}` : ''}: `
  return `${location ?? ''}${message}${fix ? ` ${fix}` : ''}`
}

const KB = 1024
const MB = KB * KB

/** The size limit for each kind of input. */
export const LIMITS = {
  fileBytes: 2 * MB,
  frontMatterBytes: 64 * KB,
  filesInSkill: 20_000,
  definitionsOfOneKind: 10_000,
  marketplaceBytes: 16 * MB,
  marketplaceEntries: 20_000,
  hookCommandBytes: 64 * KB,
  rulesInFile: 10_000,
  toolsInList: 1000,
  serversInFile: 200,
} as const
