import type { SettingDefinition } from '../src/settings/registry/index.ts'
import { convertToJsonSchema } from './json-schema.ts'
import { formatCode, renderPage } from './markdown.ts'
import { loadSettingTopics } from './topics.ts'

const INTRODUCTION = `# Settings reference

[Settings and trust](../settings.md) explains files and precedence. **Value** is the default, or else the type; in a
list of choices the default is bold. A key applies in an untrusted project only if **Untrusted** says so, and a \`guard\`
also applies in a file that does not parse. "User only" keys are ignored in a project's files.`

export function renderSettingsPage(): string {
  return renderPage(INTRODUCTION, ['Key', 'Value', 'Untrusted', 'Description'], loadSettingTopics(), (entry) => [
    formatCode(entry.name),
    formatValue(entry),
    formatTrustClass(entry),
    entry.description,
  ])
}

function formatValue(definition: SettingDefinition): string {
  const { choices, default: defaultValue } = definition
  if (choices) {
    return choices
      .map((choice) => (choice === defaultValue ? `**${formatCode(choice)}**` : formatCode(choice)))
      .join(', ')
  }
  if (defaultValue !== undefined && typeof defaultValue !== 'object') return formatCode(defaultValue)
  const schema = convertToJsonSchema(definition)
  return (schema.anyOf ?? [schema])
    .flatMap((option) => (option.const ? formatCode(option.const) : option.type))
    .join(' or ')
}

function formatTrustClass({ trust, trustCondition, choices = [true, false] }: SettingDefinition): string {
  if (trust === 'required') return ''
  const label = trust === 'guard' ? 'guard' : 'applies'
  if (!trustCondition) return label
  const values = choices.filter(trustCondition).map(formatCode)
  return values.length > 0 ? `${label} if ${values.join(' or ')}` : `${label} in part`
}
