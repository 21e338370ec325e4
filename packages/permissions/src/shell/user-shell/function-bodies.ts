import { shellQuote } from '@reins/base'
import { UNKNOWN } from '@reins/compat/rules'
import {
  analyzeScript,
  hasSyntaxError,
  listCommandNames,
  type Script,
  type ShellCommand,
  type ShellContext,
} from '@reins/compat/shell'
import type { UserFunction } from './functions.ts'

/** The longest argument list in which each argument is tried as the start of a command. */
const MAX_ARGUMENT_COUNT = 50
/** A longer function is a program of its own. nvm's takes 300 ms to analyze. */
const MAX_WRAPPER_LENGTH = 10_000
/** A quoted string, or a run of unquoted text. */
const BODY_TOKEN = /'[^']*'|"(?:[^"\\]|\\[^])*"|(?:[^'"\\]|\\[^])+/g
/** A positional parameter with its default value. Escapes and other variables match too, so that they are skipped. */
const PARAMETER = /\\[^]|\$\$|\$[a-z_]\w*(?:\$[@*1-9])?|\$([@*1-9])|\$\{([@*1-9])(?::?-([\w./-]*))?\}/gi

/** A part of what a call of a user's function may run. */
export interface FunctionBody {
  /** Names the part, as the subject of a sentence. */
  subject: string
  source: string
  script: Script
  /** The commands are only a guess at what the function computes. */
  isGuess: boolean
  /** The commands contain the caller's arguments, so the user did not write all of them. */
  hasArguments: boolean
}

/**
 * Analyzes the bodies that the calls of `userFunction` in `caller` can reach. A command that a body computes, as `eval`
 * and `"$@"` do, is the user's own unless the caller supplies it, so the arguments of the calls are tried in its place.
 * `isWrapperOnly` skips helper functions, and a function that is longer than `MAX_WRAPPER_LENGTH`.
 */
export function analyzeFunctionBodies(
  { name, definitions, variables }: UserFunction,
  caller: Script,
  context: ShellContext,
  isWrapperOnly: boolean,
): FunctionBody[] {
  const calls = caller.commands.filter(({ words }) => words[0] === name)
  const env = Object.fromEntries(variables.entries().map(([key, { value }]) => [key, value]))
  for (const assignment of caller.assignments) delete env[assignment.replace(/=[^]*/, '')]
  const directories = [...new Set(calls.flatMap((call) => call.directories))]
  const analyzeSources = (
    subject: string,
    sources: string[],
    { isGuess = false, hasArguments = false } = {},
  ): FunctionBody[] =>
    [...new Set(sources)].flatMap((source) =>
      directories.map((cwd) => ({
        subject,
        source,
        isGuess,
        hasArguments,
        script: analyzeScript(source, { ...context, cwd, env }),
      })),
    )

  const bodies: FunctionBody[] = []
  const computingNames = new Set<string>()
  for (const [key, definition] of definitions) {
    if (isWrapperOnly && (key !== name || definition.length > MAX_WRAPPER_LENGTH)) break
    const subject = key === name ? `the function \`${name}\`` : `\`${key}\`, which the function \`${name}\` can call`
    const source = getBody(definition)
    const sources =
      key === name && keepsArguments(name, definitions)
        ? calls.map(({ words }) => insertArguments(source, words.slice(1)))
        : [source]
    const analyzed = analyzeSources(subject, sources, { hasArguments: sources.some((text) => text !== source) })
    bodies.push(...analyzed)
    if (!analyzed.some(({ script }) => script.hidesCommand)) continue
    computingNames.add(key)
    if (!analyzed[0]?.script.isTooLarge && hasSyntaxError(source))
      bodies.push(...analyzeSources(subject, listLines(source), { isGuess: true }))
  }
  if (computingNames.size === 0) return bodies

  const innerCalls = bodies
    .flatMap(({ script }) => script.commands)
    .filter(({ words }) => computingNames.has(words[0] ?? ''))
  const innerGuesses = analyzeSources(`the function \`${name}\``, listSuppliedScripts(innerCalls, []), {
    isGuess: true,
  })
  return [
    ...[...bodies, ...innerGuesses].map((body) => ({ ...body, script: omitComputedCommands(body.script) })),
    ...analyzeSources(`the arguments of \`${name}\``, listSuppliedScripts(calls, caller.assignments), {
      isGuess: true,
      hasArguments: true,
    }),
  ]
}

const getBody = (definition: string): string => definition.slice(definition.indexOf('{'))

/** Zsh prints one command on each line, after the pattern if it is in a `case`. */
const listLines = (body: string): string[] =>
  body.split('\n').map((line) => line.replace(/^\s*(?:(?:if|elif|while|until)\s|\(.*?\)\s)?|;;$/g, ''))

const quoteWord = (word: string): string => (word.includes(UNKNOWN) ? '"$_"' : shellQuote(word))

/** Whether `$1` in the function `name` is always the first argument of the call that the model wrote. */
function keepsArguments(name: string, definitions: Map<string, string>): boolean {
  if (/\bshift\b|\bset\s|\(\)|\bargv\b/.test(getBody(definitions.get(name) ?? ''))) return false
  return !definitions.values().some((text) => listCommandNames(getBody(text)).some((each) => each.name === name))
}

/** Replaces `$@` and `$1` to `$9`. An argument that could change how `body` is parsed stays unknown. */
function insertArguments(body: string, args: string[]): string {
  // An unknown argument may expand to any number of words.
  if (args.some((word) => word.includes(UNKNOWN))) return body
  const words = args.map((word) => (/^[\w@%+:,./-]+$/.test(word) ? word : '${_}'))
  const replaceParameters = (text: string): string =>
    text.replace(PARAMETER, (match, bare?: string, braced?: string, fallback?: string) => {
      const parameter = bare ?? braced
      if (parameter === undefined) return match
      const value = /\d/.test(parameter) ? words[Number(parameter) - 1] : words.join(' ')
      return value || (fallback ?? '')
    })
  const inserted = body.replace(BODY_TOKEN, (token) => {
    if (token.startsWith("'")) return token
    return /^"\$\{?@\}?"$/.test(token) ? words.map((word) => `"${word}"`).join(' ') : replaceParameters(token)
  })
  // The analysis follows only the plain assignments at the top level of a script.
  return inserted === body ? body : inserted.replace(/^\{([^]*)\}\s*$/, '$1').replace(/^\s*local (?=\w+=\S*$)/gm, '')
}

function omitComputedCommands(script: Script): Script {
  const isKnown = ([program = '']: string[]): boolean => !program.includes(UNKNOWN)
  return {
    ...script,
    commands: script.commands.map((command) => ({ ...command, layers: command.layers.filter(isKnown) })),
    hidesCommand: script.isTooLarge === true,
  }
}

/** Lists the scripts that a function could build from the arguments of `calls` and from `assignments`. */
function listSuppliedScripts(calls: ShellCommand[], assignments: string[]): string[] {
  const fromArguments = calls.flatMap(({ words: [, ...args] }) =>
    args.length > MAX_ARGUMENT_COUNT
      ? [UNKNOWN]
      : args.flatMap((word, index) => [args.slice(index).map(quoteWord).join(' '), word]),
  )
  return [...new Set([...fromArguments, ...assignments.map((text) => text.slice(text.indexOf('=') + 1))])]
}
