import type { Launch } from '@reins/config'
import type { Command } from 'commander'

interface Subcommand {
  summary: string
  aliases?: string[]
  /** For use by our own scripts only. */
  hidden?: boolean
  /** Loads the subcommand's module, only when it is invoked. `defineCommand` adds its arguments and action. */
  load(): Promise<{ defineCommand(command: Command, launch: Launch): void }>
}

export const SUBCOMMANDS: Record<string, Subcommand> = {
  acp: { summary: 'run an Agent Client Protocol server for an editor', load: () => import('./acp.ts') },
  completion: { summary: 'print a completion script for bash, zsh or fish', load: () => import('./completion.ts') },
  demo: { summary: 'watch Reins fix a test, without an API key', load: () => import('./demo.ts') },
  doctor: { summary: 'check the project configuration', load: () => import('./doctor.ts') },
  eval: { summary: 'run evals (requires the forge plugin)', load: () => import('./eval.ts') },
  mcp: { summary: 'manage MCP servers', load: () => import('./mcp.ts') },
  plugin: { summary: 'manage plugins and marketplaces', aliases: ['plugins'], load: () => import('./plugin.ts') },
  preset: { summary: 'manage MCP server presets', load: () => import('./preset.ts') },
  provider: { summary: 'manage model providers and API keys', load: () => import('./provider.ts') },
  rollback: { summary: 'restore the previous version', load: () => import('./rollback.ts') },
  savings: {
    summary: 'estimate what your Claude Code history would cost in Reins',
    load: () => import('./savings.ts'),
  },
  trust: { summary: 'manage which projects may run hooks and MCP servers', load: () => import('./trust.ts') },
  update: { summary: 'update to the latest version', aliases: ['upgrade'], load: () => import('./update.ts') },
  usage: { summary: 'show token usage and cost by day, project and model', load: () => import('./usage.ts') },
  web: { summary: 'start the web interface', load: () => import('./web.ts') },
  __install: {
    summary: 'finish an installation started by install.sh',
    hidden: true,
    load: () => import('./finish-install.ts'),
  },
}
