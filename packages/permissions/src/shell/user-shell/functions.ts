import { stateFor } from '@reins/base'
import { changesDirectory, listCommandNames } from '@reins/compat/shell'
import type { ShellSnapshot, ShellVariable } from './snapshot.ts'

/** A name, and the `$` after it if an expansion completes it, as in `__sdk_"$command"`. */
const NAME_TOKEN = /([\w:.+@-]+)("?\$)?/g
const MIN_PREFIX_LENGTH = 3
const SECRET_NAME = /KEY|TOKEN|SECRET|PASS|CREDENTIAL/i

/** A function from the user's start-up files, with all that it needs to run. */
export interface UserFunction {
  name: string
  /** The definitions of the function and of those that it may call, by name. The function's own is first. */
  definitions: Map<string, string>
  variables: Map<string, ShellVariable>
  /** It may change the working directory of the shell that calls it. */
  changesDirectory: boolean
}

const getCache = stateFor((_: ShellSnapshot) => new Map<string, UserFunction>())

/** `isDefinable` is false for a name that a function must not replace. The result is cached, since nvm has 300 KB. */
export function getUserFunction(
  name: string,
  snapshot: ShellSnapshot,
  isDefinable: (name: string) => boolean,
): UserFunction {
  const cache = getCache(snapshot)
  if (!cache.get(name)?.definitions.keys().every(isDefinable)) cache.delete(name)
  return cache.getOrInsertComputed(name, () => collectUserFunction(name, snapshot, isDefinable))
}

/** Collects the functions and variables that the function `name` mentions, directly or not. */
function collectUserFunction(
  name: string,
  { functions, variables: allVariables }: ShellSnapshot,
  isDefinable: (name: string) => boolean,
): UserFunction {
  const definitions = new Map([[name, functions.get(name) ?? '']])
  // The programs that a function runs read exported variables that its text does not mention.
  const variables = new Map([...allVariables].filter(([key, { isExported }]) => isExported && !SECRET_NAME.test(key)))
  const texts = new Set(definitions.values())
  for (const text of texts) {
    for (const [, token = '', isPrefix] of text.matchAll(NAME_TOKEN)) {
      const candidates =
        isPrefix && token.length >= MIN_PREFIX_LENGTH
          ? functions.keys().filter((key) => key.startsWith(token))
          : [token]
      for (const candidate of candidates) {
        const definition = functions.get(candidate)
        if (definition === undefined || definitions.has(candidate) || !isDefinable(candidate)) continue
        definitions.set(candidate, definition)
        texts.add(definition)
      }
    }
    for (const word of new Set(text.match(/\w+/g))) {
      const variable = allVariables.get(word)
      if (!variable) continue
      variables.set(word, variable)
      texts.add(variable.declaration)
    }
  }
  return { name, definitions, variables, changesDirectory: mayChangeDirectory(name, definitions) }
}

function mayChangeDirectory(entryName: string, definitions: Map<string, string>): boolean {
  const calledNames = new Set([entryName])
  for (const calledName of calledNames) {
    const names = listCommandNames(definitions.get(calledName) ?? '')
    if (changesDirectory(names)) return true
    for (const { name, role, isInSubshell } of names)
      if (role === 'call' && !isInSubshell && definitions.has(name)) calledNames.add(name)
  }
  return false
}
