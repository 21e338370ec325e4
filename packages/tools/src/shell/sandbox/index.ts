import type { Context } from '@deepseek-ai/cordis'
import { stateFor, UserError } from '@reins/base'
import { getValueAtPath } from '@reins/compat/json'
import { getSourceLocation, listSettings, type Project } from '@reins/config'
import type { Conversation, DoctorContext, Sandbox } from '@reins/runtime'
import { loadParser } from '../analysis.ts'
import type { Confinement } from '../command.ts'
import { getUnavailableReason } from './availability.ts'
import { isSandboxEnabled, resolvePlacement } from './placement.ts'

const GUIDE =
  'Bash runs in a sandbox. It can write only to the working directories and $TMPDIR, and reach only allowed hosts. ' +
  'Ignore the empty dotfiles that it puts in. On Linux each command has its own network and processes, ' +
  'so start a server and its client in one command.'

const getSandboxState = stateFor((_: Conversation) => ({ isAnnounced: false, hasConfined: false }))

export function attachSandbox(ctx: Context): void {
  ctx.slashCommands.register({
    name: 'sandbox',
    description: 'Turn the sandbox for commands on or off',
    hint: '[on|off|status]',
    run: async (args, conversation) => (await import('./toggle.ts')).runSandboxCommand(args, conversation),
  })
  ctx.on('reins/open', ({ project }) => {
    const unavailableReason = reportSandboxIssues(project)
    if (unavailableReason && project.settings.get('sandbox.failIfUnavailable')) {
      throw new UserError(
        'no-sandbox',
        `sandbox.failIfUnavailable is set, and no sandbox is available: ${unavailableReason}.`,
      )
    }
  })
  ctx.on('reins/step', prepareSandboxStep)
  ctx.on('reins/compacted', (conversation) => void (getSandboxState(conversation).isAnnounced = false))
  ctx.on('reins/doctor', diagnoseSandbox)
}

export const createSandbox = (conversation: Conversation): Sandbox => ({
  resolvePlacement: (command) => resolvePlacement(conversation, command),
  async wrapProcess(program) {
    getSandboxState(conversation).hasConfined = true
    return (await import('./long-running.ts')).confineLongRunning(conversation, program)
  },
})

export async function confineCommand(conversation: Conversation, command: string): Promise<Confinement> {
  getSandboxState(conversation).hasConfined = true
  return (await import('./confine.ts')).confineCommand(conversation, command)
}

export async function closeSandbox(conversation: Conversation): Promise<void> {
  if (!getSandboxState(conversation).hasConfined) return
  await (await import('./long-running.ts')).waitForLongRunning(conversation)
  await (await import('./confine.ts')).closeSandboxHelpers(conversation)
}

async function prepareSandboxStep(conversation: Conversation): Promise<void> {
  const { project } = conversation
  const state = getSandboxState(conversation)
  const isWorking = isSandboxEnabled(project) && !reportSandboxIssues(project)
  if (isWorking !== state.isAnnounced) conversation.remind(isWorking ? GUIDE : 'The sandbox is now off.')
  state.isAnnounced = isWorking
  if (isSandboxEnabled(project) && project.settings.get('sandbox.excludedCommands').length > 0) await loadParser()
}

/** Reports invalid settings. Returns the reason why an enabled sandbox is unavailable. */
function reportSandboxIssues(project: Project): string | undefined {
  if (!isSandboxEnabled(project)) return undefined
  reportInvalidEntries(project)
  const unavailableReason = getUnavailableReason(project)
  const message = `No sandbox is available, so commands ask instead: ${unavailableReason}.`
  if (unavailableReason) project.report({ kind: 'unsupported', message, weakensGuard: true })
  return unavailableReason
}

function reportInvalidEntries(project: Project): void {
  for (const { key } of listSettings().filter((setting) => setting.key.startsWith('sandbox.'))) {
    const path = key.split('.')
    for (const { value, layer } of project.settings.listValues(key)) {
      if (!Array.isArray(value) || value.length === [getValueAtPath(layer.data, path)].flat().length) continue
      const message = `An entry of "${key}" is not valid, and is ignored.`
      project.report({ kind: 'broken', ...getSourceLocation(layer, path), message })
    }
  }
}

function diagnoseSandbox(checkup: DoctorContext): void {
  const { project } = checkup
  if (!isSandboxEnabled(project) || reportSandboxIssues(project)) return
  const file = project.settings.listValues('sandbox.enabled').at(-1)?.layer.file
  checkup.addFinding({
    topic: 'Sandbox',
    name: 'on',
    file,
    detail: process.platform === 'linux' ? 'bubblewrap' : 'Seatbelt',
  })
}
