import { stateFor, UserError } from '@reins/base'
import type { Project } from '@reins/config'
import { addWorkingDirectory, setMode } from '@reins/permissions'
import type { ControlRequest, Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import { parseMessage } from '../messages/parse-message.ts'
import { addHookCallbacks, createInitializeResponse } from './initialize.ts'
import type { ClientPromptQueue } from './prompt-queue.ts'
import { readFile } from './read-file.ts'
import { reloadPlugins, reloadSkills } from './reload.ts'

type Handler = (
  request: ControlRequest,
  conversation: Conversation,
  prompts: ClientPromptQueue,
) => Promise<object | void> | object | void

const SetModel = z.object({ model: z.nullish(z.string()) })
const SetMode = z.object({ mode: z.string() })
const SetThinking = z.object({
  max_thinking_tokens: z.nullish(z.int().check(z.gte(0))),
  thinking_display: z.nullish(z.enum(['summarized', 'omitted'])),
})
const Rename = z.object({ title: z.string() })
const StopTask = z.object({ task_id: z.string() })
const AddRoot = z.object({ directory: z.string() })
const ApplySettings = z.object({ settings: z.record(z.string(), z.unknown()) })

const HANDLERS = new Map<string, Handler>([
  ['initialize', handleInitialize],
  ['interrupt', (_request, _conversation, prompts) => ({ still_queued: prompts.interrupt() })],
  ['set_model', setModel],
  ['set_permission_mode', setPermissionMode],
  ['apply_flag_settings', applyFlagSettings],
  ['set_max_thinking_tokens', setThinking],
  ['read_file', readFile],
  ['reload_skills', reloadSkills],
  ['reload_plugins', reloadPlugins],
  ['rename_session', (request, { record }) => void (record.title = parseMessage(Rename, request).title)],
  [
    'stop_task',
    (request, conversation) => conversation.jobs.get(parseMessage(StopTask, request).task_id).stop({ byUser: true }),
  ],
  ['register_repo_root', registerRoot],
])

/** Handles a control request. A subtype that is not in `HANDLERS` is dispatched to the feature plugins. */
export async function handleControlRequest(
  request: ControlRequest,
  conversation: Conversation,
  prompts: ClientPromptQueue,
): Promise<object> {
  const handler = HANDLERS.get(request.subtype)
  if (handler) return (await handler(request, conversation, prompts)) ?? {}
  const response = await conversation.ctx.serial('reins/control', conversation, request)
  if (response) return response
  throw new UserError('unsupported', `The control request "${request.subtype}" is not supported.`)
}

function handleInitialize(request: ControlRequest, conversation: Conversation): Promise<object> {
  const { client } = conversation
  if (client && client.declared !== request) {
    client.declared = { ...client.declared, hooks: request['hooks'] ?? client.declared['hooks'] }
    addHookCallbacks(conversation, client)
  }
  return createInitializeResponse(conversation)
}

async function setModel(
  request: ControlRequest,
  conversation: Conversation,
  prompts: ClientPromptQueue,
): Promise<void> {
  const modelSwitch = conversation.ctx.models.switchModel(
    conversation,
    parseMessage(SetModel, request).model || 'default',
  )
  prompts.pauseUntil(modelSwitch)
  await modelSwitch
}

function setPermissionMode(request: ControlRequest, conversation: Conversation): object {
  setMode(conversation, parseMessage(SetMode, request).mode)
  return { mode: conversation.mode }
}

/** The project's options before any client changed them. */
const getInitialOptions = stateFor(({ options }: Project) => ({ ...options }))

/** A null value restores the initial option. */
function setThinking(request: ControlRequest, { project }: Conversation): void {
  const { max_thinking_tokens: tokens, thinking_display: display } = parseMessage(SetThinking, request)
  const { env, thinkingDisplay } = getInitialOptions(project)
  project.options.env = typeof tokens === 'number' ? { ...env, MAX_THINKING_TOKENS: String(tokens) } : env
  if (display !== undefined) project.options.thinkingDisplay = display ?? thinkingDisplay
  project.reload()
}

function registerRoot(request: ControlRequest, conversation: Conversation): void {
  addWorkingDirectory(conversation, parseMessage(AddRoot, request).directory, 'register_repo_root')
}

/** Each key replaces the same key in `--settings`; null removes it. */
async function applyFlagSettings(
  request: ControlRequest,
  conversation: Conversation,
  prompts: ClientPromptQueue,
): Promise<void> {
  const { project } = conversation
  const { settings } = parseMessage(ApplySettings, request)
  const layer = project.settings.layers.find(({ scope }) => scope === 'flag')
  if (layer && layer.base !== project.directory) {
    const message = `The paths in ${layer.file} are relative to that file, so it cannot be changed in memory.`
    throw new UserError('unsupported', `${message} Pass --settings as JSON.`)
  }
  const merged = Object.entries({ ...layer?.data, ...settings })
  project.options.settings = JSON.stringify(Object.fromEntries(merged.filter(([, value]) => value !== null)))
  project.reload()
  conversation.emit({ type: 'changed', what: 'settings' })
  // An open conversation does not reload these two settings automatically.
  const effort = settings['effortLevel'] === null ? 'auto' : settings['effortLevel']
  if (typeof effort === 'string') conversation.ctx.models.setEffort(conversation, effort)
  if ('model' in settings) await setModel({ ...request, model: settings['model'] }, conversation, prompts)
}
