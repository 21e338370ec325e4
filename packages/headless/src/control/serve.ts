import { awaitUnlessAborted } from '@reins/base'
import { type Flags, Project, toLaunchOptions } from '@reins/config'
import { type Client, getChangedFilesAtLaunch } from '@reins/runtime'
import { createClientHost } from '../print/approval.ts'
import type { Invocation } from '../print/invocation.ts'
import { PrintSession } from '../print/session.ts'
import { ControlChannel, type IncomingMessage } from './channel.ts'
import { addHookCallbacks, mergeInitializeOptions } from './initialize.ts'
import { ClientPromptQueue } from './prompt-queue.ts'
import { handleControlRequest } from './requests.ts'

/** `--input-format stream-json`: serves a client's prompts and control requests until its input ends. */
export async function serveControlProtocol(invocation: Invocation): Promise<void> {
  const { launch, flags: commandLineFlags, signal: shutdownSignal } = invocation
  const channel = new ControlChannel()
  await invocation
    .withHarness(async (ctx) => {
      // The first message may be `initialize`, whose options are needed before the conversation opens.
      const first = await awaitUnlessAborted(channel.readMessage(), shutdownSignal)
      if (!first) return
      const initializeMessage =
        first.type === 'control_request' && first.request.subtype === 'initialize' ? first : undefined
      const client: Client = { declared: initializeMessage?.request ?? {}, request: channel.request }
      const flags = mergeInitializeOptions(commandLineFlags, client.declared)
      const project = new Project(toLaunchOptions(launch, flags))
      void getChangedFilesAtLaunch(project)
      await PrintSession.run(
        {
          ctx,
          project,
          flags,
          shutdownSignal,
          host: flags.permissionPromptTool === 'stdio' ? createClientHost(client) : undefined,
          prepare(conversation) {
            conversation.client = client
            addHookCallbacks(conversation, client)
          },
        },
        (session) => processMessages(session, channel, first, flags),
      )
    })
    .finally(() => channel.close())
}

async function processMessages(
  session: PrintSession,
  channel: ControlChannel,
  first: IncomingMessage,
  flags: Flags,
): Promise<void> {
  const prompts = new ClientPromptQueue(session, flags)
  const responses = new Set<Promise<void>>()
  for (let message: IncomingMessage | undefined = first; message; message = await channel.readMessage()) {
    if (message.type === 'user') {
      prompts.enqueueMessage(message)
      continue
    }
    const { request } = message
    const response = channel.sendResponse(message.request_id, () =>
      handleControlRequest(request, session.conversation, prompts),
    )
    responses.add(response)
    void response.then(() => responses.delete(response))
  }
  await Promise.all([prompts.done, ...responses])
  await session.waitForBackgroundWork()
  await prompts.done
}
