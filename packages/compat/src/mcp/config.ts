import * as z from 'zod/mini'
import { isRecord } from '../json/index.ts'

/** Users write ports and booleans without quotes. */
const CoercedString = z.pipe(z.union([z.string(), z.number(), z.boolean()]), z.transform(String))
const StringRecord = z._default(z.record(z.string(), CoercedString), {})

const Milliseconds = z.optional(z.pipe(z.pipe(CoercedString, z.transform(Number)), z.number().check(z.gte(0))))

const ToolPolicy = z.object({ name: z.string(), permission_policy: z.optional(z.string()) })

const common = {
  description: z.optional(z.string()),
  disabled: z.optional(z.boolean()),
  alwaysLoad: z.optional(z.boolean()),
  /** The timeout of one tool call, in milliseconds. */
  timeout: Milliseconds,
  startupTimeout: Milliseconds,
  enabledTools: z.optional(z.array(z.string())),
  disabledTools: z.optional(z.array(z.string())),
  /** The Agent SDK's policies. Other clients keep a list of names under this key. */
  tools: z._default(z.array(z.union([z.string(), ToolPolicy])), []),
}

const Stdio = z.object({
  ...common,
  type: z.literal('stdio'),
  command: z.string().check(z.minLength(1)),
  args: z._default(z.array(CoercedString), []),
  env: StringRecord,
  envFile: z.optional(z.string()),
  cwd: z.optional(z.string()),
})

const Remote = z.object({
  ...common,
  /** The default is streamable HTTP, with a fallback to SSE if the server rejects it. */
  type: z.optional(z.enum(['http', 'sse', 'ws'])),
  url: z.string(),
  headers: StringRecord,
  headersHelper: z.optional(z.string()),
  oauth: z.optional(
    z.object({
      clientId: z.optional(z.string()),
      clientMetadataUrl: z.optional(z.string()),
      callbackPort: z.optional(z.int().check(z.gte(1), z.lte(65_535))),
      authServerMetadataUrl: z.optional(z.string()),
      scopes: z.optional(z.string()),
    }),
  ),
})

/** The server runs in the process that drives Reins through the Agent SDK. */
const Sdk = z.object({ ...common, type: z.literal('sdk') })

export type StdioConfig = z.infer<typeof Stdio>
export type RemoteConfig = z.infer<typeof Remote>
export type ServerConfig = StdioConfig | RemoteConfig | z.infer<typeof Sdk>

export interface ServerConfigIssue {
  type: 'unknown_type' | 'invalid_config'
  message: string
}

const SCHEMAS = new Map<unknown, z.ZodMiniType<ServerConfig>>([
  ['stdio', Stdio],
  ['http', Remote],
  ['sse', Remote],
  ['ws', Remote],
  ['sdk', Sdk],
])

const EXPECTED: Record<string, string> = {
  record: 'an object',
  object: 'an object',
  array: 'a list',
  string: 'a string',
}

export const isRemote = (config: ServerConfig): config is RemoteConfig => 'url' in config

export function parseServer(raw: unknown): { config: ServerConfig } | { issue: ServerConfigIssue } {
  if (!isRecord(raw)) return createInvalidResult('it must be an object')
  const fields = Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null && value !== undefined))
  const declared = typeof fields['type'] === 'string' ? normalizeTransportType(fields['type']) : fields['type']
  const type = declared ?? ('command' in fields ? 'stdio' : undefined)
  if (type === undefined && !('url' in fields)) return createInvalidResult('it needs a "command" or a "url"')
  const schema = type === undefined ? Remote : SCHEMAS.get(type)
  if (!schema) return { issue: { type: 'unknown_type', message: '"type" must be stdio, http, sse or ws' } }
  const { data, error } = schema.safeParse({ ...fields, type })
  if (data) return { config: data }
  const [issue] = error.issues
  const expected = issue?.code === 'invalid_type' ? (EXPECTED[issue.expected] ?? `a ${issue.expected}`) : undefined
  return createInvalidResult(`"${issue?.path.join('.')}" ${expected ? `must be ${expected}` : 'is not valid'}`)
}

/** Returns a file's servers by name, and the path of the key that contains them. Many files have no wrapper key. */
export function extractServers(value: unknown): { path: string[]; servers: unknown } {
  const isServer = (inner: unknown): boolean =>
    isRecord(inner) && (typeof inner['command'] === 'string' || typeof inner['url'] === 'string')
  if (!isRecord(value)) return { path: [], servers: value }
  const key = ['mcpServers', 'servers'].find((wrapper) => wrapper in value && !isServer(value[wrapper]))
  if (key) return { path: [key], servers: value[key] ?? {} }
  return { path: [], servers: Object.fromEntries(Object.entries(value).filter(([name]) => !name.startsWith('$'))) }
}

const normalizeTransportType = (type: string): string => type.toLowerCase().replace(/^streamable[-_]?http$/, 'http')

const createInvalidResult = (message: string): { issue: ServerConfigIssue } => ({
  issue: { type: 'invalid_config', message },
})
