// A separate process, started in the directory that it confines. The runtime has one policy per process and reads that
// process's working directory and environment. A separate process can also clean up after Reins is killed.
import { randomUUID } from 'node:crypto'
import { existsSync, globSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { basename, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { type SandboxAskCallback, SandboxManager, type SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime'
import { assumeUnchanged, ignoreInGit, watchForGitRedirects } from './git-view.ts'
import type { ConfinedCommand, ConfineRequest, MessageFromHelper, MessageToHelper } from './messages.ts'
import { PlaceholderManager } from './placeholders.ts'
import type { SandboxPolicy } from '../policy.ts'

/** By then, the commands of a Reins process that died have been terminated. */
const ORPHAN_GRACE_MS = 1500
const GLOB_CHARACTER = /[*?[]/
const IS_LINUX = process.platform === 'linux'

const [claimsDirectory = '', ripgrep = 'rg'] = process.argv.slice(2)
const helperDirectory = realpathSync(mkdtempSync(join(tmpdir(), 'reins-sandbox-')))
const tempDirectory = join(helperDirectory, 'tmp')
const gitFiles = join(helperDirectory, 'git')
const placeholders = new PlaceholderManager(claimsDirectory)
const pendingDecisions = new Map<string, (isAllowed: boolean) => void>()
/** The cleanup steps for each running command. */
const cleanupsByCommand = new Map<string, (() => string[] | void)[]>()
let queue: Promise<unknown> = Promise.resolve()

// A send error means that Reins has exited, so it is ignored.
const sendMessage = (message: MessageFromHelper): void => void process.send?.(message, () => {})
const isUnder = (directories: string[], path: string): boolean =>
  directories.some((directory) => `${path}/`.startsWith(join(directory, '/')))

async function confineCommand(id: string, request: ConfineRequest): Promise<ConfinedCommand> {
  const { policy, checkouts } = request
  const cleanups: (() => string[] | void)[] = []
  cleanupsByCommand.set(id, cleanups)
  const { filesystem } = policy
  const needsMounts = IS_LINUX && !filesystem.disabled
  if (needsMounts) cleanups.push(() => placeholders.release(id))
  const denied = needsMounts ? expandWriteDenials(filesystem) : filesystem.denyWrite
  const reachable = denied.filter((path) => isUnder(filesystem.allowWrite, path))
  const placeholderPaths = needsMounts ? placeholders.acquire(id, reachable) : []
  const config: SandboxRuntimeConfig = {
    ...policy,
    ripgrep: policy.ripgrep ?? { command: ripgrep },
    filesystem: {
      ...filesystem,
      allowWrite: [...filesystem.allowWrite, tempDirectory].map(markLiteralPath),
      allowRead: [...filesystem.allowRead, gitFiles].map(markLiteralPath),
      denyRead: needsMounts ? splitReadDenials(filesystem) : filesystem.denyRead,
      denyWrite: [...denied, ...placeholderPaths, gitFiles],
    },
  }
  if (SandboxManager.isSandboxingEnabled()) SandboxManager.updateConfig(config)
  await SandboxManager.initialize(config, askAboutHost, !IS_LINUX)

  // Finding the hidden files can require a second walk of the project, so it is done only for git commands.
  const hidden = /\bgit\b/.test(request.command) ? listHiddenPaths() : []
  const gitConfig = checkouts.flatMap((checkout, index) => {
    if (request.isTrusted) cleanups.push(assumeUnchanged(checkout, hidden))
    return ignoreInGit(checkout, [...placeholderPaths, ...hidden], join(gitFiles, `${id}-${index}`))
  })
  if (!filesystem.disabled) cleanups.push(watchForGitRedirects(process.cwd(), checkouts))
  const attribution = { commandId: id, commandText: request.command }
  const wrapped = await SandboxManager.wrapWithSandbox(request.program, request.bash, undefined, undefined, attribution)
  cleanups.unshift(() => SandboxManager.cleanupAfterCommand())
  return { wrapped, tempDirectory, gitConfig }
}

/** As a pattern, a project named `site[1]` would also grant access to `site1`. */
const markLiteralPath = (path: string): string | { path: string; literal: true } =>
  GLOB_CHARACTER.test(path) && existsSync(path) && realpathSync(path) === path ? { path, literal: true } : path

/** A mount needs a concrete path, so each wildcard is expanded to the files that it currently matches. */
function expandWriteDenials({ allowWrite, denyWrite }: SandboxPolicy['filesystem']): string[] {
  return denyWrite.flatMap((path) => {
    const root = allowWrite.find((directory) => isUnder([directory], path))
    const pattern = path.slice(root?.length).replace(/^\//, '')
    if (!root || !GLOB_CHARACTER.test(pattern) || existsSync(path)) return [path]
    const found = globSync(pattern, { cwd: root, exclude: (name) => basename(name) === 'node_modules' })
    const isLiteralToo = !GLOB_CHARACTER.test(basename(path)) && existsSync(dirname(path))
    return [...found.map((name) => join(root, name)), ...(isLiteralToo ? [path] : [])]
  })
}

/**
 * Under a hidden directory, the runtime tries to create mount points in the read-only `.claude`, and every command fails.
 * So a directory above a writable path is replaced by its other entries. A symlink is as readable as its target.
 */
function splitReadDenials({ denyRead, allowWrite }: SandboxPolicy['filesystem']): string[] {
  const split = (path: string): string[] => {
    if (!allowWrite.some((writable) => isUnder([path], writable)) || !existsSync(path)) return [path]
    return readdirSync(path, { withFileTypes: true })
      .filter((entry) => !entry.isSymbolicLink())
      .map(({ name }) => join(path, name))
      .filter((child) => !allowWrite.includes(child))
      .flatMap(split)
  }
  return denyRead.flatMap((path) => (path === '/' || isUnder(allowWrite, path) ? path : split(path)))
}

function listHiddenPaths(): string[] {
  const { denyOnly, allowWithinDeny = [] } = SandboxManager.getFsReadConfig()
  return denyOnly.filter((path) => existsSync(path) && !allowWithinDeny.some((open) => isUnder([path], open)))
}

function releaseCommand(id: string): { denials: string[]; removed: string[] } {
  const cleanups = cleanupsByCommand.get(id) ?? []
  cleanupsByCommand.delete(id)
  const removed = cleanups.flatMap((step) => step() ?? [])
  const violations = SandboxManager.getSandboxViolationStore().getViolationsForCommand(id)
  return { removed, denials: [...new Set(violations.map(({ line }) => line))] }
}

async function askAboutHost({ host }: { host: string }): ReturnType<SandboxAskCallback> {
  const id = randomUUID()
  sendMessage({ type: 'question', id, host })
  const isAllowed = await new Promise<boolean>((resolve) => pendingDecisions.set(id, resolve))
  pendingDecisions.delete(id)
  return isAllowed || { allow: false, reason: 'not an allowed domain' }
}

async function handleRequest(message: MessageToHelper): Promise<void> {
  const { id } = message
  try {
    if (message.type === 'confine')
      sendMessage({ type: 'confined', id, confined: await confineCommand(id, message.request) })
    else sendMessage({ type: 'released', id, ...releaseCommand(id) })
  } catch (error) {
    releaseCommand(id)
    sendMessage({ type: 'failed', id, message: error instanceof Error ? error.message : String(error) })
  }
}

async function shutDown(): Promise<void> {
  try {
    if (cleanupsByCommand.size > 0) await sleep(ORPHAN_GRACE_MS)
    for (const id of cleanupsByCommand.keys()) releaseCommand(id)
    await SandboxManager.reset()
    rmSync(helperDirectory, { recursive: true, force: true })
  } finally {
    process.exit()
  }
}

mkdirSync(tempDirectory)
mkdirSync(gitFiles)
process.on('message', (message: MessageToHelper) => {
  if (message.type === 'verdict') pendingDecisions.get(message.id)?.(message.isAllowed)
  else queue = queue.then(() => handleRequest(message))
})
process.once('disconnect', () => void queue.finally(shutDown))
if (!process.connected) void shutDown()
