import * as z from 'zod/mini'
import type { Report } from '../diagnostics/index.ts'
import { isRecord } from '../json/index.ts'

const createSchema = () =>
  z.object({
    command: z.string().check(z.minLength(1)),
    extensionToLanguage: z.record(z.string(), z.string()),
    args: z._default(z.array(z.string()), []),
    env: z._default(z.record(z.string(), z.string()), {}),
    initializationOptions: z.optional(z.unknown()),
    settings: z.optional(z.unknown()),
    workspaceFolder: z.optional(z.string()),
    startupTimeout: z.optional(z.number()),
    shutdownTimeout: z.optional(z.number()),
    restartOnCrash: z._default(z.boolean(), true),
    maxRestarts: z.optional(z.number()),
    diagnostics: z._default(z.boolean(), true),
  })

export type LanguageServer = { name: string } & z.infer<ReturnType<typeof createSchema>>

/** Parses `.lsp.json` or `lspServers`. An invalid server is omitted, and the others are kept. */
export function parseLanguageServers(raw: Record<string, unknown>, report: Report): LanguageServer[] {
  const server = createSchema()
  return Object.entries(isRecord(raw['lspServers']) ? raw['lspServers'] : raw).flatMap(([name, fields]) => {
    const { data, error } = server.safeParse(fields)
    if (data) return { name, ...data }
    const field = error?.issues[0]?.path.join('.') || 'command'
    report({ kind: 'broken', message: `The language server "${name}" is skipped: "${field}" is missing or not valid.` })
    return []
  })
}
