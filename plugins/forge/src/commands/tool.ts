import type { Context } from '@deepseek-ai/cordis'
import { type Command, defineTool, type Tool } from '@reins/core'
import { ALLOWED_CORE_IMPORTS, ALLOWED_NODE_MODULES, MAX_SOURCE_BYTES } from '../forging/rules.ts'

const DESCRIPTION = `Proposes a small plugin of your own, when capability_search finds nothing and the need will recur. The user reviews it. Also: load, unload, list, show, and promote (drafts a pull request, after eval_control shows a gain).
source is a JavaScript module of at most ${MAX_SOURCE_BYTES / 1024} KiB:
import { defineTool, registerTools } from '@reins/core'
export const name = 'shout'
export const inject = ['tools'] // and 'slashCommands' for ctx.slashCommands.register({ name, description, run: (args) => ({ kind: 'text', text }) })
export function apply(ctx) {
  registerTools(ctx, defineTool({ name: 'Shout', description: '...', parameters: { text: { type: 'string', required: true } },
    access: () => ({ kind: 'none' }), summary: (input) => input.text,
    run: ({ input, conversation, signal }) => ({ content: input.text.toUpperCase() }) }))
}
access is what a call touches: { kind: 'none' | 'other' } or { kind: 'read' | 'write', path }. Paths start at conversation.cwd. Start timers and processes in ctx.effect(() => cleanUp).
Named static imports only, from ${ALLOWED_NODE_MODULES.join(', ')} and @reins/core (${ALLOWED_CORE_IMPORTS.join(', ')}). runProcess(file, args, { cwd, env: childEnvironment(conversation), signal }) gives { exitCode, stdout, stderr }. No process, globalThis or eval.
Declare in tools, commands and events all that it registers.`

const names = { type: 'array', items: { type: 'string' } } as const

export const createForgeTool = (ctx: Context): Tool =>
  defineTool({
    name: 'plugin_forge',
    description: DESCRIPTION,
    deferred: true,
    parameters: {
      action: { type: 'string', enum: ['forge', 'load', 'unload', 'list', 'show', 'promote'] },
      name: { type: 'string', description: 'In kebab-case. NAME@2 is an earlier revision' },
      description: { type: 'string' },
      source: { type: 'string' },
      tools: names,
      commands: names,
      events: names,
    },
    isEnabled: ({ parent }) => !parent,
    access: ({ action = 'forge' }) => ({ kind: 'none', name: action }),
    summary: ({ action = 'forge', name = '' }) => `${action} ${name}`.trim(),
    run: async (call) => ({ content: await (await import('./actions.ts')).runForgeTool(ctx, call) }),
  })

export const createForgedCommand = (ctx: Context): Command => ({
  name: 'forged',
  description: 'List the plugins that the agent has written, and how often each was used',
  hint: '[show | load | unload | promote NAME]',
  run: async (args, conversation, signal) =>
    (await import('./actions.ts')).runForgedCommand(ctx, args, conversation, signal),
})
