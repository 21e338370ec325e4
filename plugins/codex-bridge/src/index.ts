import type { Context } from '@deepseek-ai/cordis'
import { mountBridge } from '@reins/core'

export const name = 'reins-codex-bridge'

export function apply(ctx: Context): void {
  mountBridge(ctx, {
    name: 'codex',
    install: 'npm install -g @openai/codex',
    commandPrefix:
      'codex exec --sandbox read-only --ephemeral --ignore-user-config --ignore-rules --skip-git-repo-check -- ',
  })
}
