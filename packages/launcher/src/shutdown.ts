import { convertProcessSignalToExitCode } from 'node:util'

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
/** How long a slow reader of stdout has after a signal. */
const FLUSH_TIMEOUT_MS = 1000

/**
 * Passes `work` an `AbortSignal` that aborts on a termination signal, with the signal name (such as `SIGTERM`) as its
 * reason, and sets the matching exit code. `work` then stops its commands and saves the conversation. A second signal
 * exits immediately.
 */
export async function withShutdownSignal<Value>(work: (shutdownSignal: AbortSignal) => Promise<Value>): Promise<Value> {
  const controller = new AbortController()
  const requestShutdown = (name: NodeJS.Signals): void => {
    if (controller.signal.aborted) return
    process.exitCode = convertProcessSignalToExitCode(name)
    controller.abort(name)
  }
  const onSignal = (name: NodeJS.Signals): void =>
    controller.signal.aborted ? process.exit(convertProcessSignalToExitCode(name)) : requestShutdown(name)
  for (const name of SIGNALS) process.on(name, onSignal)
  // The reader closed stdout, so further model requests would be wasted.
  process.stdout.on('error', () => requestShutdown('SIGPIPE'))
  try {
    return await work(controller.signal)
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal)
    if (controller.signal.aborted) setTimeout(() => process.exit(), FLUSH_TIMEOUT_MS).unref()
  }
}
