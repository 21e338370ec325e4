import { getUrlPort } from '@reins/base'
import type { Conversation } from '@reins/core'
import type { BrowserSession } from './session.ts'

/** Uses the name of the `playwright` preset and replaces it, so that rules and hooks for the preset still apply. */
export const SERVER_NAME = 'playwright'
export const TOOL_PREFIX: string = `mcp__${SERVER_NAME}__`

/** The browser of each main conversation, which its subagents share. */
export const sessions: WeakMap<Conversation, BrowserSession> = new WeakMap()

/** Returns the `host:port` that an approval covers, such as `localhost:3000`. */
export const formatEndpoint = (url: URL): string => `${url.hostname}:${getUrlPort(url)}`
