import { LIMITS } from '../diagnostics/index.ts'
import { isRecord } from '../json/index.ts'

/** An in-process handler, as registered by the Agent SDK. Returns what a command would print as JSON. */
export type HookCallback = (input: Record<string, unknown>, signal: AbortSignal) => Promise<unknown>

interface Fields {
  command: { command: string; args?: string[]; async?: boolean; asyncRewake?: boolean; shell?: string }
  http: { url: string; headers?: Record<string, string>; allowedEnvVars?: string[] }
  prompt: { prompt: string; model?: string; continueOnBlock?: boolean }
  agent: { prompt: string; model?: string }
  mcp_tool: { server: string; tool: string; input?: Record<string, unknown> }
  callback: { run: HookCallback }
}

interface CommonFields {
  if?: string
  /** In seconds. */
  timeout?: number
  statusMessage?: string
  once?: boolean
}

export type HandlerType = keyof Fields

export type Handler<Type extends HandlerType = HandlerType> = {
  [Each in Type]: { type: Each } & Fields[Each] & CommonFields
}[Type]

interface FieldSchema {
  expected: string
  isValid(value: unknown): boolean
  required?: true
}

const isString = (value: unknown): value is string => typeof value === 'string'

const STRING: FieldSchema = { expected: 'a string', isValid: isString }
const REQUIRED_STRING: FieldSchema = {
  expected: 'a string',
  isValid: (value) => isString(value) && value.trim() !== '',
  required: true,
}
const BOOLEAN: FieldSchema = { expected: 'true or false', isValid: (value) => typeof value === 'boolean' }
const STRING_LIST: FieldSchema = {
  expected: 'a list of strings',
  isValid: (value) => Array.isArray(value) && value.every(isString),
}

const COMMON: Record<keyof CommonFields, FieldSchema> = {
  if: STRING,
  timeout: { expected: 'a number of seconds above 0', isValid: (value) => typeof value === 'number' && value > 0 },
  statusMessage: STRING,
  once: BOOLEAN,
}

const SCHEMAS: { [Type in HandlerType]: Record<keyof Fields[Type], FieldSchema> } = {
  command: {
    command: {
      expected: `a string of at most ${LIMITS.hookCommandBytes} bytes`,
      isValid: (value) => REQUIRED_STRING.isValid(value) && Buffer.byteLength(String(value)) <= LIMITS.hookCommandBytes,
      required: true,
    },
    args: STRING_LIST,
    async: BOOLEAN,
    asyncRewake: BOOLEAN,
    shell: { expected: '"bash" or "powershell"', isValid: (value) => value === 'bash' || value === 'powershell' },
  },
  http: {
    url: {
      expected: 'an http or https URL',
      isValid: (value) => isString(value) && /^https?:/i.test(value) && URL.canParse(value),
      required: true,
    },
    headers: {
      expected: 'an object of strings',
      isValid: (value) => isRecord(value) && Object.values(value).every(isString),
    },
    allowedEnvVars: STRING_LIST,
  },
  prompt: { prompt: REQUIRED_STRING, model: STRING, continueOnBlock: BOOLEAN },
  agent: { prompt: REQUIRED_STRING, model: STRING },
  mcp_tool: { server: REQUIRED_STRING, tool: REQUIRED_STRING, input: { expected: 'an object', isValid: isRecord } },
  callback: { run: { expected: 'a function', isValid: (value) => typeof value === 'function', required: true } },
}

const isHandlerType = (type: unknown): type is HandlerType => isString(type) && Object.hasOwn(SCHEMAS, type)

export interface FieldIssue {
  key: string
  expected: string
}

/** An invalid optional field is dropped, so that a guard still runs. An invalid required field yields no handler. */
export function parseHandler(raw: Record<string, unknown>): { handler?: Handler; issues: FieldIssue[] } {
  const rawType = raw['type'] ?? ('command' in raw ? 'command' : undefined)
  const type = isString(rawType) ? rawType.trim().toLowerCase() : rawType
  if (!isHandlerType(type)) return { issues: [{ key: 'type', expected: 'command, http, prompt, agent or mcp_tool' }] }
  const fields: Record<string, unknown> = {}
  const issues: FieldIssue[] = []
  for (const [key, schema] of Object.entries<FieldSchema>({ ...SCHEMAS[type], ...COMMON })) {
    const value = raw[key] ?? undefined
    const issue = { key, expected: schema.expected }
    if (schema.isValid(value)) fields[key] = value
    // Without `args`, the executable would run through the shell and behave differently.
    else if (schema.required || (key === 'args' && value !== undefined)) return { issues: [issue] }
    else if (value !== undefined) issues.push(issue)
  }
  return { handler: { type, ...fields } as Handler, issues }
}

/** Returns a short description of `handler`. */
export function describeHandler(handler: Handler): string {
  switch (handler.type) {
    case 'command':
      return [handler.command, ...(handler.args ?? [])].join(' ')
    case 'http': {
      // The path and query of a URL often contain a secret.
      const { origin } = new URL(handler.url)
      return `POST ${origin}`
    }
    case 'prompt':
    case 'agent':
      return `${handler.type}: ${handler.prompt}`
    case 'mcp_tool':
      return `${handler.server}: ${handler.tool}`
    case 'callback':
      return 'callback'
  }
}
