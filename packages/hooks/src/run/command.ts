import { createHash } from 'node:crypto'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { type Environment, listDirectory, omitInvalidVariables, runProcess, statIfPresent } from '@reins/base'
import { type Handler, HOOK_EVENTS, type HookOutput } from '@reins/compat/hooks'
import { getValueAtPath } from '@reins/compat/json'
import { childEnvironment, readEnv } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import type { Hook } from '../config/hooks.ts'
import { getHookVariables, resolveHookDirectory } from '../command/working-directory.ts'
import { getHookId } from '../state.ts'
import { createIsolationVariables } from '../trust/environment.ts'
import { buildExecArgv, buildShellArgv } from '../command/command-line.ts'
import type { HookInvocation } from './run.ts'

/** Far above the retained size, so that a blocking hook with a long test log still reaches its exit code. */
const MAX_PRINTED_BYTES = 2 ** 30

export async function runCommandHook(handler: Handler<'command'>, run: HookInvocation): Promise<HookOutput> {
  const { conversation, hook, payload, signal } = run
  const { project } = conversation
  const variables = getHookVariables(project, hook.source)
  const options = Object.entries(hook.source.options ?? {})
  const cwd = resolveHookDirectory(project, hook.source, conversation.directory)
  // A failed hook does not block, so deleting the directory would otherwise disable every PreToolUse hook.
  if (hook.event === 'PreToolUse' && !statIfPresent(cwd)) {
    return { exitCode: 2, stdout: '', stderr: `It cannot check the call, because ${cwd} no longer exists.` }
  }
  const [file = '', ...args] = handler.args
    ? buildExecArgv(handler, variables, hook.source)
    : await buildShellArgv(handler, variables, project.env)
  const envFile = HOOK_EVENTS[hook.event].envFile && createEnvFile(conversation, hook)
  const env = {
    ...omitTelemetryVariables(childEnvironment(conversation)),
    ...createIsolationVariables(project, cwd),
    ...omitInvalidVariables(
      Object.fromEntries(
        options.map(([key, value]) => [`CLAUDE_PLUGIN_OPTION_${key.toUpperCase().replace(/\W/g, '_')}`, value]),
      ),
      (message) => project.report({ kind: 'broken', message }),
    ),
    ...variables,
    PWD: cwd,
    // With SHLVL unset, bash treats a socket on stdin as a remote login and reads ~/.bashrc.
    SHLVL: String(readEnv(project.env, 'SHLVL') || 1),
    CLAUDE_CODE_CHILD_SESSION: '1',
    CLAUDE_EFFORT: getValueAtPath(payload, ['effort', 'level'])?.toString(),
    CLAUDE_ENV_FILE: envFile?.path,
  }
  const result = await runProcess(file, args, {
    cwd,
    env,
    signal,
    maxPrinted: MAX_PRINTED_BYTES,
    preferPosixSpawn: true,
    input: `${JSON.stringify(payload)}\n`,
  })
  envFile?.finish(!signal.aborted)
  return { ...result, stderr: [result.failure, result.stderr].filter(Boolean).join(' ') }
}

const omitTelemetryVariables = (env: Environment): Environment =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('OTEL_')))

/**
 * Commands source these files in name order, so the latest assignment to a variable takes precedence. Each run of a
 * hook replaces its previous file, so that `PATH` does not grow with every resume.
 */
function createEnvFile({ main }: Conversation, hook: Hook): { path: string; finish(isComplete: boolean): void } {
  const directory = join(main.record.directory, 'env')
  const suffix = `-${createHash('sha256').update(getHookId(hook)).digest('hex').slice(0, 8)}.sh`
  const earlier = listDirectory(directory).filter((name) => name.endsWith(suffix))
  const path = join(directory, `${Math.round((performance.timeOrigin + performance.now()) * 1000)}${suffix}`)
  mkdirSync(directory, { recursive: true, mode: 0o700 })
  writeFileSync(path, '', { mode: 0o600 })
  return {
    path,
    finish(isComplete) {
      const isKept = isComplete && statIfPresent(path)?.size
      for (const stale of isKept ? earlier.map((name) => join(directory, name)) : [path]) rmSync(stale, { force: true })
    },
  }
}
