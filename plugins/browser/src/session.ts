import { mkdtempDisposableSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { getErrorMessage, resolveRealPath, resolveWithSystemDns, UserError } from '@reins/base'
import { addAgentServers, type Conversation, markFolder, mayRead, mcpServers, type ToolCall } from '@reins/core'
import { authorizeUrl, type NetworkPolicy, type Route } from './guard.ts'
import { startProxy } from './proxy.ts'
import { createServerConfig } from './server.ts'
import { SERVER_NAME, sessions } from './state.ts'

/** One browser, with its MCP server, proxy and temporary directory. */
export class BrowserSession {
  readonly profile: string | undefined
  readonly #main: Conversation
  readonly #policy: NetworkPolicy
  readonly #resources = new AsyncDisposableStack()

  constructor(main: Conversation, approved: ReadonlySet<string>, profile: string | undefined) {
    this.profile = profile
    this.#main = main
    this.#policy = { approved, resolve: resolveWithSystemDns, env: main.project.env }
  }

  async start(): Promise<void> {
    sessions.set(this.#main, this)
    try {
      await this.#launchBrowser()
    } catch (error) {
      await this.close()
      throw error
    }
  }

  async close(): Promise<void> {
    await this.#resources.disposeAsync()
    if (sessions.get(this.#main) === this) sessions.delete(this.#main)
  }

  /**
   * Returns the reason to deny a Playwright tool call, if any. Playwright would otherwise read and write the files that
   * the call names, bypassing the permission rules.
   */
  async getDenialReason({ input: { url, filename, paths }, conversation }: ToolCall): Promise<string | undefined> {
    if (filename !== undefined) return 'Leave out filename. The result says where the file is.'
    const files = Array.isArray(paths) ? paths.map(String) : []
    const unreadablePath = files.find((path) => path !== resolve(path) || !mayRead(conversation, path))
    if (unreadablePath !== undefined)
      return `${unreadablePath} is not the absolute path of a file that may be read without approval.`
    if (typeof url !== 'string' || url === 'about:blank') return undefined
    const parsedUrl = /^https?:\/\//i.test(url) ? URL.parse(url) : undefined
    if (!parsedUrl) return 'The browser opens only URLs that start with http:// or https://. Serve a local file.'
    // The proxy would block the URL too, but cannot report the reason for https.
    return this.#authorizeUrl(parsedUrl).then(() => undefined, getErrorMessage)
  }

  async #authorizeUrl(url: URL): Promise<Route> {
    const { kind, rule, reason } = await this.#main.ctx.permissions.explainCall(this.#main, `WebFetch(${url.origin})`)
    if (kind === 'deny' && rule?.behavior === 'deny' && rule.specifier) throw new UserError('denied', reason)
    return authorizeUrl(url, this.#policy)
  }

  async #launchBrowser(): Promise<void> {
    const main = this.#main
    const servers = await mcpServers(main.ctx)
    const directory = resolveRealPath(this.#resources.use(mkdtempDisposableSync(join(tmpdir(), 'reins-browser-'))).path)
    const outputDirectory = join(directory, 'output')
    this.#resources.defer(markFolder(main, outputDirectory, 'read'))
    const proxy = this.#resources.adopt(await startProxy((url) => this.#authorizeUrl(url)), (started) =>
      started.close(),
    )

    const config = createServerConfig(main.project, {
      configDirectory: directory,
      outputDirectory,
      proxy: proxy.login,
      profile: this.profile,
    })
    const source = { file: 'the browser plugin', scope: 'plugin' as const, mcpServers: [{ name: SERVER_NAME, config }] }
    const removeServer = addAgentServers(main, source, { prepend: true })
    this.#resources.defer(async () => {
      removeServer()
      await servers?.refresh(main)
    })
    await servers?.refresh(main)
    const listing = (await servers?.list(main))?.find(({ file }) => file === source.file)
    if (listing?.state === 'connected') return
    const reason =
      listing?.problem ?? (listing ? `It is ${listing.state}. See /mcp.` : 'MCP servers are off in this run.')
    throw new UserError('no-browser', `Playwright did not start. ${reason}`)
  }
}
