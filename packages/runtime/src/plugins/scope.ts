import type { Context } from '@deepseek-ai/cordis'
import type { Project } from '@reins/config'
import type { Conversation } from '../conversation/conversation.ts'

/** A conversation, or an entire project. */
export type PluginTarget = Conversation | Project

/**
 * Returns whether a plugin is enabled for `target`. One process may serve several projects, each with its own plugins.
 */
export type PluginScope = (target: PluginTarget) => boolean

export const PLUGIN_SCOPE: unique symbol = Symbol('reins.reach')

declare module '@deepseek-ai/cordis' {
  interface Context {
    [PLUGIN_SCOPE]?: PluginScope
  }
}

/**
 * Returns the scope of the plugin that owns `ctx`, or undefined for a profile entry, which is enabled everywhere.
 * Listeners, tools and commands are scoped automatically, so a plugin needs this only for its own services or timers.
 */
export const reachOf = (ctx: Context): PluginScope | undefined => ctx[PLUGIN_SCOPE]
