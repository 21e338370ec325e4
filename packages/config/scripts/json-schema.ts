import * as z from 'zod/mini'
import type { SettingDefinition } from '../src/settings/registry/index.ts'
import { loadSettingTopics } from './topics.ts'

type JsonSchema = z.core.JSONSchema.JSONSchema

export function convertToJsonSchema({ schema, strictSchema = schema }: SettingDefinition): JsonSchema {
  const { $schema: _dialect, ...converted } = z.toJSONSchema(strictSchema(), { target: 'draft-7', io: 'input' })
  return converted
}

/** Undeclared keys are valid, because the same files contain the keys of Claude Code and of third-party plugins. */
export function createSettingsJsonSchema(): JsonSchema {
  const root: JsonSchema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Reins settings',
    type: 'object',
  }
  for (const entry of loadSettingTopics().flatMap(({ entries }) => entries)) {
    let node = root
    for (const name of entry.name.split('.')) {
      node.type = 'object'
      const child = ((node.properties ??= {})[name] ??= {})
      if (typeof child === 'object') node = child
    }
    Object.assign(node, { description: `${entry.description}.`, default: entry.default }, convertToJsonSchema(entry))
  }
  return root
}
