import { analyzeScript, listCommandNames, type Script, type ShellContext } from '@reins/compat/shell'
import { getScopeCwd, getScopeProject, type PermissionScope } from '../../scope.ts'
import type { GlobExpander } from '../globs.ts'
import type { ResolvedCommand } from './resolve.ts'

export function createShellContext(scope: PermissionScope, globs: GlobExpander): ShellContext {
  const { home } = getScopeProject(scope).paths
  return { cwd: getScopeCwd(scope), home, glob: (pattern, directory) => globs.expand(pattern, directory) }
}

/** Lists what a resolved command may run. A user's function is one opaque command. */
export function analyzeResolvedCommand(
  { expanded, executed, aliases, functions }: ResolvedCommand,
  baseContext: ShellContext,
): Script {
  const context = { ...baseContext, functions: new Map(functions.map((each) => [each.name, each])) }
  const script = analyzeScript(expanded, context)
  const aliasedNames = new Set([...aliases.values()].flatMap(listCommandNames).map(({ name }) => name))
  const commands = script.commands.map((command) =>
    command.layers.some(([program = '']) => aliasedNames.has(program) || (aliases.size > 0 && program.includes('/')))
      ? { ...command, isPlain: false, isUserDefined: true }
      : command,
  )
  // A lowercase variable is otherwise taken to be local to the script.
  const overridden = script.assignments
    .map((assignment) => assignment.replace(/=[^]*/, ''))
    .find((name) => functions.some(({ variables }) => variables.has(name)))
  if (overridden) script.unparsableReason ??= `it sets ${overridden}, which a function reads`
  if (executed === expanded) return { ...script, commands }

  // Each name is either the alias or a program that is on PATH by then.
  const aliasFunctions = aliases.entries().map(([name, text]) => {
    const changesDirectory = /\b(?:cd|pushd|popd)\b/.test(text)
    return [name, { changesDirectory }] as const
  })
  const other = analyzeScript(executed, { ...context, functions: new Map([...context.functions, ...aliasFunctions]) })
  return {
    ...script,
    commands: [...commands, ...other.commands],
    redirects: [...script.redirects, ...other.redirects],
    unparsableReason: script.unparsableReason ?? other.unparsableReason,
    hidesCommand: script.hidesCommand || other.hidesCommand,
  }
}

/** Returns the sentences that tell the user and the model what the command's names mean. */
export function describeUserDefinitions({ aliases, expanded, functions }: ResolvedCommand): string[] {
  const sentences = functions.map(({ name }) => `\`${name}\` is a function from the shell's start-up files.`)
  if (aliases.size === 0) return sentences
  return [...sentences, `With the alias ${[...aliases.keys()].join(', ')} expanded, the command is: ${expanded}`]
}
