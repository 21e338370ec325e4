import { parse as parseToml } from 'smol-toml'
import { getValueAtPath, isRecord, parseLooseJson } from '../json/index.ts'

type Json = Record<string, unknown>

export interface CodexFile {
  /** In the shape of Claude Code's `hooks` key. */
  hooks: Json
  /** The global hooks flag under `[features]`. */
  enabled: boolean | undefined
  /** The hooks that the user has disabled, as `file:event:group:handler`. */
  disabledHooks: string[]
}

/** Parses a `hooks.json` or a `config.toml`. Throws if it is malformed. */
export function parseCodexFile(name: string, text: string): CodexFile {
  const data = name.endsWith('.toml') ? parseToml(text) : parseJson(text)
  const table = getValueAtPath(data, ['hooks'])
  const { state, ...hooks } = isRecord(table) ? table : {}
  const enabled = getValueAtPath(data, ['features', 'hooks']) ?? getValueAtPath(data, ['features', 'codex_hooks'])
  const disabledHooks = Object.keys(isRecord(state) ? state : {}).filter(
    (key) => getValueAtPath(state, [key, 'enabled']) === false,
  )
  return { hooks, enabled: typeof enabled === 'boolean' ? enabled : undefined, disabledHooks }
}

/** Returns the hooks of `file` that Codex would run: its enabled command handlers. */
export function filterEnabledCodexHooks(file: string, hooks: Json, disabledHooks: readonly string[]): Json {
  const filterGroup = (event: string, group: unknown, index: number): unknown => {
    if (!isRecord(group) || !Array.isArray(group['hooks'])) return group
    const key = `${file}:${event.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase()}:${index}`
    const handlers = group['hooks']
      .filter((_handler, position) => !disabledHooks.includes(`${key}:${position}`))
      .filter((handler) => !['prompt', 'agent'].includes(String(getValueAtPath(handler, ['type']))))
      .map((handler: unknown) => (isRecord(handler) ? { timeout: handler['timeoutSec'], ...handler } : handler))
    return { ...group, hooks: handlers }
  }
  return Object.fromEntries(
    Object.entries(hooks).map(([event, groups]) => [
      event,
      Array.isArray(groups) ? groups.map((group, index) => filterGroup(event, group, index)) : groups,
    ]),
  )
}

/** Codex edits files with a single tool whose `command` is a patch, and its hooks look for paths in that patch. */
export function toCodexPayload(payload: Json, model: string): Json {
  const common = { ...payload, model, turn_id: payload['prompt_id'] }
  const { tool_name: tool, tool_input: input } = payload
  if (tool === 'apply_patch' && isRecord(input)) return { ...common, tool_input: { ...input, command: input['input'] } }
  if ((tool !== 'Edit' && tool !== 'Write') || !isRecord(input)) return common
  const prefixLines = (sign: string, key: string): string[] =>
    String(input[key])
      .replace(/\n$/, '')
      .split('\n')
      .map((line) => sign + line)
  const path = String(input['file_path'])
  const directory = `${String(payload['cwd'])}/`
  const displayPath = path.startsWith(directory) ? path.slice(directory.length) : path
  const change =
    tool === 'Write'
      ? [`*** Add File: ${displayPath}`, ...prefixLines('+', 'content')]
      : [`*** Update File: ${displayPath}`, '@@', ...prefixLines('-', 'old_string'), ...prefixLines('+', 'new_string')]
  const command = ['*** Begin Patch', ...change, '*** End Patch'].join('\n')
  return { ...common, tool_name: 'apply_patch', tool_input: { ...input, command } }
}

function parseJson(text: string): Json {
  const { value, issue } = parseLooseJson(text)
  if (issue) throw new SyntaxError(`Line ${issue.line}: ${issue.message}`)
  if (!isRecord(value)) throw new SyntaxError('Expected a JSON object.')
  return value
}
