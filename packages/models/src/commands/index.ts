import type { Command } from '@reins/runtime'

/** Each command's module is imported on first use. */
export const COMMANDS: Command[] = [
  {
    name: 'model',
    description: 'Switch the model',
    hint: '[alias | provider/model]',
    immediate: true,
    run: async (...args) => (await import('./model.ts')).runModelCommand(...args),
  },
  {
    name: 'effort',
    description: 'Set the reasoning effort',
    hint: '[low | medium | high | xhigh | max | auto]',
    immediate: true,
    run: async (args, conversation) => (await import('./model.ts')).runEffortCommand(args, conversation),
  },
  {
    name: 'provider',
    aliases: ['providers'],
    description: 'Manage providers and their API keys',
    hint: '[list | add | remove | key | refresh | default] [name]',
    run: async (...args) => (await import('./provider.ts')).runProviderCommand(...args),
  },
  {
    name: 'onboard',
    aliases: ['login'],
    description: 'Connect a model: choose a provider, enter its API key and test it',
    run: async (_args, conversation, signal) =>
      (await import('./onboard.ts')).chooseProvider({ conversation, signal, asDefault: true }),
  },
  {
    name: 'cost',
    description: 'Show tokens, cost and cache use by model and agent',
    immediate: true,
    run: async (_args, conversation) => (await import('./cost.ts')).runCostCommand(conversation),
  },
  {
    name: 'usage',
    description: "Show this conversation's usage, or with `all` every saved one's",
    hint: '[all]',
    immediate: true,
    run: async (args, conversation) => (await import('./cost.ts')).runUsageCommand(args, conversation),
  },
]
