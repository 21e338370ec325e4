import { mockText, mockToolCall, type Reply } from './replies.ts'
import type { ModelRequest, RecordedToolResult } from './request.ts'
import type { ScriptStep } from './scripted-model.ts'
import type { CliRunOptions, CliRunResult, TestEnvironment } from './test-environment.ts'

const MAX_STEPS = 500

export interface ModelDriver {
  /** Makes the model call the tool `name`, and returns the tool result. */
  callTool: (name: string, input?: unknown) => Promise<RecordedToolResult>
  /** Sends `reply` as the model's response, and returns the next request. */
  sendReply: (reply: Reply) => Promise<ModelRequest>
  firstRequest: ModelRequest
}

/** Runs print mode while `driveModel` supplies the model's replies, so a test can assert between tool calls. */
export async function runScriptedTurn(
  testEnv: TestEnvironment,
  args: string[],
  driveModel: (driver: ModelDriver) => Promise<unknown>,
  options?: CliRunOptions,
): Promise<CliRunResult> {
  let pendingRequest = Promise.withResolvers<ModelRequest>()
  let pendingReply = Promise.withResolvers<Reply>()
  const deferReply: ScriptStep = (request) => {
    pendingReply = Promise.withResolvers()
    pendingRequest.resolve(request)
    return pendingReply.promise
  }
  const steps = Array<ScriptStep>(MAX_STEPS).fill(deferReply)
  testEnv.model.addScript('PROMPT', steps)
  const done = testEnv.run(['-p', 'PROMPT', ...args], options)
  const waitForRequest = async (): Promise<ModelRequest> => {
    const next = await Promise.race([pendingRequest.promise, done])
    if ('stderr' in next) throw new Error(`Reins exited early with code ${next.code}. ${next.stderr}`)
    pendingRequest = Promise.withResolvers()
    return next
  }
  const sendReply: ModelDriver['sendReply'] = (reply) => {
    pendingReply.resolve(reply)
    return waitForRequest()
  }
  await driveModel({
    firstRequest: await waitForRequest(),
    sendReply,
    callTool: async (name, input) => (await sendReply(mockToolCall(name, input))).lastResult,
  })
  steps.length = 0
  pendingReply.resolve(mockText('done'))
  return done
}
