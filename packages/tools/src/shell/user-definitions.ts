import { delimiter, isAbsolute } from 'node:path'
import { shellQuote, toPortableCommand } from '@reins/base'
import type { ResolvedCommand, ShellSnapshot, ShellVariable, UserFunction } from '@reins/permissions'

const EXTENDED_GLOB = /[?*+@!]\([^)]/
/** The options that change how a zsh function expands its words. */
const ZSH_OPTION = /^(?:extendedglob|globdots|nullglob|nonomatch|shwordsplit|ksharrays|kshglob|bashrematch|rcquotes)$/

/**
 * Calls a zsh function, and prints on descriptor 3 the bash commands that repeat its changes to the environment and the
 * working directory. `#{` is `${`, which a template literal would interpolate.
 */
const ZSH_CALL = String.raw`"$@" 3>&-
__reins_status=$?
emulate -R zsh
for __reins_name in #{(k)__reins_before}; do
  [[ #{parameters[$__reins_name]} == *export* ]] || print -ru3 -- unset $__reins_name
done
for __reins_name in #{(k)parameters[(R)*export*]}; do
  [[ $__reins_name == (_|PWD|OLDPWD) || #{__reins_before[$__reins_name]-$'\0'} == "#{(P)__reins_name}" ]] ||
    print -ru3 -- export $__reins_name=#{(qq)#{(P)__reins_name}}
done
[[ $PWD == $__reins_directory ]] || print -ru3 -- cd -- #{(qq)PWD}
exit $__reins_status`.replaceAll('#{', '${')
const ZSH_SAVE_STATE = `typeset -A __reins_before; __reins_directory=$PWD
for __reins_name in \${(k)parameters[(R)*export*]}; do __reins_before[$__reins_name]=\${(P)__reins_name}; done`

/** Returns the bash commands that define the user's functions and aliases that `resolved` needs. */
export async function buildUserDefinitions(resolved: ResolvedCommand): Promise<string[]> {
  const { snapshot, functions, aliases, executed, expanded, queriedNames } = resolved
  if (!snapshot) return []
  const definitions = await Promise.all(
    functions.map(async (userFunction) =>
      defineFallback(
        userFunction.name,
        snapshot.shell === 'zsh' ? buildZshCall(userFunction, snapshot) : await buildBashCall(userFunction, snapshot),
      ),
    ),
  )
  for (const [name, text] of executed === expanded ? [] : aliases) {
    const [alone, withArguments] = await Promise.all([toPortableCommand(text), toPortableCommand(`${text} "$@"`)])
    // An alias that ends in `done` or `)` takes no arguments, and one that calls itself must not recurse.
    const call = `case $# in 0) eval -- ${shellQuote(alone)};; *) eval -- ${shellQuote(withArguments)};; esac`
    const guard = `__reins_alias_${definitions.length}`
    definitions.push(defineFallback(name, `local ${guard}=1; ${call}`, `[[ -n \${${guard}-} ]] || `))
  }
  // A query gets a placeholder, so that `type` does not print the values of the function's variables.
  return [...definitions, ...queriedNames.map((name) => defineFallback(name, 'return 127'))]
}

/** Defines `name`, unless it is already a function, to run the program of that name if there is one, or else `body`. */
function defineFallback(name: string, body: string, condition = ''): string {
  const quoted = shellQuote(name)
  const definition = `function ${name} { if ${condition}type -P ${quoted} >/dev/null; then command ${quoted} "$@"; else ${body}; fi; }`
  return `declare -F ${quoted} >/dev/null || eval ${shellQuote(definition)}`
}

/** Appends the directories that the start-up files put on PATH, where they cannot shadow a program. */
function buildPathCommands({ path }: ShellSnapshot): string[] {
  return path
    .split(delimiter)
    .filter((directory) => isAbsolute(directory))
    .map(shellQuote)
    .map((directory) => `case :$PATH: in *:${directory}:*) ;; *) PATH=$PATH:${directory};; esac`)
}

/** Like `shellQuote`, but the result has no inner quotes, whose number would triple each time that it is quoted again. */
const quoteOnce = (text: string): string => `$'${text.replaceAll('\\', '\\\\').replaceAll("'", '\\047')}'`

const whenUnset = (name: string, command: string): string => `[ -n "\${${name}+set}" ] || ${command}`

/** Replaces the fallback with the function itself, and calls it. */
async function buildBashCall({ name, definitions, variables }: UserFunction, snapshot: ShellSnapshot): Promise<string> {
  const texts = [...definitions.values()]
  return [
    ...buildPathCommands(snapshot),
    ...variables.entries().map(([key, variable]) => whenUnset(key, buildBashAssignment(key, variable))),
    ...(texts.some((text) => EXTENDED_GLOB.test(text)) ? ['shopt -s extglob'] : []),
    `unset -f ${shellQuote(name)}`,
    // Each is parsed separately, so that a helper with newer syntax than this bash has does not fail the others.
    ...(await Promise.all(texts.map(toPortableCommand))).map(
      (text, index) => `eval ${quoteOnce(text)}${index > 0 ? ' 2>/dev/null' : ''}`,
    ),
    `${shellQuote(name)} "$@"`,
  ].join('\n')
}

/** In a function, `declare` would create a local variable, and bash 3.2 has no `declare -g`. */
function buildBashAssignment(name: string, { value, declaration, isExported }: ShellVariable): string {
  const [, flags = '', elements = '()'] = /^declare -(\S*) \w+(?:=([^]*))?/.exec(declaration.trimEnd()) ?? []
  if (!/a/i.test(flags)) return `${isExported ? 'export ' : ''}${name}=${shellQuote(value)}`
  // Before 4.4, bash prints the elements in quotes.
  const assignment = `eval ${name}=${elements.startsWith("'") ? elements : shellQuote(elements)}`
  return flags.includes('A') ? `{ declare -gA ${name} && ${assignment}; }` : assignment
}

/** Runs the function in zsh, since bash would split its words and index its arrays differently. */
function buildZshCall({ name, definitions, variables }: UserFunction, snapshot: ShellSnapshot): string {
  const script = [
    ...buildPathCommands(snapshot),
    ...variables.entries().map(([key, { declaration }]) => whenUnset(key, declaration)),
    ZSH_SAVE_STATE,
    ...snapshot.options.filter((option) => ZSH_OPTION.test(option)).map((option) => `setopt ${option}`),
    ...definitions.values().map((text) => `eval ${shellQuote(text)}`),
    ZSH_CALL,
  ].join('\n')
  // A script of this size may exceed the limit on one argument.
  const zsh = `${shellQuote(snapshot.executable)} -f -c 'eval "$(command -p cat <&5)" 5<&-' zsh ${shellQuote(name)} "$@"`
  return [
    `local __reins_changes __reins_status=0 __reins_script=${quoteOnce(script)}`,
    `{ __reins_changes=$(printf %s "$__reins_script" | ${zsh} 5<&0 <&6 3>&1 >&4 4>&- 6<&-) || __reins_status=$?; } 4>&1 6<&0`,
    'eval "$__reins_changes"',
    'return $__reins_status',
  ].join('\n')
}
