import { resolvePath, stripControlCharacters, UserError } from '@reins/base'
import { formatOptionValue, type OptionValue, parseOptionInput, type PluginOption } from '@reins/compat/plugins'
import { Credentials, editSettings, type Project } from '@reins/config'
import type { FormField } from '@reins/runtime'
import { getCredentialName, readPluginSecrets, resolveOptionValues } from '../load/configuration.ts'
import type { Plugin } from '../load/plugin.ts'
import type { ConsentContext } from './context.ts'

export type OptionValues = Map<PluginOption, OptionValue>

/** Parses the `KEY=VALUE` pairs of `--config`. */
export function parseOptionPairs(project: Project, plugin: Plugin, pairs: string[]): OptionValues {
  return new Map(
    pairs.map((pair) => {
      const [, key, input = ''] = /^(\w+)=([^]*)$/.exec(pair) ?? []
      const option = plugin.options.find((each) => each.key === key)
      if (option) return [option, parseOptionValue(project, option, input)]
      const keys = plugin.options.map((each) => each.key).join(', ') || 'none'
      throw new UserError('bad-option', `Specify KEY=VALUE with one of the options of ${plugin.id}: ${keys}.`)
    }),
  )
}

/** Prompts for `options`, if the context is interactive. An empty answer leaves an option unchanged. */
export async function promptForOptions(
  { project, ask }: ConsentContext,
  plugin: Plugin,
  options: PluginOption[],
): Promise<OptionValues> {
  if (!ask || options.length === 0) return new Map()
  const values = resolveOptionValues(project, plugin)
  const fields = options.map(({ key, title, description, isSensitive, isRequired }): FormField => {
    const label = stripControlCharacters([title, description].filter(Boolean).join(': '))
    const optional = !isRequired || Boolean(values[key])
    return {
      name: key,
      label,
      optional,
      ...(isSensitive ? { kind: 'secret' } : { kind: 'text', initial: values[key] }),
    }
  })
  const answers = (await ask({ title: `Configure ${plugin.id}`, fields })) ?? {}
  return new Map(
    options.flatMap((option) => {
      const input = String(answers[option.key] ?? '')
      return input === '' || input === values[option.key] ? [] : [[option, parseOptionValue(project, option, input)]]
    }),
  )
}

/** Secrets go to the credential store, and the rest to the user's settings. */
export async function saveOptions(project: Project, { id }: Plugin, answers: OptionValues): Promise<void> {
  const sensitiveValues = [...answers].filter(([{ isSensitive }]) => isSensitive)
  const plainValues = [...answers].filter(([{ isSensitive }]) => !isSensitive)
  if (sensitiveValues.length > 0) {
    const entries = sensitiveValues.map(([{ key }, value]) => [key, { secret: formatOptionValue(value) }])
    await new Credentials(project.paths).set(getCredentialName(id), {
      ...readPluginSecrets(project, id),
      ...Object.fromEntries(entries),
    })
    project.reload()
  }
  if (plainValues.length === 0) return
  await editSettings(project, 'user', () =>
    plainValues.map(([{ key }, value]) => [['pluginConfigs', id, 'options', key], value]),
  )
}

function parseOptionValue({ options, paths }: Project, option: PluginOption, input: string): OptionValue {
  if (option.type === 'directory' || option.type === 'file') return resolvePath(input, options.cwd, paths.home)
  const read = parseOptionInput(option, input)
  if ('issue' in read) throw new UserError('bad-option', read.issue)
  return read.value
}
