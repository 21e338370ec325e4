import { join, resolve } from 'node:path'
import { listDirectory, statIfPresent, UserError } from '@reins/base'
import { getCatalog } from '@reins/catalog'
import { setMode } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import * as z from 'zod/mini'
import type { WebSessionManager } from './session-manager.ts'
import type { WebSession } from './session.ts'
import { showSettings } from './settings.ts'
import { type Calls, type Completion, MENUS, SETTINGS_TOPICS } from './wire.ts'

const MAX_FILES = 50

const Answer = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('dismiss') }),
  z.object({ kind: z.literal('allow'), always: z.optional(z.boolean()) }),
  z.object({ kind: z.literal('deny'), message: z.optional(z.string()) }),
  z.object({ kind: z.literal('choose'), index: z.int() }),
  z.object({ kind: z.literal('submit'), answers: z.record(z.string(), z.union([z.string(), z.array(z.string())])) }),
])

type Handler<Value> = (sessionManager: WebSessionManager, payload: unknown) => Promise<Value>

function createHandler<Request, Value>(
  schema: z.ZodMiniType<Request>,
  work: (session: WebSession, request: Request) => Value | Promise<Value>,
): Handler<Value> {
  return async (sessionManager, payload) => {
    const { data, error } = z.intersection(z.object({ id: z.string() }), schema).safeParse(payload)
    if (error) throw new UserError('bad-call', `Invalid RPC payload at "${error.issues[0]?.path.join('.')}".`)
    // A question may be pending in a conversation that is still opening.
    const openingSession = 'card' in data ? sessionManager.findSession(data.id) : undefined
    return work(openingSession ?? (await sessionManager.getSession(data.id)), data)
  }
}

const HANDLERS: { [Name in keyof Calls]: Handler<ReturnType<Calls[Name]>> } = {
  run: createHandler(z.object({ line: z.string() }), (session, { line }) => session.send(line)),
  menu: createHandler(z.object({ name: z.enum(MENUS) }), (session, { name }) => session.openMenu(name)),
  settings: createHandler(z.object({ topic: z.enum(SETTINGS_TOPICS) }), (session, { topic }) =>
    showSettings(session, topic),
  ),
  answer: createHandler(z.object({ card: z.string(), answer: Answer }), (session, { card, answer }) =>
    session.cards.answer(card, answer),
  ),
  preview: createHandler(
    z.object({ card: z.string(), index: z.int() }),
    async ({ cards, conversation }, { card, index }) =>
      conversation.ctx.models.mask(conversation.project, await cards.preview(card, index)),
  ),
  interrupt: createHandler(z.object({}), ({ conversation }) => conversation.interrupt()),
  setMode: createHandler(z.object({ mode: z.string() }), ({ conversation }, { mode }) => setMode(conversation, mode)),
  commands: createHandler(z.object({}), ({ conversation }) =>
    conversation.ctx.slashCommands
      .list(conversation)
      .map(({ name, description, hint }) => ({ name, description, hint })),
  ),
  files: createHandler(z.object({ prefix: z.string() }), ({ conversation }, { prefix }) => [
    ...completeFiles(conversation, prefix),
    ...completeAgents(conversation, prefix),
  ]),
}

export function handleRpcCall(sessionManager: WebSessionManager, name: string, payload: unknown): Promise<unknown> {
  const [, handler] = Object.entries(HANDLERS).find(([known]) => known === name) ?? []
  if (handler) return handler(sessionManager, payload)
  throw new UserError('bad-call', `Unknown RPC method "${name}".`)
}

function completeAgents(conversation: Conversation, prefix: string): Completion[] {
  const agents = prefix
    ? getCatalog(conversation)
        .listVisibleAgents(conversation)
        .map(({ name }) => ({ name: `agent-${name}` }))
    : []
  return agents.filter(({ name }) => name.toLowerCase().includes(prefix.toLowerCase()))
}

/** Completes a mention one directory at a time. */
function completeFiles({ cwd }: Conversation, prefix: string): Completion[] {
  const directoryPrefix = prefix.slice(0, prefix.lastIndexOf('/') + 1)
  const query = prefix.slice(directoryPrefix.length).toLowerCase()
  const directory = resolve(cwd, directoryPrefix)
  return listDirectory(directory)
    .filter((name) => name.toLowerCase().includes(query) && (query !== '' || !name.startsWith('.')))
    .slice(0, MAX_FILES)
    .map((name) => ({
      name: directoryPrefix + name + (statIfPresent(join(directory, name))?.isDirectory() ? '/' : ''),
    }))
}
