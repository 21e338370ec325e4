import type { Context } from '@deepseek-ai/cordis'
import type { Conversation, PluginService } from '@reins/runtime'
import { PluginSession } from './commands/session.ts'
import { CodeHost } from './load/code.ts'
import { getPluginComponents } from './load/components.ts'
import { getOverrides, getPluginRegistry } from './load/registry.ts'

export const name = 'reins-marketplace'
export const inject = ['conversations', 'slashCommands']

/**
 * Only the loader is imported at start-up. The code that installs, lists or validates plugins is loaded on first use.
 */
export function apply(ctx: Context): void {
  const code = new CodeHost(ctx)
  const sync = async ({ project }: Pick<Conversation, 'project'>): Promise<void> => void (await code.sync(project))

  ctx.provide('pluginService', {
    activate: (project) => sync({ project }),
    getComponents: getPluginComponents,
    getControl: async () => (await import('./commands/control.ts')).createPluginControl(code),
  } satisfies PluginService)

  ctx.on('reins/step', sync, { prepend: true })
  ctx.on('reins/event', (conversation, event) => {
    if (event.type === 'changed' && event.what === 'settings') conversation.trackBackgroundWork(sync(conversation))
  })
  // Effects are disposed after the `reins/close` listeners run, and a plugin's own listeners must still be registered
  // then.
  ctx.on('reins/open', (conversation) => {
    if (!conversation.parent) conversation.agent.ctx.effect(() => () => releaseConversation(conversation, code))
  })

  ctx.on('reins/inventory', ({ project }, inventory) => {
    const { active, entries } = getPluginRegistry(project)
    inventory.plugins = active.map((plugin) => ({ name: plugin.name, path: plugin.root }))
    const errors = entries.flatMap(({ id, state, problems }) =>
      state === 'broken' || state === 'missing'
        ? problems.map(({ message }) => ({ plugin: id, type: state, message }))
        : [],
    )
    if (errors.length > 0) inventory['plugin_errors'] = errors
  })
  ctx.on('reins/doctor', async (doctor) => (await import('./commands/doctor.ts')).diagnosePlugins(doctor))
  ctx.slashCommands.register(
    {
      name: 'plugin',
      aliases: ['plugins'],
      description: 'Browse, install and manage plugins',
      hint: '[words | install NAME | marketplace add SOURCE | list]',
      run: async (args, conversation, signal) =>
        (await import('./commands/slash.ts')).runPluginCommand(new PluginSession(conversation, code), args, signal),
    },
    {
      name: 'reload-plugins',
      description: 'Reload plugins from disk',
      run: async (_args, conversation) =>
        (await import('./commands/slash.ts')).reloadPlugins(new PluginSession(conversation, code)),
    },
  )
}

async function releaseConversation(closed: Conversation, code: CodeHost): Promise<void> {
  const { project, ctx } = closed
  if (getOverrides(project).size > 0) {
    getOverrides(project).clear()
    project.reload()
  }
  const isLast = !ctx.conversations.list().some((other) => other.project === project && other.main !== closed)
  if (isLast) await code.release(project)
}
