import { defineTool, registerTools } from '@reins/core'

export const inject = ['tools', 'slashCommands']

export function apply(ctx, { zone }) {
  const now = () => `${new Date().toLocaleTimeString('en-GB', { timeZone: zone })} ${zone}`
  const clock = defineTool({
    name: 'Clock',
    description: 'Tells the time.',
    parameters: {},
    access: () => ({ kind: 'none' }),
    summary: () => zone,
    run: () => ({ content: now() }),
  })
  registerTools(ctx, clock)
  ctx.slashCommands.register({ name: 'time', description: 'Show the time', run: () => ({ kind: 'text', text: now() }) })
  ctx.on('reins/open', (conversation) => conversation.remind(`Give times in ${zone}.`))
}
