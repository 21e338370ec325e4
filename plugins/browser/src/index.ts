import type { Context } from '@deepseek-ai/cordis'
import { UserError } from '@reins/base'
import { defineTool, registerTools, type Tool } from '@reins/core'
import { findChromium, PLAYWRIGHT } from './programs.ts'
import { formatEndpoint, sessions, TOOL_PREFIX } from './state.ts'

export const name = 'reins-browser'
export const inject = ['tools']

export function apply(ctx: Context): void {
  registerTools(ctx, createOpenBrowserTool(ctx))
  ctx.on('reins/veto', (call) =>
    call.tool.name.startsWith(TOOL_PREFIX) ? sessions.get(call.conversation.main)?.getDenialReason(call) : undefined,
  )
  ctx.on('reins/close', (conversation) => sessions.get(conversation)?.close())
  ctx.on('reins/doctor', (doctor) => {
    for (const program of [PLAYWRIGHT, findChromium(doctor.project)]) doctor.checkExecutable(program)
  })
}

const createOpenBrowserTool = (ctx: Context): Tool =>
  defineTool({
    name: 'open_browser',
    description:
      'Starts a real browser in a throwaway profile, and gives you its tools. Call it again for each local server that a page needs.',
    deferred: true,
    parameters: {
      url: { type: 'string', required: true },
      profile: { type: 'string', description: "The user's own browser data directory, only if they asked for it" },
    },
    access: ({ url }) => ({ kind: 'other', name: formatEndpoint(parseHttpUrl(url)) }),
    summary: ({ url }) => url,
    run: async (call) => (await import('./open.ts')).openBrowser(ctx, call, parseHttpUrl(call.input.url)),
  })

function parseHttpUrl(text: string): URL {
  const url = URL.parse(text)
  if (url?.protocol === 'http:' || url?.protocol === 'https:') return url
  throw new UserError('bad-input', `${text} is not a URL that starts with http:// or https://.`)
}
