import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ENV_VARIABLES, type EnvDefinition } from '../src/settings/env/index.ts'
import { type SettingDefinition, SETTINGS } from '../src/settings/registry/index.ts'

export interface Topic<Definition> {
  title: string
  entries: Entry<Definition>[]
}

export type Entry<Definition> = Definition & { name: string; description: string }

const SOURCE_DIRECTORY = join(import.meta.dirname, '../src/settings')

/** A doc comment, followed by the property that it describes. */
const DESCRIBED_PROPERTY = /^ {2}\/\*\*((?:(?!\*\/)[^])*)\*\/\n {2}'?([\w.$]+)'?:/gm

export function loadSettingTopics(): Topic<SettingDefinition>[] {
  return loadTopics<SettingDefinition>(SETTINGS, {
    'registry/models.ts': 'Models',
    'registry/conversations.ts': 'Conversations',
    'registry/permissions.ts': 'Permissions',
    'registry/sandbox.ts': 'Sandbox',
    'registry/extensions.ts': 'Hooks, skills, MCP and plugins',
    'registry/terminal.ts': 'Terminal',
    'registry/official-plugins.ts': 'Official plugins',
  })
}

export function loadEnvTopics(): Topic<EnvDefinition>[] {
  return loadTopics<EnvDefinition>(ENV_VARIABLES, {
    'env/models.ts': 'Models',
    'env/conversations.ts': 'Conversations',
    'env/tools.ts': 'Tools',
    'env/extensions.ts': 'Hooks, skills, subagents, MCP and plugins',
    'env/system.ts': 'System',
  })
}

/** Joins each definition with its doc comment. Throws unless every definition has exactly one. */
function loadTopics<Definition>(
  definitions: Record<string, Definition>,
  titlesByFile: Record<string, string>,
): Topic<Definition>[] {
  const topics = Object.entries(titlesByFile).map(([file, title]) => {
    const entries: Entry<Definition>[] = []
    const source = readFileSync(join(SOURCE_DIRECTORY, file), 'utf8')
    for (const [, comment = '', name = ''] of source.matchAll(DESCRIBED_PROPERTY)) {
      const definition = definitions[name]
      if (definition) entries.push({ ...definition, name, description: comment.replaceAll(/\n +\*? */g, ' ').trim() })
    }
    return { title, entries }
  })
  const described = topics.flatMap(({ entries }) => entries.map(({ name }) => name))
  for (const name of Object.keys(definitions)) {
    const count = described.filter((other) => other === name).length
    if (count !== 1) throw new Error(`Expected one declaration of ${name} with a doc comment, found ${count}.`)
  }
  return topics
}
