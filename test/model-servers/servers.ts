import assert from 'node:assert/strict'
import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'

/** The context window of the model `small`. That of `large` is the model's maximum, 8,192 tokens. */
export const SMALL_WINDOW = 1024
export const LITELLM_KEY = 'sk-litellm-test-key'

const cleanups = []

function getInstalledPath(path) {
  const directory = process.env.INTEROP_SERVERS_DIRECTORY
  assert(directory, 'Set INTEROP_SERVERS_DIRECTORY. See the Tests section of AGENTS.md.')
  return resolve(directory, path)
}

async function findFreePort() {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

function createHome() {
  const home = mkdtempSync(join(tmpdir(), 'reins-server-'))
  cleanups.push(() => rmSync(home, { recursive: true, force: true }))
  return home
}

/** Starts an installed program with only `env`, and waits until `healthUrl` responds with 200. */
async function startProcess(program, args, env, healthUrl) {
  const child = spawn(getInstalledPath(program), args, { env, cwd: env.HOME })
  const exited = once(child, 'exit')
  cleanups.push(() => child.kill() && exited)
  let log = ''
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (log += text))
  while (!(await fetch(healthUrl).catch(() => undefined))?.ok) {
    assert.equal(child.exitCode ?? child.signalCode, null, `${program} exited: ${log.slice(-2000)}`)
    await Promise.race([sleep(200), exited])
  }
  return { getLog: () => log }
}

export async function stopServers() {
  for (const cleanUp of cleanups.splice(0).toReversed()) await cleanUp()
}

export async function startLlamaCpp(contextWindow) {
  const port = await findFreePort()
  const url = `http://127.0.0.1:${port}`
  const args = [
    ...`--host 127.0.0.1 --port ${port} --ctx-size ${contextWindow} --parallel 1 --threads 1`.split(' '),
    ...'--temp 0 --metrics --jinja --offline'.split(' '),
    '--model',
    getInstalledPath('model.gguf'),
    '--chat-template-file',
    join(import.meta.dirname, 'chat-template.jinja'),
  ]
  await startProcess('llama.cpp/bin/llama-server', args, { HOME: createHome() }, `${url}/health`)
  return {
    url,
    /** Returns the server's own totals. `evaluated` excludes the prompt tokens that were read from the cache. */
    async countTokens() {
      const metrics = await (await fetch(`${url}/metrics`)).text()
      const getMetric = (name) => Number(new RegExp(`^llamacpp:${name} (.+)`, 'm').exec(metrics)[1])
      return { evaluated: getMetric('prompt_tokens_total'), output: getMetric('tokens_predicted_total') }
    },
  }
}

export async function startOllama() {
  const host = `127.0.0.1:${await findFreePort()}`
  const url = `http://${host}`
  const env = { HOME: createHome(), OLLAMA_HOST: host, OLLAMA_NO_CLOUD: '1', OLLAMA_DEBUG: '1' }
  const { getLog } = await startProcess('ollama/bin/ollama', ['serve'], env, `${url}/api/version`)
  const template = readFileSync(join(import.meta.dirname, 'chat-template.gotmpl'), 'utf8')
  const modelfile = join(env.HOME, 'Modelfile')
  // The compatible formats override the temperature, so `top_k` makes the model deterministic.
  writeFileSync(
    modelfile,
    `FROM "${getInstalledPath('model.gguf')}"\nTEMPLATE """${template}"""\n` +
      'PARAMETER top_k 1\nPARAMETER repeat_penalty 1\nPARAMETER num_thread 1\n',
  )
  for (const model of ['small', 'large'])
    await promisify(execFile)(getInstalledPath('ollama/bin/ollama'), ['create', model, '--file', modelfile], { env })
  return {
    url,
    /** Returns the token counts of each prompt so far, from the debug log, since this version's API omits `cached`. */
    listPrompts: () =>
      [...getLog().matchAll(/loading cache slot.* prompt=(\d+) used=(\d+)/g)].map(([, total, cached]) => ({
        total: Number(total),
        cached: Number(cached),
      })),
  }
}

/** Starts a LiteLLM proxy that serves each entry of `servers` under its key, as an OpenAI-compatible backend. */
export async function startLiteLlm(servers) {
  const port = await findFreePort()
  const url = `http://127.0.0.1:${port}`
  const env = {
    HOME: createHome(),
    LITELLM_MASTER_KEY: LITELLM_KEY,
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
    LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS: 'True',
    LITELLM_LOCAL_BLOG_POSTS: 'True',
    LITELLM_LOCAL_AUTOROUTER_PRESETS: 'True',
    LITELLM_LOCAL_POLICY_TEMPLATES: 'True',
  }
  const models = Object.entries(servers).map(([name, server]) => ({
    model_name: name,
    litellm_params: { model: `hosted_vllm/${name}`, api_base: `${server.url}/v1` },
  }))
  const config = join(env.HOME, 'config.yaml')
  writeFileSync(config, JSON.stringify({ model_list: models }))
  const args = ['--config', config, '--host', '127.0.0.1', '--port', String(port)]
  await startProcess('python/bin/litellm', args, env, `${url}/health/liveliness`)
  return { url }
}
