import { constants } from 'node:buffer'
import { once } from 'node:events'
import type { Socket } from 'node:net'
import type { Readable } from 'node:stream'
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import type { Environment } from '../util/environment.ts'
import { getErrorMessage, isNotFoundError } from '../util/errors.ts'
import { statIfPresent } from '../util/files.ts'
import { MAX_TIMER_MS } from '../util/timeout.ts'
import { spawnProcessTree } from './process-tree.ts'
import { validateCommand } from './validation.ts'

export interface RunOptions {
  cwd: string
  env: Environment
  input?: string | undefined
  timeoutMs?: number | undefined
  signal?: AbortSignal | undefined
  /** The maximum number of bytes kept from each stream. */
  maxOutput?: number
  /** The process is terminated if a stream exceeds this many bytes. Defaults to `maxOutput`. */
  maxPrinted?: number
  /** Receives each chunk of standard output as it arrives. It must not throw. */
  onStdout?: (chunk: Buffer) => void
  onStderr?: ((chunk: Buffer) => void) | undefined
  /**
   * Starts the process with `posix_spawn` where possible. That has a one-time cost, and makes each start far cheaper.
   */
  preferPosixSpawn?: boolean
}

export interface RunResult {
  /** Undefined if the process failed to start or was terminated. */
  exitCode: number | undefined
  stdout: string
  stderr: string
  timedOut: boolean
  /** Why there is no exit code. */
  failure?: string | undefined
}

export interface BinaryRunResult extends Omit<RunResult, 'stdout'> {
  stdout: Buffer
}

const DEFAULT_MAX_OUTPUT = 8 * 1024 * 1024
const DRAIN_MS = 50

/**
 * Runs an executable without a terminal and waits for it to exit. Its background children keep running, but a timeout,
 * an abort or the exit of Reins terminates the entire process tree. Never rejects.
 */
export async function runProcess(file: string, args: readonly string[], options: RunOptions): Promise<RunResult> {
  const result = await runBinaryProcess(file, args, options)
  return { ...result, stdout: result.stdout.toString() }
}

/** As `runProcess`, but stdout is not decoded. */
export async function runBinaryProcess(
  file: string,
  args: readonly string[],
  options: RunOptions,
): Promise<BinaryRunResult> {
  try {
    options.signal?.throwIfAborted()
    validateCommand(file, args)
    return await spawnAndCollect(file, args, options)
  } catch (error) {
    return {
      exitCode: undefined,
      stdout: Buffer.alloc(0),
      stderr: '',
      timedOut: false,
      failure: describeFailure(error, options.cwd),
    }
  }
}

/** Node reports a missing `cwd` as if the executable were missing: "spawn git ENOENT". */
function describeFailure(error: unknown, cwd: string): string {
  return isNotFoundError(error) && !statIfPresent(cwd)?.isDirectory()
    ? `The working directory ${cwd} does not exist, or is not a directory.`
    : getErrorMessage(error)
}

// Not execa: hooks run before the first request, and loading it would delay that.
async function spawnAndCollect(file: string, args: readonly string[], options: RunOptions): Promise<BinaryRunResult> {
  const { input, timeoutMs, signal, maxOutput = DEFAULT_MAX_OUTPUT, maxPrinted = maxOutput } = options
  // A longer output could not be decoded.
  const keptBytes = Math.min(maxOutput, constants.MAX_STRING_LENGTH)
  const { child, tree } = spawnProcessTree(file, args, options)
  if (child.pid === undefined) throw (await once(child, 'error'))[0]
  const closed = once(child, 'close')

  let stop: { reason: string; timedOut: boolean; done: Promise<void> } | undefined
  const terminate = (reason: string, timedOut = false): void => void (stop ??= { reason, timedOut, done: tree.kill() })
  const abort = (): void => terminate('It was interrupted.')
  const enforceOutputLimit = (size: number): void => {
    if (size > maxPrinted) terminate(`It printed more than ${maxPrinted} bytes.`)
  }
  const [stdout, stderr] = [
    collectOutput(child.stdout, keptBytes, enforceOutputLimit),
    collectOutput(child.stderr, keptBytes, enforceOutputLimit),
  ]
  if (options.onStdout) child.stdout.on('data', options.onStdout)
  if (options.onStderr) child.stderr.on('data', options.onStderr)
  const limit = Math.min(timeoutMs || Infinity, MAX_TIMER_MS)
  const timer = setTimeout(terminate, limit, `It timed out after ${timeoutMs} ms.`, true)
  signal?.addEventListener('abort', abort)
  child.stdin.end(input ?? '')

  const [exitCode, exitSignal] = await once(child, 'exit')
  clearTimeout(timer)
  signal?.removeEventListener('abort', abort)
  // A background child may keep the pipes open. One more event loop iteration reads the data already buffered.
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false }).then(() => nextTurn())])
  await stop?.done
  tree.release()
  const failure = stop?.reason ?? (exitSignal ? `${file} was terminated by ${exitSignal}.` : undefined)
  return {
    exitCode: failure ? undefined : exitCode,
    stdout: stdout(),
    stderr: stderr().toString(),
    timedOut: stop?.timedOut ?? false,
    failure,
  }
}

/**
 * Returns a function that returns the bytes so far. Later output is discarded, and the stream is unref'd so it does not
 * block exit.
 */
function collectOutput(stream: Readable, limit: number, onGrowth: (size: number) => void): () => Buffer {
  const chunks: Buffer[] = []
  let size = 0
  stream.on('data', (chunk: Buffer) => {
    if (size < limit) chunks.push(chunk)
    size += chunk.length
    onGrowth(size)
  })
  return () => {
    ;(stream.removeAllListeners('data').resume() as Socket).unref()
    return Buffer.concat(chunks, Math.min(size, limit))
  }
}
