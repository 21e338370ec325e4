import { statIfPresent, UserError } from '@reins/base'
import {
  type Access,
  childEnvironment,
  type Conversation,
  type LongRunningProcessSpec,
  type SandboxedProcessSpec,
  type ToolCall,
} from '@reins/core'

type Call = Pick<ToolCall<object>, 'input' | 'conversation'>

/** How to start a process: in the sandbox if Bash would run its command there. */
export interface LaunchSpec extends SandboxedProcessSpec {
  command: string
  cwd: string
  isConfined: boolean
}

/**
 * The inputs of calls that were authorized as sandboxed. They stay sandboxed even if the settings change before they
 * run.
 */
const sandboxedInputs = new WeakSet<object>()

/** Returns the access to authorize: `script`, with the sandbox placement of the process that `command` starts. */
export function createScriptAccess({ input, conversation }: Call, script: string, command: string): Access {
  const placement = conversation.getSandbox()?.resolvePlacement(command)
  if (placement?.isSandboxed) sandboxedInputs.add(input)
  return { kind: 'shell', command: script, sandbox: placement?.sandbox }
}

const mustBeConfined = ({ input, conversation }: Call, command: string): boolean =>
  sandboxedInputs.has(input) || conversation.getSandbox()?.resolvePlacement(command).isSandboxed === true

export async function prepareLaunch(call: Call, spec: Omit<LongRunningProcessSpec, 'env'>): Promise<LaunchSpec> {
  const { conversation } = call
  const cwd = requireWorkingDirectory(conversation)
  const processSpec = { ...spec, env: childEnvironment(conversation) }
  const sandbox = mustBeConfined(call, processSpec.command) ? conversation.getSandbox() : undefined
  const start = (await sandbox?.wrapProcess(processSpec)) ?? { isTooPermissive: () => true, release: async () => [] }
  return { ...processSpec, ...start, cwd, isConfined: sandbox !== undefined }
}

/** A process keeps the sandbox policy that it started with, so it gets no more input once the policy is stricter. */
export function assertSandboxUnchanged(call: Call, launch: LaunchSpec, remedy: string): void {
  if (!mustBeConfined(call, launch.command) || !launch.isTooPermissive()) return
  throw new UserError('too-free', `The sandbox has become stricter since this started. ${remedy}`)
}

function requireWorkingDirectory({ cwd }: Conversation): string {
  if (statIfPresent(cwd)?.isDirectory()) return cwd
  throw new UserError('cwd-gone', `Not run: ${cwd} no longer exists. Change to another directory with Bash.`)
}
