import { getMarkdownStem, readMarkdown, readText, UserError } from '@reins/base'
import { type AgentFile, fillVariables, parseAgent, parseSkill, type SkillFile } from '@reins/compat/definitions'
import type { Report } from '@reins/compat/diagnostics'
import { stripFrontMatter } from '@reins/compat/markdown'
import type { Provenance } from './definitions.ts'
import type { ParseCache } from './parse-cache.ts'

/** Reads a skill file. With `cache`, the body is read lazily. */
export async function readSkill(file: string, report: Report, cache?: ParseCache): Promise<SkillFile | undefined> {
  const parse = async (reportDiagnostic: Report): Promise<SkillFile | undefined> => {
    const text = readMarkdown(file, reportDiagnostic)
    return text === undefined ? undefined : parseSkill(text, reportDiagnostic)
  }
  if (!cache) return parse(report)
  const metadata = await cache.getOrParse('skill', file, report, async (reportDiagnostic) =>
    omitKey('body', await parse(reportDiagnostic)),
  )
  return metadata && withLazyProperty('body', metadata, () => readBody(file))
}

/** Reads an agent file. With `cache`, the prompt is read lazily. */
export async function readAgent(
  file: string,
  { plugin, variables }: Provenance,
  report: Report,
  cache?: ParseCache,
): Promise<AgentFile | undefined> {
  const parse = async (reportDiagnostic: Report): Promise<AgentFile | undefined> => {
    const text = readMarkdown(file, reportDiagnostic)
    return text === undefined ? undefined : parseAgent(text, reportDiagnostic, plugin && getMarkdownStem(file))
  }
  if (!cache) {
    const agent = await parse(report)
    return agent && { ...agent, prompt: fillVariables(agent.prompt, variables) }
  }
  const metadata = await cache.getOrParse('agent', file, report, async (reportDiagnostic) =>
    omitKey('prompt', await parse(reportDiagnostic)),
  )
  return metadata && withLazyProperty('prompt', metadata, () => fillVariables(readBody(file), variables))
}

function readBody(file: string): string {
  const text = readText(file)
  if (text === undefined) throw new UserError('definition-gone', `${file} no longer exists. Run /reload-plugins.`)
  return stripFrontMatter(text).trim()
}

function omitKey<Key extends keyof Source, Source>(
  key: Key,
  source: Source | undefined,
): Omit<Source, Key> | undefined {
  if (!source) return undefined
  const { [key]: _omitted, ...rest } = source
  return rest
}

function withLazyProperty<Key extends string, Metadata>(
  key: Key,
  metadata: Metadata,
  read: () => string,
): Metadata & Record<Key, string> {
  let text: string | undefined
  const lazy = { enumerable: true, get: (): string => (text ??= read()) }
  return Object.defineProperty({ ...metadata }, key, lazy) as Metadata & Record<Key, string>
}
