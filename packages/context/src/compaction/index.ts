import type { Context } from '@deepseek-ai/cordis'
import { type Command, type ContextService, onContextOverflow, registerTools } from '@reins/runtime'
import { rejectArgumentStubs } from '../history/stubs.ts'
import { OUTPUT_STORE } from '../outputs/service.ts'
import { contextRetrieveTool } from '../outputs/tool.ts'
import { getAutoCompactor } from './auto-compactor.ts'
import { getContextSizeTracker } from './context-size.ts'
import { parseWindow } from './limits.ts'

export const name = 'reins-compaction'
export const inject = ['conversations', 'slashCommands', 'tools']

const COMMANDS: Command[] = [
  {
    name: 'compact',
    description: 'Replace the conversation so far with a summary',
    hint: '[focus]',
    run: async (...args) => (await import('./commands.ts')).runCompactCommand(...args),
  },
  {
    name: 'autocompact',
    description: 'Set how full the context gets before it is compacted',
    hint: '[auto|tokens]',
    immediate: true,
    run: async (args, conversation) => (await import('./commands.ts')).runAutocompactCommand(args, conversation),
  },
  {
    name: 'context',
    description: 'Show what fills the context window',
    hint: '[all]',
    immediate: true,
    run: async (args, conversation) => (await import('./usage-views.ts')).runContextCommand(args, conversation),
  },
]

export function apply(ctx: Context): void {
  registerTools(ctx, contextRetrieveTool)
  ctx.provide('outputStore', OUTPUT_STORE)
  ctx.slashCommands.register(...COMMANDS)
  ctx.on('reins/prepare', ({ project }) => void parseWindow(project.options.autocompact ?? 'auto'))
  ctx.on('reins/prompt', (conversation, { text }) => getContextSizeTracker(conversation).addPendingPrompt(text))
  ctx.provide('contextService', {
    estimateTokens: (conversation) => getContextSizeTracker(conversation).estimatedTokens,
  } satisfies ContextService)
  ctx.on('reins/event', (conversation, event) => {
    getContextSizeTracker(conversation).onEvent(event)
    getAutoCompactor(conversation).onEvent(event)
  })
  // This plugin entry is mounted after the other features, so the text that they add to a step is counted.
  ctx.on('reins/step', (conversation, step, signal) => getAutoCompactor(conversation).onStep(step, signal))
  ctx.on('reins/tool-requested', ({ log }, { input }) => (log.generation > 0 ? rejectArgumentStubs(input) : undefined))
  onContextOverflow(ctx, (conversation, signal) => getAutoCompactor(conversation).recoverFromOverflow(signal))
  ctx.on('reins/control', async (conversation, { subtype }) =>
    subtype === 'get_context_usage' ? (await import('./usage-views.ts')).getSdkContextUsage(conversation) : undefined,
  )
}
