import type { Report } from '../diagnostics/index.ts'
import { isRecord } from '../json/index.ts'
import { asString } from './values.ts'

export type OptionValue = string | number | boolean | string[]

/** One key of a plugin's `userConfig`. */
export interface PluginOption {
  key: string
  type: string
  title: string
  description: string | undefined
  isSensitive: boolean
  isRequired: boolean
  isList: boolean
  default: unknown
  min: number
  max: number
}

export function parseOptions(raw: unknown, report: Report): PluginOption[] {
  return Object.entries(isRecord(raw) ? raw : {}).flatMap(([key, fields]) => {
    if (!/^[a-z_]\w*$/i.test(key) || !isRecord(fields)) {
      report({ kind: 'broken', message: `"userConfig.${key}" must be an object, under a name such as api_token.` })
      return []
    }
    return {
      key,
      type: asString(fields['type']) ?? 'string',
      title: asString(fields['title']) ?? key,
      description: asString(fields['description']),
      isSensitive: fields['sensitive'] === true,
      isRequired: fields['required'] === true,
      isList: fields['multiple'] === true,
      default: fields['default'],
      min: typeof fields['min'] === 'number' ? fields['min'] : -Infinity,
      max: typeof fields['max'] === 'number' ? fields['max'] : Infinity,
    }
  })
}

/** Parses the user's `input`. An issue never quotes the input, which may be a secret. */
export function parseOptionInput(option: PluginOption, input: string): { value: OptionValue } | { issue: string } {
  const { key, type, min, max, isList } = option
  if (type === 'boolean') {
    if (!/^(true|false|yes|no)$/i.test(input)) return { issue: `"${key}" must be true or false.` }
    return { value: /^(true|yes)$/i.test(input) }
  }
  if (type !== 'number') return { value: isList ? input.split(',').map((item) => item.trim()) : input }
  const value = input.trim() === '' ? NaN : Number(input)
  if (!Number.isFinite(value)) return { issue: `"${key}" must be a number.` }
  if (value < min) return { issue: `"${key}" must be at least ${min}.` }
  return value > max ? { issue: `"${key}" must be at most ${max}.` } : { value }
}

/** Formats a stored value for use in a command, an environment variable or a prompt. */
export function formatOptionValue(value: unknown): string | undefined {
  if (Array.isArray(value)) return value.join(',')
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : asString(value)
}
