import { once } from 'node:events'
import { parseNonNegativeInteger, UserError } from '@reins/base'
import { type Flags, type Launch, toLaunchOptions } from '@reins/config'
import { type Command, InvalidArgumentError } from 'commander'
import { addFlags, createProjectFlags } from '../arguments/flags.ts'
import { toBootOptions } from '../boot-options.ts'
import { withShutdownSignal } from '../shutdown.ts'
import { withHarness } from '../harness.ts'

const DEFAULT_PORT = 3180
const MAX_PORT = 65_535

interface WebFlags extends Flags {
  port: number
  open?: boolean
}

export function defineCommand(command: Command, launch: Launch): void {
  command.option('--port <number>', 'port to listen on; 0 for any free port', parsePort, DEFAULT_PORT)
  command.option('--no-open', 'print the URL without opening a browser')
  addFlags(command, createProjectFlags())
  command.action(() => serveWeb(launch, command.optsWithGlobals()))
}

function parsePort(text: string): number {
  const port = parseNonNegativeInteger(text)
  if (port !== undefined && port <= MAX_PORT) return port
  throw new InvalidArgumentError(`Expected a port number from 0 to ${MAX_PORT}.`)
}

async function serveWeb(launch: Launch, flags: WebFlags): Promise<void> {
  if (flags.profile !== undefined && flags.profile !== 'web') {
    throw new UserError('usage', '`reins web` boots the web profile. Change it with --patch or profiles/web.')
  }
  const configs = {
    'reins-web-server': { host: '127.0.0.1', port: flags.port },
    'reins-web': {
      launch: toLaunchOptions(launch, flags),
      openBrowser: flags.open !== false && !launch.env['SSH_CONNECTION'],
    },
  }
  await withShutdownSignal((shutdownSignal) =>
    withHarness({ ...toBootOptions(launch, flags, 'web'), configs }, async ({ conversations }) => {
      if (!shutdownSignal.aborted) await once(shutdownSignal, 'abort')
      // Close the conversations while every plugin is still mounted to handle the event.
      await Promise.all(
        conversations.list().flatMap((conversation) => (conversation.parent ? [] : conversation.close())),
      )
    }),
  ).catch((error: unknown) => Promise.reject(findPortError(error) ?? error))
}

/**
 * Finds a `no-port` error in the cause chain. A port in use is not a plugin failure, so the loader's wrapper message is
 * dropped.
 */
function findPortError(error: unknown): UserError | undefined {
  if (error instanceof UserError && error.code === 'no-port') return error
  if (error instanceof AggregateError) return findPortError(error.errors[0])
  return error instanceof Error ? findPortError(error.cause) : undefined
}
