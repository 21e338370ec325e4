import { randomBytes } from 'node:crypto'
import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { type Environment, isDiskFull, readTextOrReport, stateFor, UserError } from '@reins/base'
import { readEnv } from '@reins/config'
import type { ResolvedCommand } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { createLateOutput } from './late-output.ts'
import { explainMissingCommands } from './missing-commands.ts'
import { CommandOutput } from './output.ts'
import { getConfinedCommands, withGitSettings } from './sandbox/git-settings.ts'
import { buildCommandEnvironment, buildCommandScript, resolveBash, RUN_STDIN_ARGS } from './script.ts'
import { ShellProcess } from './shell-process.ts'

const MAX_SHOWN_LENGTH = 150_000
const MAX_PRINTED_LENGTH = 2 ** 30

export interface CommandOutcome {
  /** Undefined if the command was killed. */
  exitCode: number | undefined
  /** The working directory at exit. */
  cwd: string | undefined
  /** Notes for the model, in addition to the output. */
  notes: string[]
}

/** The invocation that runs a process in the sandbox. */
export interface Confinement {
  argv: string[]
  env: Environment
  /** A temporary directory that the process can write to. */
  tempDirectory: string
  /** Called once the process has exited. Returns notes for the model on what the sandbox denied. */
  finish(failed: boolean, output: string): Promise<string[]>
}

const getRunningCommands = stateFor((_: Conversation) => new Set<RunningCommand>())

/** Terminates the processes that the conversation's commands left running, such as `server &`. */
export async function stopCommands(conversation: Conversation): Promise<void> {
  await Promise.all([...getRunningCommands(conversation)].map((command) => command.stop()))
}

/** One command from start to exit, in the foreground or the background. */
export class RunningCommand {
  readonly id: string = `b${randomBytes(3).toString('hex')}`
  readonly text: string
  readonly output: CommandOutput
  readonly done: Promise<CommandOutcome>
  onOutput: ((text: string) => void) | undefined

  readonly #shell: ShellProcess

  /** `script` is the portable form of `resolved`, and is what runs. */
  constructor(conversation: Conversation, resolved: ResolvedCommand, script: string, confinement?: Confinement) {
    const text = resolved.source
    const { ctx, cwd, record, project } = conversation
    const directory = join(record.directory, 'output')
    const limit = readEnv(project.env, 'BASH_MAX_OUTPUT_LENGTH')
    const cwdFile = join(confinement?.tempDirectory ?? directory, `${this.id}.cwd`)
    tryCreateDirectory(directory)
    this.text = text
    this.output = new CommandOutput(join(directory, `${this.id}.txt`), Math.min(limit, MAX_SHOWN_LENGTH))

    const { argv, env } = confinement ?? {
      argv: [resolveBash(project.env), ...RUN_STDIN_ARGS],
      env: withGitSettings(buildCommandEnvironment(conversation), getConfinedCommands(conversation.main)),
    }
    const input = buildCommandScript(script, cwdFile, conversation)
    const masker = ctx.models.masker(project)
    const lateOutput = createLateOutput(conversation, text, join(directory, `${this.id}.late.txt`))
    const shell = new ShellProcess(
      { argv, cwd, env, input },
      (chunk) => this.#appendOutput(masker.add(chunk)),
      lateOutput.add,
    )
    void shell.terminated.then(lateOutput.close)
    this.#shell = shell
    const closeOutput = (): void => {
      this.#appendOutput(masker.end())
      this.output.close()
    }
    this.done = shell.exited.finally(closeOutput).then(async (exitCode) => {
      const notes = (await confinement?.finish(exitCode !== 0, this.output.peek())) ?? []
      if (exitCode !== 0 || resolved.missingNames.length > 0)
        notes.push(...explainMissingCommands(resolved, this.output.peek(), exitCode))
      if (this.#exceedsOutputLimit) notes.push('The command was stopped, because it printed more than 1 GB.')
      return { exitCode, cwd: consumeCwdFile(cwdFile), notes }
    })
    getRunningCommands(conversation).add(this)
    void Promise.allSettled([shell.terminated, this.done]).then(() => getRunningCommands(conversation).delete(this))
  }

  async stop(): Promise<void> {
    await Promise.allSettled([this.#shell.stop(), this.done])
  }

  get #exceedsOutputLimit(): boolean {
    return this.output.length > MAX_PRINTED_LENGTH
  }

  #appendOutput(text: string): void {
    this.output.add(text)
    this.onOutput?.(text)
    if (this.#exceedsOutputLimit) void this.#shell.stop()
  }
}

export function validateCommand(text: string): void {
  if (text.trim() === '') throw new UserError('bad-input', 'The command is empty.')
  if (text.includes('\0')) {
    throw new UserError('bad-input', String.raw`A command cannot contain a NUL character. Use printf '\0' to make one.`)
  }
}

/** A full disk must not fail the command, which may be the one that frees space. Only its `cd` is then lost. */
function tryCreateDirectory(directory: string): void {
  try {
    mkdirSync(directory, { recursive: true, mode: 0o700 })
  } catch (error) {
    if (!isDiskFull(error)) throw error
  }
}

/** A confined command can replace `file` with anything; an unreadable file yields undefined. */
function consumeCwdFile(file: string): string | undefined {
  const directory = readTextOrReport(file, () => {})?.replace(/\n$/, '')
  rmSync(file, { force: true, recursive: true })
  return directory || undefined
}
