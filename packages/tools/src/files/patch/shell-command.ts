// `apply_patch` as a Bash command. Reins applies the patch itself, and starts no shell.
import { basename } from 'node:path'
import { statIfPresent, UserError } from '@reins/base'
import { parseCommand } from '@reins/permissions'
import { extractText, type ToolCall, type ToolResult } from '@reins/runtime'
import { resolveToolPath } from '../paths.ts'
import { type PatchRequest, patchTool, runPatch } from './tool.ts'

const PROGRAM = /apply_?patch/
const FUNCTION_DEFINITION = /\bfunction\s+apply_?patch\b|\bapply_?patch\s*\(\)/
/** A shell word without expansions. */
const WORD = String.raw`(?:'[^']*'|"(?:[^"\\$\x60]|\\[^])*"|\\[^\n]|[^\s'"\\$\x60;&|<>(){}*?[#])+`
const CD = new RegExp(String.raw`^cd[ \t]+(${WORD})[ \t]*&&\s*`)
const ARGUMENT = new RegExp(String.raw`^apply_?patch[ \t]+(${WORD})$`)
const REDIRECT = String.raw`<<(?<dash>-?)[ \t]*(?<quote>['"]?)(?<escape>\\?)(?<delimiter>[\w-]+)\k<quote>[ \t]*`
const HERE_DOCUMENT_HEADS = [
  new RegExp(String.raw`^apply_?patch[ \t]*${REDIRECT}$`),
  new RegExp(String.raw`^cat[ \t]*${REDIRECT}\|[ \t]*apply_?patch[ \t]*$`),
]

/** Returns the patch if `command` only applies one, optionally after `cd DIR &&`, and needs no shell expansion. */
export function parsePatchCommand(command: string): PatchRequest | undefined {
  if (!PROGRAM.test(command)) return undefined
  const [prefix = '', directory] = CD.exec(command.trim()) ?? []
  const rest = command.trim().slice(prefix.length)
  const argument = ARGUMENT.exec(rest)?.[1]
  const patch = argument === undefined ? parseHereDocument(rest) : unquoteWord(argument)
  return patch === undefined ? undefined : { patch, directory: directory && unquoteWord(directory) }
}

function parseHereDocument(command: string): string | undefined {
  const [head = '', ...rest] = command.split('\n')
  const groups = HERE_DOCUMENT_HEADS.map((pattern) => pattern.exec(head)?.groups).find(Boolean)
  if (!groups) return undefined
  const { dash, quote, escape, delimiter = '' } = groups
  const lines = dash ? rest.map((line) => line.replace(/^\t+/, '')) : rest
  const end = lines.indexOf(delimiter)
  // Like bash, accept a here-document that ends with the input.
  if (end !== -1 && end !== lines.length - 1) return undefined
  const body = (end === -1 ? lines : lines.slice(0, end)).join('\n')
  return quote || escape || !/[$`]|\\[\\\n]/.test(body) ? body : undefined
}

function unquoteWord(word: string): string {
  return word.replace(
    /'([^']*)'|"((?:[^"\\]|\\[^])*)"|\\([^])/g,
    (_match, single?: string, double?: string, escaped?: string) =>
      single ?? escaped ?? double?.replace(/\\(?:([\\"$`])|\n)/g, '$1') ?? '',
  )
}

export async function runPatchCommand(call: ToolCall, request: PatchRequest): Promise<ToolResult> {
  const { conversation } = call
  if (!conversation.tools.has(patchTool.name)) {
    throw new UserError(
      'unknown-tool',
      'apply_patch is not available: Edit or apply_patch is denied or not among your tools.',
    )
  }
  const directory = resolveToolPath(conversation, request.directory ?? '.')
  if (!statIfPresent(directory)?.isDirectory()) throw new UserError('missing', `cd: ${directory} is not a directory.`)
  const result = await runPatch(call, request)
  if (directory === conversation.cwd) return result
  return { ...result, content: `${extractText(result.content)}\nThe working directory is still ${conversation.cwd}.` }
}

/**
 * Denies any other use of `apply_patch` in a command, because an executable of that name would write files unchecked.
 * A project's own script or function of that name may run, unless the command has a patch.
 */
export async function getPatchCommandDenial({ tool, input, conversation }: ToolCall): Promise<string | undefined> {
  if (typeof input['command'] !== 'string' || !PROGRAM.test(input['command'])) return undefined
  const access = tool.access(input, conversation)
  if (access.kind !== 'shell' || access.isEmulated) return undefined
  const { commands } = await parseCommand(conversation, access.command)
  const hasPatch = access.command.includes('*** Begin Patch')
  if (!hasPatch && FUNCTION_DEFINITION.test(access.command)) return undefined
  const names = commands.map(({ words: [program = ''] }) => (hasPatch ? basename(program) : program))
  if (!names.some((name) => /^apply_?patch$/.test(name))) return undefined
  return `Nothing was run. Send apply_patch as a command of its own, after at most one "cd DIR &&", and quote the delimiter so that the patch is literal:\napply_patch <<'EOF'\n*** Begin Patch\n...\n*** End Patch\nEOF`
}
