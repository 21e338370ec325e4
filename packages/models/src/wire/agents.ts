import { Agent } from 'node:http'
import type { AgentOptions } from 'node:https'
import { type Environment, getErrorMessage, readText, resolvePath, resolveProxy, stateFor } from '@reins/base'
import type { Project } from '@reins/config'
import { LlmError } from '@reins/runtime/llm'

const getAgentsByOrigin = stateFor((_: Environment) => new Map<string, Promise<Agent>>())

/** Returns the connection pool for the origin of `url`. An idle connection does not keep the process alive. */
export function getHttpAgent(project: Project, url: URL): Promise<Agent> {
  const agents = getAgentsByOrigin(project.env)
  const agent = agents.getOrInsertComputed(url.origin, () => createAgent(project, url))
  return agent.catch((error: unknown) => {
    agents.delete(url.origin)
    throw error
  })
}

async function createAgent(project: Project, url: URL): Promise<Agent> {
  const proxy = resolveRequestProxy(project, url)
  if (!proxy && url.protocol === 'http:') return new Agent({ keepAlive: true })
  const tls = await loadTlsOptions(project)
  if (!proxy) return new (await import('node:https')).Agent({ keepAlive: true, ...tls })
  // Not `proxyEnv`, which cannot use a CA from the settings for an HTTPS proxy, nor undici, which is slow to load.
  const { HttpsProxyAgent } = await import('https-proxy-agent')
  const agent = new HttpsProxyAgent(proxy, { keepAlive: true, ca: tls.ca })
  // The constructor's options apply to the proxy connection, and these to the target host.
  agent.options = { ...agent.options, ...tls }
  agent.protocol = url.protocol
  return agent
}

/** Node reads NODE_EXTRA_CA_CERTS only at start-up, so a value from the settings must be loaded explicitly. */
async function loadTlsOptions({ env, options, directory, paths }: Project): Promise<AgentOptions> {
  const readPemFile = (variable: string): string | undefined => {
    if (!env[variable]) return undefined
    const text = readText(resolvePath(env[variable], directory, paths.home))
    if (text === undefined) throw new LlmError(`${variable} names ${env[variable]}, which does not exist.`, 'TLS')
    return text
  }
  const extra = env['NODE_EXTRA_CA_CERTS'] !== options.env['NODE_EXTRA_CA_CERTS'] && readPemFile('NODE_EXTRA_CA_CERTS')
  return {
    ...(extra && { ca: [...(await import('node:tls')).rootCertificates, extra] }),
    cert: readPemFile('CLAUDE_CODE_CLIENT_CERT'),
    key: readPemFile('CLAUDE_CODE_CLIENT_KEY'),
    passphrase: env['CLAUDE_CODE_CLIENT_KEY_PASSPHRASE'],
  }
}

function resolveRequestProxy({ env }: Project, url: URL): URL | undefined {
  try {
    return resolveProxy(url, env)
  } catch (error) {
    throw new LlmError(getErrorMessage(error), 'INVALID_REQUEST')
  }
}
