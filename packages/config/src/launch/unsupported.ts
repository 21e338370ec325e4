import { UserError } from '@reins/base'

const CLOUD_REASON = "it requires Anthropic's cloud or a claude.ai account"
const BACKGROUND_REASON = 'Reins has no background sessions. Run `reins -p` under tmux, nohup or your CI'

type UnsupportedNames = [reason: string, names: string[]][]

/** Claude Code flags that Reins does not support. A script that passes one must fail, not run without it. */
export const UNSUPPORTED_FLAGS: UnsupportedNames = [
  [
    CLOUD_REASON,
    ['advisor', 'channels', 'dangerously-load-development-channels', 'chrome', 'cloud', 'remote', 'teleport'],
  ],
  [CLOUD_REASON, ['environment', 'ref', 'remote-control', 'rc', 'remote-control-session-name-prefix']],
  [BACKGROUND_REASON, ['bg', 'background', 'exec']],
  ['Reins has no agent teams', ['teammate-mode']],
  ['Reins does not link conversations to pull requests. Use --name and --resume', ['from-pr']],
  ['Reins makes no requests to predict your next prompt', ['prompt-suggestions']],
  ['editors connect to Reins through the Agent Client Protocol', ['ide']],
  ['use --permission-mode auto', ['enable-auto-mode']],
  ['download the plugin, review it, and pass --plugin-dir', ['plugin-url']],
  ['limit a run with --max-turns or --max-budget-usd', ['task-budget']],
  ['managed settings are loaded only from files. Pass --settings', ['managed-settings']],
  ['--resume-session-at forks, so no turn is ever dropped', ['resume-drops-turn']],
  ['Reins keeps conversations in its own store', ['session-mirror']],
  ['Reins accepts settings as a flag. Set the SDK\'s settingsDelivery to "argv"', ['initialize-fields']],
  ['start Reins inside tmux, with --worktree', ['tmux']],
  [
    'the terminal interface has no screen reader mode. `reins -p` and `reins -p -c` print plain text',
    ['ax-screen-reader'],
  ],
]

/** Unsupported Claude Code subcommands, which would otherwise be sent to the model as a prompt. */
export const UNSUPPORTED_SUBCOMMANDS: UnsupportedNames = [
  [CLOUD_REASON, ['gateway', 'remote-control', 'self-hosted-runner', 'setup-token', 'ultrareview']],
  [BACKGROUND_REASON, ['agents', 'attach', 'daemon', 'kill', 'logs', 'respawn', 'rm', 'stop']],
  ['use `reins update`, which also accepts a version', ['install']],
  ['Reins uses API keys, not a sign-in. See `reins provider`', ['auth']],
  ["Reins reads other agents' instruction files in place", ['import']],
  ['its rules are the `autoMode` setting', ['auto-mode']],
  ['saved conversations are plain files under ~/.reins', ['project']],
]

/** Unsupported options in the Agent SDK's `initialize` request. */
export const UNSUPPORTED_SDK_OPTIONS: UnsupportedNames = [
  ['tools keep their own names in Reins', ['toolAliases']],
  ['Reins makes no requests that the task does not need', ['promptSuggestions', 'agentProgressSummaries']],
]

export function throwUnsupported(name: string, reason: string): never {
  throw new UserError('unsupported', `${name} is not supported: ${reason}.`)
}
