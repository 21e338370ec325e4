import type { Redirect, Redirection } from 'unbash'
import { UNKNOWN } from '../../rules/index.ts'
import type { FileUse } from '../command.ts'
import type { WordExpander } from './words.ts'

export interface RedirectEffects {
  accesses: FileUse[]
  /** The command's stdin, if it is known. */
  input?: string | undefined
  /** Bash may run code in a name here: it evaluates `{name}>`, and expands the target of `>&` twice. */
  evaluates: boolean
}

export function analyzeRedirects(
  redirects: readonly Redirection[],
  words: WordExpander,
  directories: string[],
): RedirectEffects {
  const effects: RedirectEffects = { accesses: [], evaluates: false }
  for (const redirect of redirects) {
    const { descriptor, operator } = redirect
    const number = descriptor?.type === 'FileDescriptor' ? descriptor.value : Number(!operator.startsWith('<'))
    const text = redirect.type === 'Redirect' ? undefined : expandHereText(redirect, words, directories)
    if (number === 0) effects.input = text
    effects.evaluates ||= descriptor?.type === 'FileDescriptorVariable'
    if (redirect.type !== 'Redirect' || !redirect.target) continue
    for (const path of words.expandToArguments(redirect.target, directories)) {
      effects.evaluates ||= operator === '>&' && /[$`~*?[{\\'"]/.test(path.replace(UNKNOWN, '$'))
      effects.accesses.push(...listRedirectAccesses(redirect, path, number === 1 || number === 2))
    }
  }
  return effects
}

/** A file that is open as stdout, even read-only, can be written by opening `/dev/stdout`. */
function listRedirectAccesses({ operator }: Redirect, path: string, isOutput: boolean): FileUse[] {
  if (operator.endsWith('&') && /^(?:\d+-?|-)$/.test(path)) {
    return isOutput && !/^[12-]/.test(path) ? [{ operation: 'write', path: UNKNOWN }] : []
  }
  const read: FileUse[] = operator.startsWith('<') ? [{ operation: 'read', path }] : []
  return isOutput || operator.includes('>') ? [...read, { operation: 'write', path }] : read
}

function expandHereText(
  redirect: Exclude<Redirection, Redirect>,
  words: WordExpander,
  directories: string[],
): string | undefined {
  if (redirect.type === 'HereString') return redirect.target && words.expandToString(redirect.target, directories)
  const { body, delimiter } = redirect
  // A quoted body has no parts, so nothing in it is run.
  words.expandToString(body, directories)
  return delimiter?.quoted || !/[$`\\]/.test(body.text) ? body.text : undefined
}
