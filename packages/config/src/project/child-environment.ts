import type { Environment } from '@reins/base'
import { getValueAtPath, isRecord } from '@reins/compat/json'
import { readEnv } from '../settings/env/index.ts'
import type { Project } from './project.ts'

const CREDENTIAL =
  /^(INPUT_)?(\w+_API_KEY|ANTHROPIC_(AUTH_TOKEN|CUSTOM_HEADERS)|CLAUDE_CODE_OAUTH_TOKEN|AWS_(SECRET_ACCESS_KEY|SESSION_TOKEN|BEARER_TOKEN_BEDROCK)|GOOGLE_APPLICATION_CREDENTIALS|AZURE_CLIENT_(SECRET|CERTIFICATE_PATH))$/

/** Returns the environment variables for a command, hook or server that a conversation starts. */
export function childEnvironment({
  project,
  main,
}: {
  project: Project
  main?: { id: string } | undefined
}): Environment {
  const inherited = readEnv(project.env, 'CLAUDE_CODE_SUBPROCESS_ENV_SCRUB') ? omitCredentials(project) : project.env
  return { ...inherited, CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: main?.id, CLAUDE_PID: String(process.pid) }
}

function omitCredentials(project: Project): Environment {
  const keyNames = listApiKeyNames(project, project.env)
  return Object.fromEntries(Object.entries(project.env).filter(([name]) => !keyNames.includes(name)))
}

function listApiKeyNames({ settings }: Project, env: Environment): string[] {
  const providers = settings.layers.map(({ data }) => data['providers']).filter(isRecord)
  const keyNames = providers.flatMap(Object.values).map((provider) => getValueAtPath(provider, ['apiKeyEnv']))
  return Object.keys(env).filter((name) => CREDENTIAL.test(name) || keyNames.includes(name))
}

/** Lists the variables that Reins can withhold from a command: the API keys in `env`, and the sandbox's credentials. */
export function listCredentialNames(project: Project, env: Environment): string[] {
  const sandboxed = project.settings.listValues('sandbox.credentials.envVars').flatMap(({ value }) => value)
  return [...listApiKeyNames(project, env), ...sandboxed.map(({ name }) => name)]
}
