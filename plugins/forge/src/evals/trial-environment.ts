import { chmodSync, lstatSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { findRepository, hasCode, UserError } from '@reins/base'
import type { Conversation, ToolResult } from '@reins/core'
import { listFailedChecks, type RecordedCall } from './checks.ts'
import { createConfinedProject, getDenialReason } from './confinement.ts'
import type { EvalOrigin } from './capture-setup.ts'
import type { Task } from './task.ts'
import { type Tree, writeTree } from './tree.ts'

/** The temporary directories that trials use one at a time, and the conversation whose sandbox runs their checks. */
export class TrialEnvironment {
  readonly origin: EvalOrigin
  /** Contains one trial's setup and the working directory. */
  readonly stagingDirectory: string
  readonly workingDirectory: string
  readonly #checker: Conversation
  readonly #signal: AbortSignal

  private constructor(origin: EvalOrigin, stagingDirectory: string, checker: Conversation, signal: AbortSignal) {
    this.origin = origin
    this.stagingDirectory = stagingDirectory
    this.workingDirectory = checker.directory
    this.#checker = checker
    this.#signal = signal
  }

  /** Runs `job` in a new environment. Throws before any model request if no sandbox is available. */
  static async runScoped<Result>(
    origin: EvalOrigin,
    signal: AbortSignal,
    job: (environment: TrialEnvironment) => Promise<Result>,
  ): Promise<Result> {
    const tempRoot = mkdtempSync(join(getTempDirectory(), 'reins-eval-'))
    const stagingDirectory = join(tempRoot, 'stage')
    const removeVetoListener = origin.ctx.root.on('reins/veto', getDenialReason)
    let checker: Conversation | undefined
    try {
      checker = await openChecker(origin, join(tempRoot, 'checker'), join(stagingDirectory, 'work'))
      return await job(new TrialEnvironment(origin, stagingDirectory, checker, signal))
    } finally {
      await checker?.close()
      removeVetoListener()
      removeRecursively(tempRoot)
    }
  }

  /** Removes everything that the last trial left, and writes `files` to the working directory. */
  reset(files: Tree): void {
    chmodSync(this.workingDirectory, 0o755)
    // The sandbox helper process runs in the working directory, so the directory itself is kept.
    const leftovers = [this.stagingDirectory, this.workingDirectory].flatMap((directory) =>
      readdirSync(directory).map((name) => join(directory, name)),
    )
    for (const path of leftovers) if (path !== this.workingDirectory) removeRecursively(path)
    writeTree(this.workingDirectory, files)
  }

  /**
   * Returns the task's failed checks. The check files are written only now, next to the working directory, where the
   * sandbox can read but not write.
   */
  async runChecks(task: Task, calls: RecordedCall[] | undefined): Promise<string[]> {
    writeTree(join(this.stagingDirectory, 'checks'), task.checkFiles)
    const failures = await listFailedChecks(task, {
      directory: this.workingDirectory,
      calls,
      runShell: (command) => this.#runShell(command),
    })
    this.#signal.throwIfAborted()
    return failures
  }

  #runShell(command: string): Promise<ToolResult> {
    this.#checker.cwd = this.workingDirectory
    return this.#checker.tools.call('Bash', { command }, this.#signal)
  }
}

/**
 * Inside a git repository, a trial would treat the repository as its project, and the sandbox would allow commits to
 * it.
 */
function getTempDirectory(): string {
  const directory = realpathSync(tmpdir())
  if (!findRepository(directory)) return directory
  throw new UserError(
    'no-scratch',
    `${directory} is in a git repository. Set TMPDIR to a directory outside any repository.`,
  )
}

async function openChecker({ ctx, project: live }: EvalOrigin, base: string, cwd: string): Promise<Conversation> {
  mkdirSync(cwd, { recursive: true })
  const project = createConfinedProject(ctx, live, { base, cwd, bare: true, settingSources: [] })
  try {
    return await ctx.conversations.open({ project, ephemeral: true })
  } catch (cause) {
    if (!(cause instanceof UserError) || cause.code !== 'no-sandbox') throw cause
    const reason = cause.message.replace(/^.*?available: /, '')
    throw new UserError('no-sandbox', `An eval runs only in the sandbox, and there is none here: ${reason}`, { cause })
  }
}

/** Also removes read-only directories, which some builds, such as Go's, leave behind. */
function removeRecursively(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true })
  } catch (error) {
    if (!hasCode(error, 'EACCES', 'EPERM', 'ENOTEMPTY')) throw error
    makeWritable(path)
    rmSync(path, { recursive: true, force: true })
  }
}

function makeWritable(path: string): void {
  if (!lstatSync(path).isDirectory()) return
  chmodSync(path, 0o700)
  for (const name of readdirSync(path)) makeWritable(join(path, name))
}
