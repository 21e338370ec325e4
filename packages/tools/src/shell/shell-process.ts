import { randomUUID } from 'node:crypto'
import { type Environment, type ProcessTree, signalGroup, spawnProcessTree, UserError } from '@reins/base'
import { resolveBash } from './script.ts'

/**
 * Node's pipes are sockets, on which `> /dev/stderr` fails, so `cat` provides a real pipe. It ignores SIGTERM so that
 * it forwards the final output. The marker (`$0`) delimits the output even if `cmd &` keeps the pipe open.
 */
const SUPERVISOR = String.raw`{ "$@" 2>&1; printf '\0%s%03d' "$0" $?; } 2>/dev/null | { trap '' TERM; command -p cat; }`
const STATUS_DIGITS = 3
const LEFTOVER_POLL_MS = 2000
/** A command can print thousands of small chunks a second, so they are forwarded in batches, up to either limit. */
const BATCH_LENGTH = 60_000
const BATCH_DELAY_MS = 5

export interface SpawnSpec {
  argv: string[]
  cwd: string
  env: Environment
  input: string
}

/** A process with stdout and stderr merged in order, and the descendants that it leaves running. */
export class ShellProcess {
  /** Resolves to the exit code once all output has been forwarded, or to undefined if the process was killed. */
  readonly exited: Promise<number | undefined>
  /** Resolves once no descendant is left. */
  readonly terminated: Promise<void>

  readonly #leader: number | undefined
  readonly #tree: ProcessTree
  readonly #exit = Promise.withResolvers<number | undefined>()
  readonly #terminated = Promise.withResolvers<void>()
  readonly #closeOutput: () => void
  #stopping: Promise<void> | undefined
  #isTerminated = false

  /** `onLateOutput` receives what the remaining processes print after the program has exited. */
  constructor(
    { argv, cwd, env, input }: SpawnSpec,
    onOutput: (text: string) => void,
    onLateOutput: (text: string) => void,
  ) {
    this.exited = this.#exit.promise
    this.terminated = this.#terminated.promise
    const marker = randomUUID()
    // -p keeps the user's BASH_ENV and exported functions out of the supervisor. The command still gets them.
    const args = ['--norc', '-p', '-c', SUPERVISOR, marker, ...argv]
    const { child, tree } = spawnProcessTree(resolveBash(env), args, { cwd, env, preferPosixSpawn: true })
    // This has only the supervisor's own warnings, as for a missing locale. If it were closed, they would cause SIGPIPE.
    child.stderr.resume()
    this.#leader = child.pid
    this.#tree = tree
    this.#closeOutput = () => {
      child.stdout.destroy()
      child.stderr.destroy()
    }
    child.on('error', (cause: Error) => {
      this.#exit.reject(new UserError('no-shell', `bash could not be started: ${cause.message}`, { cause }))
    })
    child.stdin.end(input)
    const onLateText = (text: string): void => {
      if (text && !this.#stopping) onLateOutput(text)
    }
    const batcher = createBatcher(splitAtMarker(`\0${marker}`, onOutput, this.#exit.resolve, onLateText))
    child.stdout.setEncoding('utf8').on('data', batcher.add)
    child.on('close', () => {
      batcher.flush()
      this.#exit.resolve(undefined)
      this.#watchLeftovers()
    })
  }

  stop(): Promise<void> {
    return (this.#stopping ??= this.#stop())
  }

  async #stop(): Promise<void> {
    if (this.#isTerminated || this.#leader === undefined) return
    await this.#tree.kill()
    // A daemon that has left the tree may still hold the output open.
    setImmediate(this.#closeOutput)
    this.#markTerminated()
  }

  /** The ID of an empty process group can be reused by an unrelated process, so it must be released promptly. */
  #watchLeftovers(): void {
    if (this.#stopping) return
    if (this.#leader === undefined || !signalGroup(this.#leader, 0)) return this.#markTerminated()
    setTimeout(() => this.#watchLeftovers(), LEFTOVER_POLL_MS).unref()
  }

  #markTerminated(): void {
    this.#isTerminated = true
    this.#tree.release()
    this.#terminated.resolve()
  }
}

function createBatcher(onBatch: (text: string) => void): { add: (chunk: string) => void; flush: () => void } {
  let batch = ''
  let timer: NodeJS.Timeout | undefined
  function flush(): void {
    const text = batch
    clearTimeout(timer)
    timer = undefined
    batch = ''
    if (text) onBatch(text)
  }
  function add(chunk: string): void {
    batch += chunk
    // A NUL may start the marker, which must not wait.
    if (batch.length >= BATCH_LENGTH || chunk.includes('\0')) flush()
    else timer ??= setTimeout(flush, BATCH_DELAY_MS)
  }
  return { add, flush }
}

/** Returns a chunk handler that forwards the text before `marker`, the exit status after it, and any later text. */
function splitAtMarker(
  marker: string,
  onText: (text: string) => void,
  onStatus: (status: number) => void,
  onLateText: (text: string) => void,
): (chunk: string) => void {
  let buffered = ''
  let isFinished = false
  return (chunk) => {
    if (isFinished) return onLateText(chunk)
    const text = buffered + chunk
    const found = text.indexOf(marker)
    // `lastIndexOf` is far slower than `includes` on a long chunk.
    const last = text.includes('\0', text.length - marker.length) ? text.lastIndexOf('\0') : -1
    const hasPartialMarker = last >= 0 && marker.startsWith(text.slice(last))
    const end = found >= 0 ? found : hasPartialMarker ? last : text.length
    buffered = text.slice(end)
    if (end > 0) onText(text.slice(0, end))
    isFinished = buffered.length >= marker.length + STATUS_DIGITS
    if (!isFinished) return
    onStatus(Number(buffered.slice(marker.length, marker.length + STATUS_DIGITS)))
    onLateText(buffered.slice(marker.length + STATUS_DIGITS))
  }
}
