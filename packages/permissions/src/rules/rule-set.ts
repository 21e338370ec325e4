import { type Behavior, CommandPattern, getFileToolFamily, matchesToolName, type ParsedRule } from '@reins/compat/rules'
import type { Project, SettingsScope } from '@reins/config'
import { PathRules } from './path-rules.ts'

export interface RuleSource {
  /** A file, a flag, or a description such as "this session". */
  name: string
  scope?: SettingsScope
  /** The base directory of `/path` patterns. Defaults to the launch directory. */
  base?: string
}

export interface Rule extends ParsedRule {
  behavior: Behavior
  source: RuleSource
}

export type CommandRule = Rule & { pattern: CommandPattern }

export type FileFamily = 'Read' | 'Edit'

export function describeRule({ behavior, text, source }: Rule): string {
  return `the ${behavior} rule ${text} from ${source.name}`
}

/** A group of rules that were added together, with lazily built indexes by tool, path and command. */
export class RuleSet {
  readonly rules: Rule[]
  readonly #project: Project
  readonly #byTool = new Map<string, { toolWide: Rule[]; specific: Rule[] }>()
  readonly #paths = new Map<string, PathRules>()
  readonly #commands = new Map<Behavior, CommandRule[]>()

  constructor(rules: Rule[], project: Project) {
    this.rules = rules
    this.#project = project
  }

  /** Returns the rules for `tool`: `toolWide` rules match every call, and `specific` rules have a specifier. */
  getToolRules(behavior: Behavior, tool: string): { toolWide: Rule[]; specific: Rule[] } {
    return this.#byTool.getOrInsertComputed(`${behavior} ${tool}`, () => {
      const rules = this.rules.filter((rule) => rule.behavior === behavior && matchesToolName(rule.tool, tool))
      const isToolWide = ({ specifier, literal }: Rule): boolean => specifier === undefined && literal === undefined
      return { toolWide: rules.filter(isToolWide), specific: rules.filter((rule) => !isToolWide(rule)) }
    })
  }

  getPathRules(behavior: Behavior, family: FileFamily): PathRules {
    return this.#paths.getOrInsertComputed(`${behavior} ${family}`, () => {
      const rules = this.rules.filter((rule) => rule.behavior === behavior && getFileToolFamily(rule.tool) === family)
      return new PathRules(rules, this.#project, behavior !== 'allow')
    })
  }

  getCommandRules(behavior: Behavior): CommandRule[] {
    return this.#commands.getOrInsertComputed(behavior, () =>
      this.getToolRules(behavior, 'Bash').specific.flatMap((rule) =>
        rule.specifier === undefined ? [] : [{ ...rule, pattern: new CommandPattern(rule.specifier) }],
      ),
    )
  }
}
