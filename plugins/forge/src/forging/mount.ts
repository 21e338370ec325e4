import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage, raceWithAbort, UserError } from '@reins/base'
import { type Conversation, mountCode, type MountedCode, type PluginScope } from '@reins/core'
import type { Effects } from './effects.ts'

/** The timeout for a forged plugin to start or stop. */
const TIMEOUT_SECONDS = 10

interface PluginModule {
  apply: (ctx: Context) => unknown
}

/** Mounts `source` and reports what it registers for `main`. If it fails to start, it is rolled back completely. */
export async function mountSource(
  main: Conversation,
  { name, source }: { name: string; source: string },
  scope: PluginScope,
  signal?: AbortSignal,
): Promise<{ code: MountedCode; observed: Effects }> {
  const { ctx } = main
  const { loader } = ctx.root
  const listToolNames = (): string[] => ctx.tools.schemas(main.agent).map((tool) => tool.name)
  const listCommands = (): Map<string, unknown> =>
    new Map(ctx.slashCommands.list(main).map(({ name }) => [name, ctx.slashCommands.findRegistered(main, name)]))
  const before = { tools: listToolNames(), commands: listCommands() }
  const id = randomUUID()
  // Without `sourceURL`, a stack trace would show the full data URL instead of the name.
  const named = `${source}\n//# sourceURL=forged:${name}`
  // Imports the exact bytes that were checked, since a file could change in between. The id makes it a new module, so
  // that one eval trial cannot leave module state for the next.
  const url = `data:text/javascript;base64,${Buffer.from(named).toString('base64')}#${id}`
  try {
    loader.builtins[id] = withApplyTimeout(await loader.import(url), signal)
    const code = await mountCode(ctx, `forged:${name}`, [{ id, name: `cordis:${id}` }], scope)
    const observed = {
      tools: listToolNames().filter((tool) => !before.tools.includes(tool)),
      commands: [...listCommands()].flatMap(([name, command]) => (before.commands.get(name) === command ? [] : name)),
      events: code.listEvents(),
    }
    return { code, observed }
  } catch (cause) {
    throw new UserError('mount-failed', `${getErrorMessage(cause).replaceAll(url, name)} It was rolled back.`, {
      cause,
    })
  } finally {
    delete loader.builtins[id]
  }
}

/** Cordis waits indefinitely for an `async` apply, and rolls it back only if it throws. */
function withApplyTimeout(plugin: PluginModule, signal: AbortSignal | undefined): PluginModule {
  // Cordis calls a plain function with `new`, and does not await it.
  if (plugin.apply.prototype) return plugin
  return { ...plugin, apply: (ctx) => withTimeout(Promise.resolve(plugin.apply(ctx)), signal) }
}

/** Rejects after `TIMEOUT_SECONDS`, so that a forged plugin's code cannot block the conversation indefinitely. */
export function withTimeout<Value>(promise: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  const timeoutSignal = AbortSignal.timeout(TIMEOUT_SECONDS * 1000)
  return raceWithAbort(promise, AbortSignal.any(signal ? [signal, timeoutSignal] : [timeoutSignal])).catch(
    (error: unknown) => {
      throw timeoutSignal.aborted
        ? new UserError('too-slow', `It did not finish in ${TIMEOUT_SECONDS} seconds.`)
        : error
    },
  )
}
