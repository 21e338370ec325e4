import { isDeepStrictEqual } from 'node:util'
import { awaitUnlessAborted, shellQuote, stateFor } from '@reins/base'
import type { Conversation, LongRunningProcessSpec, SandboxedProcessSpec } from '@reins/runtime'
import { confineCommand } from './confine.ts'
import { buildSandboxPolicy, type SandboxPolicy } from './policy.ts'

/** The arguments are passed in an environment variable, so that no other program's quoting applies to them. */
const START = 'eval "$REINS_PROGRAM"'
const CLOSE_WAIT_MS = 3000

const getPendingReleases = stateFor((_: Conversation) => new Set<Promise<unknown>>())

export async function confineLongRunning(
  conversation: Conversation,
  program: LongRunningProcessSpec,
): Promise<SandboxedProcessSpec> {
  const policy = buildSandboxPolicy(conversation)
  const shell = shellQuote(program.env['SHELL'] ?? '/bin/sh')
  const REINS_PROGRAM = `unset REINS_PROGRAM; SHELL=${shell} exec ${program.argv.map(shellQuote).join(' ')}`
  const inner = { env: { ...program.env, REINS_PROGRAM }, line: buildStartCommand(program) }
  const confinement = await confineCommand(conversation, program.command, inner)
  const released = Promise.withResolvers<void>()
  const unreleased = getPendingReleases(conversation).add(released.promise)
  void released.promise.then(() => unreleased.delete(released.promise))
  return {
    argv: confinement.argv,
    env: confinement.env,
    isTooPermissive: () => isMorePermissive(policy, buildSandboxPolicy(conversation)),
    release: () => confinement.finish(false, '').finally(released.resolve),
  }
}

/** Waits for the owners to stop their processes as the conversation closes, before the sandbox is torn down. */
export async function waitForLongRunning(conversation: Conversation): Promise<void> {
  await awaitUnlessAborted(Promise.all(getPendingReleases(conversation)), AbortSignal.timeout(CLOSE_WAIT_MS))
}

/**
 * Bubblewrap detaches a process from its terminal and puts it in one process group with the proxy relays. So the
 * process gets its own session, where Ctrl+C and `kill 0` reach what they would outside.
 */
function buildStartCommand({ hasTerminal }: LongRunningProcessSpec): string {
  if (process.platform !== 'linux') return START
  return hasTerminal
    ? `SHELL=$BASH exec script -qefc ${shellQuote(START)} /dev/null`
    : `exec setsid --wait "$BASH" --norc -c ${shellQuote(START)}`
}

/** A relaxed limit, as when the user permanently allows a host, is no reason to stop a process. */
function isMorePermissive(oldPolicy: SandboxPolicy, currentPolicy: SandboxPolicy): boolean {
  const [before, after] = [collectLimits(oldPolicy), collectLimits(currentPolicy)]
  return (
    !before.allowed.isSubsetOf(after.allowed) ||
    !after.denied.isSubsetOf(before.denied) ||
    !isDeepStrictEqual(before.rest, after.rest)
  )
}

function collectLimits({
  filesystem,
  network,
  ...others
}: SandboxPolicy): Record<'allowed' | 'denied', Set<string>> & { rest: object } {
  const { allowRead, allowWrite, denyRead, denyWrite, ...files } = filesystem
  const { allowedDomains, deniedDomains, ...sockets } = network
  const toEntrySet = (lists: string[][]): Set<string> =>
    new Set(lists.flatMap((list, kind) => list.map((entry) => `${kind} ${entry}`)))
  return {
    allowed: toEntrySet([allowRead, allowWrite, allowedDomains]),
    denied: toEntrySet([denyRead, denyWrite, deniedDomains]),
    rest: { ...others, files, sockets },
  }
}
