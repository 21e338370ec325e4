// On Linux, Node's `spawn` forks, which copies the page tables of this process and blocks it for milliseconds.
// `posix_spawn` copies nothing.
import { EventEmitter } from 'node:events'
import { closeSync, existsSync } from 'node:fs'
import { Socket } from 'node:net'
import { constants } from 'node:os'
import { delimiter, resolve } from 'node:path'
import type { Environment } from '../util/environment.ts'
import { type Libc, loadLibc } from './libc.ts'

const AF_UNIX = 1
const SOCK_STREAM_CLOEXEC = 0x80001
const WNOHANG = 1
/** POSIX_SPAWN_SETSIGDEF, POSIX_SPAWN_SETSIGMASK (with the initial, empty mask) and POSIX_SPAWN_SETSID. */
const SPAWN_FLAGS = 0x04 | 0x08 | 0x80
/** More than any C library needs for one of its opaque structures. */
const STRUCT_BYTES = 1024
const POINTER_BYTES = 8

/** The part of `ChildProcess` that `runProcess` uses: the streams, and the events `exit` and `close`. */
class SpawnedProcess extends EventEmitter {
  readonly pid: number
  readonly stdin: Socket
  readonly stdout: Socket
  readonly stderr: Socket

  constructor(pid: number, [stdin, stdout, stderr]: number[]) {
    super()
    this.pid = pid
    this.stdin = new Socket({ fd: stdin, readable: false, writable: true })
    this.stdout = new Socket({ fd: stdout, readable: true, writable: false })
    this.stderr = new Socket({ fd: stderr, readable: true, writable: false })
    let pendingCount = 3
    const countDown = (): void => void (--pendingCount === 0 && this.emit('close'))
    this.stdout.on('close', countDown)
    this.stderr.on('close', countDown)
    this.on('exit', countDown).on('exit', () => this.stdin.destroy())
  }
}

class Spawner {
  readonly #libc: Libc
  readonly #attributes = Buffer.alloc(STRUCT_BYTES)
  readonly #running = new Set<SpawnedProcess>()

  constructor(libc: Libc) {
    this.#libc = libc
    const allSignals = Buffer.alloc(STRUCT_BYTES)
    libc.sigfillset(allSignals)
    libc.posix_spawnattr_init(this.#attributes)
    libc.posix_spawnattr_setsigdefault(this.#attributes, allSignals)
    libc.posix_spawnattr_setflags(this.#attributes, SPAWN_FLAGS)
    process.on('SIGCHLD', () => this.#reapChildren())
  }

  spawn(executable: string, argv: string[], cwd: string, variables: string[]): SpawnedProcess | undefined {
    const libc = this.#libc
    const actions = Buffer.alloc(STRUCT_BYTES)
    const pid = new Int32Array(1)
    const parentEnds: number[] = []
    const childEnds: number[] = []
    const addStream = (descriptor: number): boolean => {
      const pair = new Int32Array(2)
      if (libc.socketpair(AF_UNIX, SOCK_STREAM_CLOEXEC, 0, pair) !== 0) return false
      const [parentEnd = -1, childEnd = -1] = pair
      parentEnds.push(parentEnd)
      childEnds.push(childEnd)
      return libc.posix_spawn_file_actions_adddup2(actions, childEnd, descriptor) === 0
    }
    libc.posix_spawn_file_actions_init(actions)
    const isStarted =
      [0, 1, 2].every(addStream) &&
      libc.posix_spawn_file_actions_addchdir_np(actions, cwd) === 0 &&
      libc.posix_spawn(pid, executable, actions, this.#attributes, this.#encode(argv), this.#encode(variables)) === 0
    libc.posix_spawn_file_actions_destroy(actions)
    for (const descriptor of isStarted ? childEnds : [...childEnds, ...parentEnds]) closeSync(descriptor)
    if (!isStarted) return undefined
    const child = new SpawnedProcess(pid[0] ?? 0, parentEnds)
    this.#running.add(child)
    return child
  }

  /**
   * Encodes a null-terminated `char *[]`. The strings follow it in the same buffer, so they live as long as it does.
   */
  #encode(strings: string[]): Buffer {
    let offset = (strings.length + 1) * POINTER_BYTES
    const buffer = Buffer.alloc(strings.reduce((size, text) => size + Buffer.byteLength(text) + 1, offset))
    const address = this.#libc.getRawPointer(buffer)
    for (const [index, text] of strings.entries()) {
      buffer.writeBigUInt64LE(address + BigInt(offset), index * POINTER_BYTES)
      offset += buffer.write(text, offset) + 1
    }
    return buffer
  }

  /** Waits for each child by its id, so that the children of Node's `spawn` are left to Node. */
  #reapChildren(): void {
    const status = new Int32Array(1)
    for (const child of this.#running) {
      const result = this.#libc.waitpid(child.pid, status, WNOHANG)
      if (result === 0) continue
      this.#running.delete(child)
      const [bits = 0] = status
      const signal = bits & 0x7f
      const signalName = Object.entries(constants.signals).find(([, number]) => number === signal)?.[0]
      if (result < 0) child.emit('exit', null, 'an unknown cause')
      else if (signal === 0) child.emit('exit', (bits >> 8) & 0xff, null)
      else child.emit('exit', null, signalName ?? `signal ${signal}`)
    }
  }
}

let spawner: Spawner | null | undefined

/**
 * Starts `file` as `spawn` does with `detached: true`. Returns undefined on any failure, so that the caller can repeat
 * the attempt with `spawn`, which reports the cause and runs a script that has no `#!` line.
 */
export function tryPosixSpawn(
  file: string,
  args: readonly string[],
  cwd: string,
  env: Environment,
): SpawnedProcess | undefined {
  if (spawner === undefined) {
    const libc = loadLibc()
    spawner = libc ? new Spawner(libc) : null
  }
  if (!spawner) return undefined
  const argv = [file, ...args]
  const variables = Object.entries(env).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${value}`))
  // C would truncate a string at a NUL.
  if ([cwd, ...argv, ...variables].some((text) => text.includes('\0'))) return undefined
  // `posix_spawnp` would search this process's PATH, not the child's.
  const executable = file.includes('/')
    ? file
    : env['PATH']
        ?.split(delimiter)
        .values()
        .map((directory) => resolve(cwd, directory, file))
        .find(existsSync)
  return executable ? spawner.spawn(executable, argv, cwd, variables) : undefined
}
