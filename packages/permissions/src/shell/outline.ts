import { resolve } from 'node:path'
import { UNKNOWN } from '@reins/compat/rules'
import { analyzeEffects } from '@reins/compat/shell'
import type { Conversation, ScriptOutline } from '@reins/runtime'
import { listCommandVariants } from './command-rules.ts'
import { concatPath } from './globs.ts'
import { listFunctionBodies, parseScriptInScope } from './index.ts'
import type { ResolvedCommand } from './user-shell/resolve.ts'

export function createScriptOutline(conversation: Conversation, command: ResolvedCommand): ScriptOutline {
  const script = parseScriptInScope(command, conversation)
  // A wrapper function runs what the caller's arguments say.
  const bodies = listFunctionBodies(command, script, conversation, { isWrapperOnly: true }).filter(
    ({ hasArguments }) => hasArguments,
  )
  const scripts = [script, ...bodies.map((body) => body.script)]
  const commands = scripts
    .flatMap((each) => each.commands)
    .map((shellCommand) => ({
      ...shellCommand,
      effects: analyzeEffects(shellCommand.words, shellCommand.isPiped),
    }))
  const uses = commands.flatMap(({ effects, directories }) =>
    (effects.accesses ?? []).map((use) => ({ ...use, directories })),
  )
  const known = [...uses, ...scripts.flatMap(({ redirects }) => redirects)].flatMap(
    ({ operation, path, directories }) =>
      directories.map((directory) => ({ operation, path: concatPath(directory, path) })),
  )
  return {
    commands: commands.map((shellCommand) => ({
      words: shellCommand.words,
      variants: listCommandVariants(shellCommand),
    })),
    files: known
      .filter(({ path }) => !path.includes(UNKNOWN))
      .map(({ operation, path }) => ({ how: operation, path: resolve(path) })),
    isReadOnly:
      !script.unparsableReason &&
      commands.every(({ isPlain, effects }) => isPlain && effects.kind === 'read-only') &&
      known.every(({ operation, path }) => operation !== 'write' || path.startsWith('/dev/')),
    opaqueReason: script.hidesCommand ? (script.unparsableReason ?? 'it cannot be read') : undefined,
  }
}
