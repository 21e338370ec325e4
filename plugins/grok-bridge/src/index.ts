import type { Context } from '@deepseek-ai/cordis'
import { mountBridge } from '@reins/core'

export const name = 'reins-grok-bridge'

export function apply(ctx: Context): void {
  mountBridge(ctx, {
    name: 'grok',
    install: 'npm install -g @xai-official/grok',
    commandPrefix:
      'grok --sandbox read-only --permission-mode dontAsk --tools read_file,grep,list_dir --deny MCPTool --no-subagents --disable-web-search --no-auto-update --verbatim --single=',
  })
}
