import { homedir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import type { Environment } from '@reins/base'
// The entry script bundles this module, and the package's index would add its libraries to every startup.
import { resolvePath } from '@reins/base/paths'

/** User-level and system-level paths. Reins writes only to `reinsHome`. */
export interface AppPaths {
  home: string
  /** `~/.reins` */
  reinsHome: string
  /** `~/.claude` */
  claudeHome: string
  /** `~/.claude.json` */
  claudeState: string
  /** Where an organisation installs managed settings and instructions. */
  managed: string
}

const MANAGED_DIRECTORY = process.platform === 'darwin' ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code'

export function resolveAppPaths({ env, cwd }: { env: Environment; cwd: string }): AppPaths {
  const home = env['HOME'] || homedir()
  const resolveEnvDirectory = (name: string): string | undefined =>
    env[name] ? resolvePath(env[name], cwd, home) : undefined
  const claudeConfigDirectory = resolveEnvDirectory('CLAUDE_CONFIG_DIR')
  return {
    home,
    reinsHome: resolveEnvDirectory('REINS_HOME') ?? join(home, '.reins'),
    claudeHome: claudeConfigDirectory ?? join(home, '.claude'),
    claudeState: join(claudeConfigDirectory ?? home, '.claude.json'),
    managed: MANAGED_DIRECTORY,
  }
}

/** Usage tools expect this directory name, since Claude Code stores its transcripts under it. */
export const getUsageMirrorRoot = (reinsHome: string): string => join(reinsHome, 'projects')

/** Returns the file from which usage tools read the charges of the conversation in `recordDirectory`. */
export const getUsageMirrorPath = (reinsHome: string, recordDirectory: string): string =>
  join(getUsageMirrorRoot(reinsHome), basename(dirname(recordDirectory)), `${basename(recordDirectory)}.jsonl`)
