import { appendFileSync, mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { printWarning, resolvePath } from '@reins/base'
import { type Flags, type Project, splitWords } from '@reins/config'

/** Writes each event as a JSON line. `--debug=reply,retry` includes only those kinds; `--debug=!chunk` excludes one. */
export function startDebugLog(ctx: Context, project: Project, flags: Flags): void {
  const { paths, options, diagnostics } = project
  const configuredPath = flags.debugFile ?? options.env['CLAUDE_CODE_DEBUG_LOGS_DIR']
  const file = configuredPath
    ? resolvePath(configuredPath, options.cwd, paths.home)
    : join(paths.reinsHome, 'debug', `${Date.now()}-${process.pid}.jsonl`)
  const filter = typeof flags.debug === 'string' ? splitWords([flags.debug]) : []
  const includedKinds = filter.filter((kind) => !kind.startsWith('!'))
  const writeEntry = (entry: { type: string; [field: string]: unknown }): void => {
    if (filter.includes(`!${entry.type}`) || (includedKinds.length > 0 && !includedKinds.includes(entry.type))) return
    appendFileSync(file, `${JSON.stringify({ at: new Date(), ...ctx.root.models.mask(project, entry) })}\n`)
  }
  mkdirSync(dirname(file), { recursive: true })
  // The log contains prompts and file contents, so it has the same file mode as a saved conversation.
  appendFileSync(file, '', { mode: 0o600 })
  if (!configuredPath) printWarning(`Logging to ${file}`)
  for (const diagnostic of diagnostics) writeEntry({ type: 'diagnostic', ...diagnostic })
  ctx.on('reins/event', ({ id }, event) => writeEntry({ conversation: id, ...event }))
}
