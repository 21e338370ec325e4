// What the names of parameters mean, beyond what a schema states.
import { isRecord } from '@reins/compat/json'
import { normalizeName } from './names.ts'
import type { Schema } from './schema.ts'

/** Other agents' names for a parameter. `TOOL.PARAMETER` limits an entry to one tool. */
const PARAMETER_ALIASES = new Map(
  Object.entries({
    file_path: 'path file filename absolute_path target_file notebook_path',
    filePath: 'path file',
    notebook_path: 'path file_path',
    path: 'file_path directory dir dir_path',
    old_string: 'old_str old_text old_content old search find',
    new_string: 'new_str new_text new_content new replace replacement',
    command: 'cmd',
    run_in_background: 'is_background background',
    url: 'uri',
    query: 'q search_query search_term',
    task_id: 'id bash_id shell_id agent_id',
    taskId: 'id',
    'apply_patch.input': 'patch patch_text command diff',
    'Agent.subagent_type': 'agent_type agent',
    'Bash.timeout': 'timeout_ms',
    'Glob.pattern': 'glob glob_pattern',
    'Grep.pattern': 'regex query',
    'Grep.glob': 'include include_pattern file_pattern',
    'Grep.head_limit': 'limit max_results',
    'Grep.-i': 'ignore_case case_insensitive',
    'Grep.-n': 'line_numbers',
    'Grep.-A': 'after_context',
    'Grep.-B': 'before_context',
    'Read.offset': 'start_line',
    'Skill.skill': 'name skill_name command',
    'Skill.args': 'arguments',
    'Write.content': 'contents text file_text file_content',
  }).map(([parameter, aliases]) => [parameter, aliases.split(' ').map(normalizeName)]),
)

/** What a server's parser leaves in a key, from the formats of GLM, Gemma and Qwen. */
const TEMPLATE_TAG = /<\/?arg_(?:key|value)>|<\|"\|>|^<?parameter=/g
/** Fields in which a model explains its call. */
const COMMENTARY_FIELD =
  /^(?:description|explanation|justification|reason(?:ing)?|rationale|thoughts?|purpose|intent|taskprogress)$/
/** An empty list in such a field may mean "none", where omitting it means "all". */
const RESTRICTING_FIELD = /tool|allow|only|include/
const EXECUTED_FIELD = /command|cmd|script|shell|sql|query|ur[il]/i
const PATH_FIELD = /path|file|dir|cwd/i
const PAYLOAD_FIELD = /^(?:contents?|body|data|payload|text|value)$|json/i
const JSON_FILE = /(?:json[c5]?|\.(?:ipynb|webmanifest|map|har|lock))$/i
/** A file that often contains a JSON object. In a source file, an object is more likely a wrapper around the text. */
const POSSIBLE_JSON_FILE = /(?:\.(?:txt|ya?ml|conf(?:ig)?|cfg)|(?:^|\/)\.?[^./]+)$/i

/** Returns the one member of `parameters` that `key` stands for. Aliases apply only if `toolName` is given. */
export function findParameter(key: string, parameters: string[], toolName: string | undefined): string | undefined {
  const normalized = normalizeName(key.replaceAll(TEMPLATE_TAG, ''))
  // Letter case distinguishes one-letter options: `-c` is not `-C`.
  const respellings = parameters.filter(
    (name) => normalizeName(name) === normalized && (normalized.length > 1 || name.at(-1) === key.at(-1)),
  )
  const hasAlias = (name: string): boolean =>
    (PARAMETER_ALIASES.get(`${toolName}.${name}`) ?? PARAMETER_ALIASES.get(name))?.includes(normalized) ?? false
  const matches = respellings.length > 0 || toolName === undefined ? respellings : parameters.filter(hasAlias)
  return matches.length === 1 ? matches[0] : undefined
}

/** Whether a call means the same without the undeclared field `key`. */
export function isHarmlessField(key: string, value: unknown): boolean {
  const normalized = normalizeName(key)
  if (value === null || value === '') return true
  if (typeof value === 'object') return Object.keys(value).length === 0 && !RESTRICTING_FIELD.test(normalized)
  if (typeof value !== 'string') return normalized === 'requiresapproval' && value === false
  return normalized === 'encoding' ? /^utf-?8$/i.test(value) : COMMENTARY_FIELD.test(normalized)
}

/** The position of a value in the arguments. */
export interface Field {
  key: string
  isRequired: boolean
  /** The object that contains the field, or undefined for an item of the array `key`. */
  parent: Record<string, unknown> | undefined
}

/**
 * Returns the text that a server most likely parsed into `value`, for a field that takes a string. Returns undefined if
 * the field gives no reason to expect such text.
 */
export function toFieldText(value: unknown, { key, isRequired, parent }: Field, schema: Schema): string | undefined {
  const text = JSON.stringify(value)
  if (typeof value === 'number' || JSON.isRawJSON(value)) return /command|cmd/i.test(key) ? undefined : text
  if (value === null || EXECUTED_FIELD.test(key) || PATH_FIELD.test(key)) return undefined
  // In an optional field, `false` may mean that the field does not apply.
  if (typeof value === 'boolean') return isRequired ? text : undefined
  if (!parent) return undefined
  const path = parent['file_path'] ?? parent['path']
  if (typeof path !== 'string') {
    const mentionsJson = /json/i.test(JSON.stringify([schema['description'], schema['contentMediaType']]))
    return mentionsJson || (isRecord(value) && PAYLOAD_FIELD.test(key)) ? text : undefined
  }
  if (!JSON_FILE.test(path) && !(isRecord(value) && POSSIBLE_JSON_FILE.test(path))) return undefined
  if (key === 'content') return `${JSON.stringify(value, null, 2)}\n`
  return key === 'old_string' || key === 'new_string' ? text : undefined
}
