import { spawn } from 'node:child_process'
import type { EventEmitter } from 'node:events'
import type { Readable, Writable } from 'node:stream'
import type { Environment } from '../util/environment.ts'
import { TailBuffer } from '../util/text-buffers.ts'
import { killProcessTree } from './kill-tree.ts'
import { tryPosixSpawn } from './posix-spawn.ts'
import { reapOnExit } from './reaper.ts'
import { validateCommand } from './validation.ts'

/** A process group leader and its descendants. Until it is killed or released, it is killed when Reins exits. */
export class ProcessTree {
  #owned: { leader: number; cancelReap: () => void } | undefined
  #killed: Promise<void> | undefined

  /** `leader` is undefined if the process failed to start. */
  constructor(leader: number | undefined) {
    if (leader !== undefined) this.#owned = { leader, cancelReap: reapOnExit(leader) }
  }

  /** Terminates every process in the tree, once. Does nothing after `release`, since the PID may have been reused. */
  kill(): Promise<void> {
    return (this.#killed ??= this.#owned
      ? killProcessTree(this.#owned.leader).then(() => this.release())
      : Promise.resolve())
  }

  /** Lets the remaining processes, if any, outlive Reins. */
  release(): void {
    this.#owned?.cancelReap()
    this.#owned = undefined
  }
}

interface SpawnOptions {
  cwd: string
  env: Environment
}

/** The part of `ChildProcess` that `posix_spawn` provides too: the streams, and the events `exit` and `close`. */
interface PipedProcess extends EventEmitter {
  readonly pid?: number | undefined
  readonly stdin: Writable
  readonly stdout: Readable
  readonly stderr: Readable
}

export interface SpawnedTree {
  child: PipedProcess
  tree: ProcessTree
}

export interface ServerProcess extends SpawnedTree {
  stderrTail: TailBuffer
}

/** Starts a process in a new session, with piped streams. A failure to start is an `error` event on `child`. */
export function spawnProcessTree(
  file: string,
  args: readonly string[],
  { cwd, env, preferPosixSpawn }: SpawnOptions & { preferPosixSpawn?: boolean | undefined },
): SpawnedTree {
  const child =
    (preferPosixSpawn && tryPosixSpawn(file, args, cwd, env)) || spawn(file, args, { cwd, env, detached: true })
  // Ignore EPIPE: the process need not read stdin, and its exit status is more informative.
  child.stdin?.on('error', () => {})
  return { child, tree: new ProcessTree(child.pid) }
}

/**
 * Starts a long-lived process that speaks a protocol over stdio, and keeps the last `maxStderrLength` of its stderr.
 */
export function spawnServer(
  file: string,
  args: readonly string[],
  { cwd, env, maxStderrLength }: SpawnOptions & { maxStderrLength: number },
): ServerProcess {
  validateCommand(file, args)
  const { child, tree } = spawnProcessTree(file, args, { cwd, env })
  const stderrTail = new TailBuffer(maxStderrLength)
  // The streams are missing if the process failed to start for lack of file descriptors.
  child.stderr?.setEncoding('utf8').on('data', (text: string) => stderrTail.add(text))
  return { child, tree, stderrTail }
}
