/// <reference lib="esnext.disposable" />
import { Project, resolveAppPaths } from '@reins/config'
import { createTestEnvironment, mockToolCall } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'

export const SETTINGS = '~/.reins/settings.json'
export const READ = mockToolCall('Read', { file_path: 'README.md' })

/**
 * Creates a test environment in which each vendor is a provider, with its API key in `~/.reins/.env`. Selects the model
 * `m` of the first.
 */
export async function createVendorEnvironment(vendors, { models = {}, ...settings } = {}) {
  const entries = Object.entries(vendors)
  const providers = entries.map(([name, { api, url }]) => [
    name,
    { api, baseUrl: url, apiKeyEnv: `${name.toUpperCase()}_KEY`, models },
  ])
  const testEnv = await createTestEnvironment({
    [SETTINGS]: { model: entries[0] && `${entries[0][0]}/m`, providers: Object.fromEntries(providers), ...settings },
    '~/.reins/.env': entries.map(([name, { key }]) => `${name.toUpperCase()}_KEY=${key}\n`).join(''),
  })
  return testEnv
}

export function createProject(testEnv, { env, ...flags } = {}) {
  const options = { cwd: testEnv.project, env: { ...testEnv.env, ...env }, ...flags }
  return new Project(options, { ...resolveAppPaths(options), managed: testEnv.resolvePath('~/managed') })
}

/** Opens a conversation in this process, as a front end does. Its notices are collected in `notices`. */
export async function openConversation(testEnv, { env, ...options } = {}) {
  const conversation = await openInProcess(testEnv, { ...options, env: { ...testEnv.env, ...env } })
  const { ctx, project } = conversation
  const notices = []
  conversation.on((event) => event.type === 'notice' && notices.push(event.text))
  return {
    ctx,
    conversation,
    notices,
    /** Returns the outcome of a prompt, or the result of a command. */
    async send(text, attachments?) {
      const { outcome, result } = await conversation.submit(text, attachments)
      return outcome ?? result
    },
    async openSubagent(model) {
      const prepare = (child) => void Object.assign(child, { model, agentType: 'scout' })
      return ctx.conversations.open({ project, parent: conversation, prepare })
    },
    async [Symbol.asyncDispose]() {
      await Promise.all(ctx.conversations.list().map((open) => open.close()))
    },
  }
}
