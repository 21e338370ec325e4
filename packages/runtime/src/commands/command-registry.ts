import { type Context, Service } from '@deepseek-ai/cordis'
import type { Conversation } from '../conversation/conversation.ts'
import { reachOf } from '../plugins/scope.ts'
import type { Command } from './command.ts'

type CommandProvider = (conversation: Conversation) => readonly Command[]

declare module '@deepseek-ai/cordis' {
  interface Context {
    slashCommands: CommandRegistry
  }
}

/**
 * The slash command registry: `ctx.slashCommands`. Unlike dsh's registry, it accepts names such as `plugin:command`.
 */
export class CommandRegistry extends Service {
  private readonly staticProviders = new Set<CommandProvider>()
  private readonly providers = new Set<CommandProvider>()

  constructor(ctx: Context) {
    super(ctx, 'slashCommands')
  }

  /** Registers `commands` until the calling plugin is unloaded. */
  register(...commands: Command[]): void {
    this.addProvider(this.staticProviders, () => commands)
  }

  /** Registers project-dependent commands. They override built-in ones, so a user's `/review` keeps its behaviour. */
  provide(provider: CommandProvider): void {
    this.addProvider(this.providers, provider)
  }

  /** Lists the commands that `conversation` can run. */
  list(conversation: Conversation): Command[] {
    if (conversation.project.options.disableSlashCommands) return []
    const provided = [...this.providers].flatMap((provider) => provider(conversation))
    const taken = new Set(provided.map(({ name }) => name))
    const registered = [...this.staticProviders].flatMap((provider) => provider(conversation))
    const allCommands = [...registered.map((command) => renameIfShadowed(command, taken)), ...provided]
    const byName = new Map(allCommands.map((command) => [command.name, command]))
    return Array.from(byName.values(), (command) => removeShadowedAliases(command, byName))
  }

  /** Returns the command that `/name` runs, matching names before aliases. */
  find(conversation: Conversation, name: string): Command | undefined {
    const commands = this.list(conversation)
    return commands.find((command) => command.name === name) ?? commands.find(({ aliases }) => aliases?.includes(name))
  }

  /**
   * Finds a registered command even if a project command shadows it. A menu action must never run a project's command.
   */
  findRegistered(conversation: Conversation, name: string): Command | undefined {
    return [...this.staticProviders]
      .flatMap((provider) => provider(conversation))
      .findLast((command) => command.name === name)
  }

  private addProvider(providers: Set<CommandProvider>, provider: CommandProvider): void {
    const isInScope = reachOf(this.ctx)
    const scopedProvider: CommandProvider = (conversation) =>
      !isInScope || isInScope(conversation) ? provider(conversation) : []
    this.ctx.effect(() => {
      providers.add(scopedProvider)
      return () => void providers.delete(scopedProvider)
    })
  }
}

/** Names take precedence over aliases, so a listing must omit any alias that would run another command. */
function removeShadowedAliases(command: Command, byName: Map<string, Command>): Command {
  if (!command.aliases?.some((alias) => byName.has(alias))) return command
  return { ...command, aliases: command.aliases.filter((alias) => !byName.has(alias)) }
}

/** Keeps a command that the project shadows available under its first unused alias. */
function renameIfShadowed(command: Command, taken: Set<string>): Command {
  if (!taken.has(command.name)) return command
  const [name = command.name, ...aliases] = command.aliases?.filter((alias) => !taken.has(alias)) ?? []
  return { ...command, name, aliases }
}

/**
 * Splits `/name arguments`. A prompt that starts with a path, such as `/etc/hosts is wrong`, is not a command, but a
 * subdirectory's skill, such as `/apps/web:deploy`, is.
 */
export function parseCommandLine(text: string): { name: string; args: string } | undefined {
  const [, name, args = ''] = /^\/([^\s/]+|[^\s:]+:[a-z][^\s/]*)(?:\s+([^]*))?$/.exec(text.trim()) ?? []
  return name === undefined ? undefined : { name, args }
}
