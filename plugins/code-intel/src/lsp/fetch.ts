import { existsSync, mkdirSync, mkdtempDisposableSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Context } from '@deepseek-ai/cordis'
import { getErrorMessage, runProcess, stateFor, truncateToLine, UserError } from '@reins/base'
import {
  applyProposal,
  childEnvironment,
  type Conversation,
  prepareProposal,
  type ProposalKind,
  type ToolCall,
} from '@reins/core'
import type { Server } from './catalog.ts'
import { appendNodeToPath, formatInstallHint, getPackagesDirectory } from './locate.ts'

const TIMEOUT_MS = 10 * 60_000

interface InstallRequest {
  args: string[]
  directory: string
  command: string
}

const installProposal: ProposalKind<InstallRequest> = {
  name: 'server',
  async commit({ args, directory }, conversation, signal) {
    if (existsSync(directory)) return
    mkdirSync(dirname(directory), { recursive: true, mode: 0o700 })
    // Installs outside the project, whose `.npmrc` could select another registry.
    using staging = mkdtempDisposableSync(`${directory}.draft-`)
    writeFileSync(join(staging.path, 'package.json'), '{ "private": true }\n')
    const inherited = childEnvironment(conversation)
    const env = { ...inherited, PATH: appendNodeToPath(inherited['PATH']) }
    const { exitCode, stderr, failure } = await runProcess('npm', args, {
      cwd: staging.path,
      env,
      signal,
      timeoutMs: TIMEOUT_MS,
    })
    if (exitCode !== 0)
      throw new UserError('fetch-failed', `npm install failed: ${failure ?? truncateToLine(stderr, 500)}`)
    if (!existsSync(directory)) renameSync(staging.path, directory)
  },
  verify({ directory, command }) {
    if (existsSync(join(directory, 'node_modules/.bin', command))) return `Fetched ${command}.`
    throw new UserError('fetch-failed', `The packages do not provide ${command}.`)
  },
  undo: ({ directory }) => rmSync(directory, { recursive: true, force: true }),
}

const getPendingFetches = stateFor((_: Conversation) => new Map<string, Promise<void>>())

/** Installs a missing server from npm after the user approves. Concurrent calls share one approval prompt. */
export function fetchServer(ctx: Context, call: ToolCall<unknown>, server: Server): Promise<void> {
  const fetches = getPendingFetches(call.conversation)
  const key = server.packages?.join() ?? server.name
  return fetches.getOrInsertComputed(key, () => proposeInstall(ctx, call, server).finally(() => fetches.delete(key)))
}

async function proposeInstall(ctx: Context, call: ToolCall<unknown>, server: Server): Promise<void> {
  const { name, command, packages } = server
  const missing = `The language server ${command} is not installed. ${formatInstallHint(server)}`
  if (!packages) throw new UserError('no-server', missing)
  const directory = getPackagesDirectory(call.conversation, packages)
  const args = ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--save-exact', ...packages]
  const { id } = await prepareProposal(ctx, call.conversation, installProposal, {
    title: `Fetch the ${name} language server`,
    facts: [
      ['Command', `npm ${args.join(' ')}`],
      ['Into', directory],
      ['Then runs', `${command}, in trusted projects`],
    ],
    data: { args, directory, command },
  })
  await applyProposal(call, id).catch((cause: unknown) => {
    call.signal.throwIfAborted()
    throw new UserError('no-server', `${getErrorMessage(cause)}\n${missing}`, { cause })
  })
}
