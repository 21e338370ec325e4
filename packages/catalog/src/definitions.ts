import type { Context } from '@deepseek-ai/cordis'
import type { AgentFile, DefinitionScope, SkillFile } from '@reins/compat/definitions'
import type { Project } from '@reins/config'
import type { Conversation, PluginDefinitionPaths } from '@reins/runtime'

/** The origin of a definition. */
export interface Provenance {
  scope: DefinitionScope
  /** The file path, or a display name for a definition that has no file. */
  file: string
  plugin?: string | undefined
  /** Values for `${NAME}` placeholders in the definition's text and hooks. */
  variables: Record<string, string>
  /**
   * The source directory is untrusted. Fields that widen access were removed, and its hooks must be added as untrusted.
   */
  isUntrusted: boolean
}

/** A skill, or a command, which is a skill in a single file. */
export interface Skill extends SkillFile, Provenance {
  /** `command` for a single file in a `commands` directory. */
  kind: 'skill' | 'command'
  /** The name without the slash. A plugin's skill is named `plugin:name`. */
  name: string
  /** Alternative names, used only when no skill has that primary name. */
  aliases: string[]
  /** The directory that contains the skill's supporting files. */
  directory?: string | undefined
  /** The project subdirectory that the skill belongs to. */
  subdirectory?: string | undefined
  /** `codex` if the definition uses Codex's argument placeholders. */
  dialect?: 'codex' | undefined
  /** The skill's value in the `skillOverrides` setting, already applied to `isForModel` and `isForUser`. */
  override?: 'on' | 'name-only' | 'user-invocable-only' | 'off' | undefined
}

/** An agent whose prompt already has its variables substituted. */
export type AgentDefinition = AgentFile & Provenance

/** The definitions that ship with Reins. Any other definition with the same name takes precedence. */
export interface BundledDefinitions {
  /** The text of each `SKILL.md`, by name. */
  skills: Map<string, string>
  agents: AgentFile[]
}

/** A skill with `context: fork`, ready to run. */
export interface SkillFork {
  /** `skill.fork` names the agent; `skill.model` and `skill.effort` apply to the subagent. */
  skill: Skill
  /** The subagent's task. */
  prompt: string
  /** The ID of the Skill tool call; undefined if the user invoked the skill. */
  callId: string | undefined
  /** The model wrote part of `prompt`, so `@` mentions in it must not attach files. */
  isVerbatim: boolean
  /** The skill's own text, if it is trusted. The files that it mentions are attached as instructions. */
  instructions: string | undefined
  /** Applies the skill's rules and hooks to `subagent`. Call it before the first request. */
  prepare: (subagent: Conversation) => void
  signal: AbortSignal
}

declare module '@deepseek-ai/cordis' {
  interface Events {
    /** Emitted when the catalog loads. Listeners add built-in skills and agents to `bundled`. */
    'reins/bundled-definitions'(project: Project, bundled: BundledDefinitions): void
    /**
     * Emitted before a skill's `text` is sent to the model, so that files mentioned with `@` can be attached. If
     * `isTrusted`, they are part of the skill's instructions.
     */
    'reins/mentions'(conversation: Conversation, text: string, signal: AbortSignal, isTrusted?: boolean): Promise<void>
  }
}

export function listPluginDefinitionPaths(ctx: Context, project: Project): readonly PluginDefinitionPaths[] {
  return ctx.get('pluginService')?.getComponents(project).directories ?? []
}
