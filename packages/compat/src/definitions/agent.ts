import type { Report } from '../diagnostics/index.ts'
import { getValueAtPath, isRecord } from '../json/index.ts'
import { FrontMatter, parseDocument } from '../markdown/index.ts'
import { hasTooManyTools, readEffort, readModel, readProse, readToolList, reportMisspellings } from './fields.ts'

const MODES = ['default', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions', 'manual'] as const
const CACHE_TTLS = ['5m', '1h'] as const
const COLORS = ['red', 'blue', 'green', 'yellow', 'purple', 'orange', 'pink', 'cyan'] as const

/** A parsed agent file. */
export interface AgentFile {
  name: string
  description: string
  /** The agent's system prompt. */
  prompt: string
  /** Names or rules, such as `Agent(a, b)`. Undefined means every tool, and an empty list none. */
  tools?: string[] | undefined
  disallowedTools?: string[] | undefined
  /** Undefined inherits the parent's model. */
  model?: string | undefined
  effort?: string | undefined
  permissionMode?: Exclude<(typeof MODES)[number], 'manual'> | undefined
  maxTurns?: number | undefined
  /** The skills to preload. */
  skills?: string[] | undefined
  /** An entry with a `config` (not yet validated) defines an inline server. One without refers to a project server. */
  mcpServers?: { name: string; config?: unknown }[] | undefined
  /** Not yet validated. */
  hooks?: unknown
  memory?: 'user' | 'project' | 'local' | undefined
  background?: boolean | undefined
  isolation?: 'worktree' | undefined
  color?: (typeof COLORS)[number] | undefined
  initialPrompt?: string | undefined
  /** The value of `experimental.cacheTtl`. */
  cacheTtl?: (typeof CACHE_TTLS)[number] | undefined
}

const KEYS = [
  'name',
  'description',
  'tools',
  'disallowedTools',
  'model',
  'effort',
  'permissionMode',
  'maxTurns',
  'skills',
  'mcpServers',
  'hooks',
  'memory',
  'background',
  'isolation',
  'color',
  'initialPrompt',
  'experimental',
]

/** A file without `name` is treated as documentation, unless `fileName` supplies the name, as it does in a plugin. */
export async function parseAgent(text: string, report: Report, fileName?: string): Promise<AgentFile | undefined> {
  const document = await parseDocument(text, KEYS, report)
  if (!document) return undefined
  const { frontMatter, body } = document
  const name = frontMatter.getString('name') ?? fileName
  if (name !== undefined) return buildAgent(name, frontMatter, body)
  report({ kind: 'ignored', message: 'Not an agent: the front matter has no "name".' })
  return undefined
}

/** Parses one entry of `--agents`. */
export function parseAgentJson(name: string, fields: unknown, report: Report): AgentFile | undefined {
  if (isRecord(fields) && typeof fields['prompt'] === 'string') {
    return buildAgent(name, new FrontMatter(new Map(Object.entries(fields)), report), fields['prompt'])
  }
  report({ kind: 'broken', message: `The agent "${name}" needs a "prompt".` })
  return undefined
}

function buildAgent(name: string, frontMatter: FrontMatter, body: string): AgentFile | undefined {
  if (/^-|[:\p{Cc}]/u.test(name)) {
    const message = `Skipped: an agent's name may not start with "-", or contain ":" or a line break.`
    frontMatter.report('name', { kind: 'broken', message })
    return undefined
  }
  const tools = readToolList(frontMatter, 'tools')
  const disallowedTools = readToolList(frontMatter, 'disallowedTools')
  if (hasTooManyTools(frontMatter, tools, disallowedTools)) return undefined
  reportMisspellings(frontMatter, KEYS, { allowedtools: 'tools' })
  const mode = frontMatter.getEnum('permissionMode', MODES)
  return {
    name,
    description: readProse(frontMatter, 'description') ?? '',
    prompt: body.trim(),
    tools: tools?.includes('*') ? undefined : tools,
    disallowedTools,
    model: readModel(frontMatter),
    effort: readEffort(frontMatter),
    permissionMode: mode === 'manual' ? 'default' : mode,
    maxTurns: readMaxTurns(frontMatter),
    skills: frontMatter.getList('skills'),
    mcpServers: readMcpServers(frontMatter),
    hooks: frontMatter.getValue('hooks'),
    memory: frontMatter.getEnum('memory', ['user', 'project', 'local']),
    background: frontMatter.getBoolean('background'),
    isolation: frontMatter.getEnum('isolation', ['worktree']),
    color: COLORS.find((color) => color === frontMatter.getString('color')?.toLowerCase()),
    initialPrompt: frontMatter.getString('initialPrompt'),
    cacheTtl: CACHE_TTLS.find((ttl) => ttl === getValueAtPath(frontMatter.getValue('experimental'), ['cacheTtl'])),
  }
}

function readMaxTurns(frontMatter: FrontMatter): number | undefined {
  const text = frontMatter.getString('maxTurns')
  if (text === undefined) return undefined
  return /^[1-9]\d*$/.test(text) ? Number(text) : frontMatter.reportInvalidValue('maxTurns', 'a positive integer')
}

function readMcpServers(frontMatter: FrontMatter): AgentFile['mcpServers'] {
  const value = frontMatter.getValue('mcpServers')
  if (value === undefined) return undefined
  const entries: unknown[] = typeof value === 'string' ? (frontMatter.getList('mcpServers', /,/) ?? []) : [value].flat()
  return entries.flatMap((entry) => {
    if (typeof entry === 'string') return { name: entry }
    return isRecord(entry) ? Object.entries(entry).map(([name, config]) => ({ name, config })) : []
  })
}
