import type { Context } from '@deepseek-ai/cordis'
import { describeHandler, parseHooks } from '@reins/compat/hooks'
import { isRecord } from '@reins/compat/json'
import { getTrustScope, Project, setTrust } from '@reins/config'
import { mcpServers, type ServerListing } from '../servers/index.ts'
import { runDoctorChecks } from './doctor.ts'

type LabeledValue = [name: string, value: string]

/** The content of the trust prompt that a front end shows for an untrusted project. */
export interface TrustPromptContent {
  /** The directory that accepting the prompt trusts. */
  directory: string
  introduction: string
  /** The configuration that trusting would enable, grouped by file. */
  pendingTrust: { file: string; lines: LabeledValue[] }[]
  /** Trusts the project and approves the MCP servers as displayed. Applies to `Project` objects created afterwards. */
  accept(): Promise<void>
}

export async function createTrustPrompt(
  ctx: Context,
  { options, paths, directory }: Project,
): Promise<TrustPromptContent> {
  // Use a separate `Project`: the doctor checks report every disabled item, which the conversation should not display.
  const inspected = new Project(options, paths)
  await runDoctorChecks(ctx, inspected)
  const mcp = await mcpServers(ctx)
  const servers = (await mcp?.survey(inspected))?.filter(({ state }) => state === 'held') ?? []
  const byFile = Map.groupBy(listPendingTrust(inspected, servers), ({ file }) => file ?? 'Elsewhere')
  return {
    directory: getTrustScope(directory),
    introduction:
      byFile.size > 0
        ? 'Trusting it enables the following, and anything added to these files later.'
        : 'It has nothing to run now. Trusting it lets Reins run git here, and any hooks or servers that are added later.',
    pendingTrust: [...byFile].map(([file, found]) => ({ file, lines: found.flatMap(({ lines }) => lines) })),
    async accept() {
      await setTrust(paths, directory, true)
      await mcp?.approve(new Project(options, paths), servers)
    },
  }
}

function listPendingTrust(
  { settings, diagnostics }: Project,
  servers: ServerListing[],
): { file: string | undefined; lines: LabeledValue[] }[] {
  const listed = new Set<string | undefined>([...settings.layers, ...servers].map(({ file }) => file))
  return [
    ...settings.layers.map(({ file, pendingTrust }) => ({ file, lines: describePendingSettings(pendingTrust) })),
    ...servers.map(({ file, name, summary, details }) => ({
      file,
      lines: [[`MCP server ${name}`, [summary, ...details].join('\n')] satisfies LabeledValue],
    })),
    ...diagnostics
      .filter(({ kind, file, waiting }) => kind === 'held' && (waiting || !listed.has(file)))
      // The doctor checks run concurrently, so they report in no fixed order.
      .toSorted((a, b) => (a.file ?? '').localeCompare(b.file ?? ''))
      .map(({ file, message, waiting }) => ({
        file,
        lines: waiting ? describePendingSettings(waiting) : [['pending trust', message] satisfies LabeledValue],
      })),
  ].filter(({ lines }) => lines.length > 0)
}

function describePendingSettings(pendingSettings: Record<string, unknown>): LabeledValue[] {
  return Object.entries(pendingSettings).flatMap(([key, value]) =>
    key === 'hooks' ? describeHooks(value) : flattenSetting(key, value),
  )
}

function describeHooks(raw: unknown): LabeledValue[] {
  return parseHooks(raw).hooks.flatMap(({ event, matcher, handler }): LabeledValue[] => {
    const name = `${event} hook${matcher && ` (${matcher})`}`
    // Show the full handler, because a summary omits its URL and the environment variables that it sends.
    return handler.type === 'command' ? [[name, describeHandler(handler)]] : [[name, JSON.stringify(handler)]]
  })
}

function flattenSetting(name: string, value: unknown): LabeledValue[] {
  if (isRecord(value)) return Object.entries(value).flatMap(([key, inner]) => flattenSetting(`${name}.${key}`, inner))
  if (Array.isArray(value) && value.some(isRecord)) return value.flatMap((inner) => flattenSetting(name, inner))
  return [[name, typeof value === 'string' ? value : JSON.stringify(value)]]
}
