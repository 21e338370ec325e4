import { toCanonicalToolName } from '@reins/compat/rules'

/** Former names, and other agents' names for a tool with the same meaning. */
const TOOL_ALIASES: Record<string, string[]> = {
  Agent: ['Task'],
  Bash: [
    'shell',
    'shell_command',
    'run_shell_command',
    'run_command',
    'run_terminal_cmd',
    'exec_command',
    'execute_command',
    'execute_bash',
  ],
  Edit: ['edit_file', 'str_replace'],
  Glob: ['GlobTool'],
  Grep: ['GrepTool', 'grep_search', 'search_file_content'],
  Read: ['read_file', 'view_file', 'View', 'NotebookRead'],
  TaskOutput: ['BashOutput', 'AgentOutputTool'],
  TaskStop: ['KillShell', 'KillBash'],
  Write: ['write_file', 'write_to_file'],
}

const MAX_NAME_LENGTH = 300
const MIN_SIMILARITY = 0.5
const MAX_SUGGESTIONS = 3

const TEMPLATE_TOKEN = /<function=|<[^<>]*>|<\/?[\w|]*$|\[(?:TOOL_CALLS|ARGS)\]|\(\)/g
const TEMPLATE_WORD = /^(?:assistant|commentary|analysis|json)$/
const NAMESPACE = /^(?:to=)?(?:(?:functions?|tools?|default_api)[.:/])*/
/** Harmony's channel or content type, from a server that removed the token before it. */
const CHANNEL_SUFFIX = /(?:commentary|analysis|json)+$/

/** Makes letter case and word separators irrelevant to a comparison. */
export const normalizeName = (name: string): string => name.toLowerCase().replace(/[\s_.:/"'`-]/g, '')

/** Returns the members of `toolNames` that `name` may stand for. More than one means that `name` is ambiguous. */
export function matchToolNames(name: string, toolNames: readonly string[]): string[] {
  if (toolNames.includes(name)) return [name]
  const stripped = stripTemplateText(name)
  if (toolNames.includes(stripped)) return [stripped]
  const findMatches = (key: string): string[] =>
    key === '' ? [] : toolNames.filter((toolName) => listSpellings(toolName).includes(key))
  const matches = findMatches(normalizeName(stripped))
  if (matches.length > 0) return matches
  // Only an exact name may precede the suffix, since `read_json` is not `Read`.
  const unsuffixed = stripped.replace(CHANNEL_SUFFIX, '')
  return toolNames.includes(unsuffixed) ? [unsuffixed] : []
}

/** Returns the members of `toolNames` that are most like `name`, for an error message. */
export function suggestToolNames(name: string, toolNames: readonly string[]): string[] {
  const matches = matchToolNames(name, toolNames)
  if (matches.length > 0) return matches.slice(0, MAX_SUGGESTIONS)
  const bigrams = collectBigrams(normalizeName(toCanonicalToolName(stripTemplateText(name))))
  const computeSimilarity = (spelling: string): number => {
    const other = collectBigrams(spelling)
    return (2 * bigrams.intersection(other).size) / (bigrams.size + other.size)
  }
  const similarities = toolNames.map((toolName) => Math.max(...listSpellings(toolName).map(computeSimilarity)))
  const highestSimilarity = Math.max(MIN_SIMILARITY, ...similarities)
  return toolNames.filter((_, index) => similarities[index] === highestSimilarity).slice(0, MAX_SUGGESTIONS)
}

/** Any other text, such as arguments that leaked into the name, is kept, so that the name matches no tool. */
function stripTemplateText(name: string): string {
  if (name.length > MAX_NAME_LENGTH) return ''
  return name
    .replace(TEMPLATE_TOKEN, ' ')
    .split(/[\s>]+/)
    .filter((word) => word !== '' && !TEMPLATE_WORD.test(word))
    .join(' ')
    .replace(NAMESPACE, '')
    .replace(/:\d+$/, '')
}

function listSpellings(toolName: string): string[] {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(toolName) ?? []
  const aliases = Object.hasOwn(TOOL_ALIASES, toolName) ? (TOOL_ALIASES[toolName] ?? []) : []
  return [toolName, ...(tool ? [server + tool, tool] : aliases)].map(normalizeName)
}

const collectBigrams = (word: string): Set<string> =>
  new Set(Array.from({ length: word.length + 1 }, (_, index) => ` ${word} `.slice(index, index + 2)))
