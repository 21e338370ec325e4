import { randomUUID } from 'node:crypto'
import { join } from 'node:path'
import { buildSafePath, type Environment, findRepository, getErrorMessage, shellQuote, stateFor } from '@reins/base'
import { getWorkingDirectories } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { rgPath } from '@vscode/ripgrep'
import type { Confinement } from '../command.ts'
import { buildCommandEnvironment, resolveBash, RUN_STDIN_ARGS } from '../script.ts'
import { getConfinedCommands, withGitSettings } from './git-settings.ts'
import { authorizeHost } from './hosts.ts'
import { SandboxHelperClient } from './helper/client.ts'
import { mayLeaveSandbox } from './placement.ts'
import { buildSandboxPolicy, type SandboxPolicy } from './policy.ts'

const MAX_DENIALS = 10
const DENIAL_PATTERN =
  /Read-only file system|Operation not permitted|Permission denied|resource busy|EROFS|EACCES|EPERM|Network is unreachable|Could not resolve|EAI_AGAIN/i
/** These environment variables would load a project file into a process that is still outside the sandbox. */
const CODE_LOADING_VARIABLE = /^(BASH_ENV|ENV|NODE_OPTIONS|LD_\w+|DYLD_\w+)$/

interface SandboxHelper {
  client: SandboxHelperClient
  users: Set<Conversation>
  /** Aborts the approval prompts of commands that are no longer running. */
  prompts: AbortController
  runningCount: number
}

const getHelpers = stateFor((_main: Conversation) => new Map<string, SandboxHelper>())

/** The process to start in the sandbox: a line of bash, and its environment. */
interface InnerProcessSpec {
  line: string
  env: Environment
}

const createBashSpec = (conversation: Conversation): InnerProcessSpec => ({
  line: ['exec "$BASH"', ...RUN_STDIN_ARGS.map(shellQuote)].join(' '),
  env: buildCommandEnvironment(conversation),
})

export async function confineCommand(
  conversation: Conversation,
  command: string,
  inner: InnerProcessSpec = createBashSpec(conversation),
): Promise<Confinement> {
  const { project } = conversation
  const id = randomUUID()
  const policy = buildSandboxPolicy(conversation)
  const outerEnv: Environment = {
    ...Object.fromEntries(Object.entries(inner.env).filter(([name]) => !CODE_LOADING_VARIABLE.test(name))),
    PATH: buildSafePath(project, [
      ...getWorkingDirectories(conversation),
      ...policy.filesystem.allowWrite.filter((path) => path !== '/'),
    ]),
    // A top-level bash whose stdin is a socket reads ~/.bashrc.
    SHLVL: '2',
  }
  const helper = acquireHelper(conversation, policy, outerEnv)
  // This bash starts outside the sandbox.
  const bash = resolveBash({ ...project.env, PATH: outerEnv['PATH'] })
  const program = buildInnerScript(inner)
  const checkouts = getWorkingDirectories(conversation).flatMap((directory) => findRepository(directory) ?? [])
  const request = { policy, program, bash, command, checkouts, isTrusted: project.trusted }
  const { confined } = await helper.client.sendRequest({ type: 'confine', id, request }, 'confined')
  helper.runningCount++
  getConfinedCommands(conversation.main).add(confined)
  return {
    argv: [bash, '--norc', '-p', '-c', confined.wrapped],
    env: { ...withGitSettings(outerEnv, [confined]), REINS_SCRATCH: confined.tempDirectory },
    tempDirectory: confined.tempDirectory,
    finish(failed, output) {
      getConfinedCommands(conversation.main).delete(confined)
      return releaseConfinement(helper, id, conversation, failed ? output : undefined)
    },
  }
}

/** Restores, inside the sandbox, the environment variables that were removed outside it. */
function buildInnerScript({ line, env }: InnerProcessSpec): string {
  const restored = Object.entries(env)
    .filter(([name]) => name === 'PATH' || CODE_LOADING_VARIABLE.test(name))
    .map(([name, value = '']) => `${name}=${shellQuote(value)}`)
  return `export ${restored.join(' ')} TMPDIR=$REINS_SCRATCH; ${line}`
}

/** `failureOutput` is set only if the command failed. */
async function releaseConfinement(
  helper: SandboxHelper,
  id: string,
  { project }: Conversation,
  failureOutput: string | undefined,
): Promise<string[]> {
  if (--helper.runningCount === 0) {
    helper.prompts.abort()
    helper.prompts = new AbortController()
  }
  try {
    const { denials, removed } = await helper.client.sendRequest({ type: 'release', id }, 'released')
    const wasDenied = failureOutput !== undefined && (denials.length > 0 || DENIAL_PATTERN.test(failureOutput))
    const advice = mayLeaveSandbox(project)
      ? 'dangerouslyDisableSandbox asks the user to run it outside'
      : 'tell the user'
    return [
      ...removed.map((path) => `The sandbox removed ${path}, which would change what git runs.`),
      ...denials.slice(0, MAX_DENIALS).map((line) => `Sandbox: ${line}`),
      ...(wasDenied ? [`This ran in the sandbox. If the task needs what was denied, ${advice}.`] : []),
    ]
  } catch (error) {
    return [getErrorMessage(error)]
  }
}

/**
 * Returns the helper for the conversation's directory and for the settings that the runtime reads only once, starting
 * it if necessary.
 */
function acquireHelper(conversation: Conversation, { network }: SandboxPolicy, env: Environment): SandboxHelper {
  const { main, directory, project } = conversation
  const helpers = getHelpers(main)
  const key = JSON.stringify([
    directory,
    network.httpProxyPort,
    network.socksProxyPort,
    network.tlsTerminate,
    project.env,
    env['PATH'],
  ])
  let helper = helpers.get(key)
  if (!helper || helper.client.failure) {
    const client = new SandboxHelperClient({
      directory,
      env,
      args: [join(project.paths.reinsHome, 'sandbox'), rgPath],
      authorizeHost: (host) => authorizeHost(main, host, started.prompts.signal),
    })
    const started: SandboxHelper = { client, users: new Set(), prompts: new AbortController(), runningCount: 0 }
    helpers.set(key, (helper = started))
  }
  helper.users.add(conversation)
  return helper
}

/** Stops the helpers that only `conversation` used. Its commands have already exited. */
export async function closeSandboxHelpers(conversation: Conversation): Promise<void> {
  const helpers = getHelpers(conversation.main)
  const unused = [...helpers].filter(([, { users }]) => users.delete(conversation) && users.size === 0)
  for (const [key] of unused) helpers.delete(key)
  await Promise.all(unused.map(([, { client }]) => client.close()))
}
