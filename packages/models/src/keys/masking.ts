import { createHash } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage, stripAnsi } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { Credentials, type Project } from '@reins/config'
import { type Masker } from '@reins/runtime'
import { transformContextMessages } from '@reins/runtime/llm'
import { getRouter } from '../routing/router.ts'
import { getHelperKeys } from './helper.ts'

/** A shorter key, such as the placeholder `ollama`, would mask ordinary words. */
const MIN_KEY_LENGTH = 16
const EXTRA_KEY_VARIABLES = ['ANTHROPIC_AUTH_TOKEN', 'EXA_API_KEY', 'PERPLEXITY_API_KEY']
const WRITE_TOOLS = new Set(['Write', 'Edit', 'NotebookEdit'])
/** ANSI color codes, which `grep --color` inserts around a match and therefore possibly inside a key. */
const COLOR_CODES = String.raw`(?:\x1B\[[\d;:]{0,40}[mK]|\x1B\(B){0,4}`
const PARTIAL_COLOR_CODE = new RegExp(String.raw`\x1B(?:\[[\d;:]{0,40}|\()?$`)
/** The maximum length of one character with its color codes. */
const MAX_COLORED_CHAR_LENGTH = 1 + 4 * 43

/** The digest distinguishes a real mask from text that only mentions masks, such as the next line. */
const formatMask = (key: string): string => `[masked key ${createHash('sha256').update(key).digest('hex').slice(0, 6)}]`

/** Returns every known API key, longest first, since one may contain another. */
function listApiKeys(project: Project): string[] {
  const names = [...EXTRA_KEY_VARIABLES, ...getRouter(project).keyVariables]
  const keys = [...names.flatMap((name) => [project.env[name], project.options.env[name]]), ...getHelperKeys(project)]
  try {
    const credentials = new Credentials(project.paths)
    const variables = credentials.readEnvFile()
    keys.push(...names.map((name) => variables[name]), ...credentials.listSecrets())
  } catch (error) {
    project.report({ kind: 'broken', message: getErrorMessage(error) })
  }
  return [...new Set(keys.map((key) => key?.trim() ?? ''))]
    .filter((key) => key.length >= MIN_KEY_LENGTH)
    .toSorted((a, b) => b.length - a.length)
}

const maskFullKeys = (text: string, keys: string[]): string =>
  keys.reduce((rest, key) => stripColorsInKey(rest, key).replaceAll(key, formatMask), text)

/** Removes color codes from each substring that starts with the prefix of `key`. */
function stripColorsInKey(text: string, key: string): string {
  if (!text.includes('\x1B')) return text
  const start = Array.from(key.slice(0, MIN_KEY_LENGTH), (character) => character.replace(/\W/, String.raw`\$&`))
  const rest = String.raw`(?:${COLOR_CODES}[^\s\x1B]){0,${key.length - MIN_KEY_LENGTH}}`
  return text.replace(new RegExp(start.join(COLOR_CODES) + rest, 'g'), stripAnsi)
}

/**
 * Tools truncate long lines, and a long prefix of a key is as sensitive as the key. Masks the first half of `key`, with
 * as much of the remainder as follows it.
 */
function maskTruncatedKey(text: string, key: string): string {
  const start = key.slice(0, Math.max(MIN_KEY_LENGTH, key.length / 2))
  const [before = '', ...segments] = text.split(start)
  const maskedSegments = segments.map((segment) => {
    let matchLength = 0
    while (matchLength < segment.length && segment[matchLength] === key[start.length + matchLength]) matchLength++
    return formatMask(key) + segment.slice(matchLength)
  })
  return before + maskedSegments.join('')
}

/** Searches `text` once for each key, where masking searches twice. */
const mayContainKey = (text: string, keys: string[]): boolean =>
  text.includes('\x1B') || keys.some((key) => text.includes(key.slice(0, MIN_KEY_LENGTH)))

/**
 * Copies only the parts that contain a key, since a tool result can contain a large file and hundreds of thousands of
 * lines.
 */
function maskValue<Value>(value: Value, keys: string[]): Value
function maskValue(value: unknown, keys: string[]): unknown {
  if (typeof value === 'string') {
    return mayContainKey(value, keys) ? keys.reduce(maskTruncatedKey, maskFullKeys(value, keys)) : value
  }
  if (Array.isArray(value)) {
    const items = value.map((item) => maskValue(item, keys))
    return items.every((item, index) => Object.is(item, value[index])) ? value : items
  }
  if (!isRecord(value) || Object.getPrototypeOf(value) !== Object.prototype) return value
  const fields = Object.entries(value).map(([name, field]) => [name, maskValue(field, keys)] as const)
  return fields.every(([name, field]) => Object.is(field, value[name])) ? value : Object.fromEntries(fields)
}

export const maskApiKeys = <Value>(project: Project, value: Value): Value => maskValue(value, listApiKeys(project))

export function createMasker(project: Project): Masker {
  const keys = listApiKeys(project)
  let pending = ''
  return {
    add(chunk) {
      const unmasked = pending + chunk
      const keysToMask = mayContainKey(unmasked, keys) ? keys : []
      const text = maskFullKeys(unmasked, keysToMask)
      // A split surrogate pair would be corrupted when written, and a key may continue after a partial color code.
      const completeLength = /[\uD800-\uDBFF]/.test(text.slice(-1))
        ? text.length - 1
        : (PARTIAL_COLOR_CODE.exec(text)?.index ?? text.length)
      const splitIndex = Math.min(
        completeLength,
        ...keys.map((key) => findPartialKeyIndex(text.slice(0, completeLength), key)),
      )
      pending = text.slice(splitIndex)
      return keysToMask.reduce(maskTruncatedKey, text.slice(0, splitIndex))
    },
    end: () => maskValue(pending, keys),
  }
}

/** Returns the index at which a suffix of `text` is a prefix of `key`, ignoring color codes, or else `text.length`. */
function findPartialKeyIndex(text: string, key: string): number {
  const earliest = Math.max(0, text.length - key.length * MAX_COLORED_CHAR_LENGTH)
  let prefix = stripAnsi(text.slice(earliest)).slice(-key.length)
  while (!key.startsWith(prefix)) prefix = prefix.slice(1)
  for (let index = text.length - prefix.length; prefix && index >= earliest; index--) {
    if (text[index] === prefix[0] && stripAnsi(text.slice(index)) === prefix) return index
  }
  return text.length
}

export function attachMasking(ctx: Context): void {
  // Mentioned files and the output of hooks and background commands arrive as plugin messages, which need masking too.
  transformContextMessages(ctx, ({ project }, message) => maskApiKeys(project, message))
  ctx.on('reins/tool-requested', (conversation, { toolName: name, input }) => {
    const text = WRITE_TOOLS.has(name) ? JSON.stringify(input) : ''
    if (!text.includes('[masked key ')) return undefined
    const usedMask = listApiKeys(conversation.project)
      .map(formatMask)
      .find((other) => text.includes(other))
    return (
      usedMask &&
      `${usedMask} masks a real API key, and writing it would destroy that key. Use Edit on the text around it, and leave it out of old_string and new_string.`
    )
  })
}
