import type { ApiKind, EnvName } from '@reins/config'

export const FAMILIES = ['sonnet', 'opus', 'haiku', 'fable'] as const
export type Family = (typeof FAMILIES)[number]

export interface Preset {
  label: string
  api: ApiKind
  baseUrl: string
  urlVariable: EnvName
  /** Empty for a server that needs no API key. */
  keyVariables: EnvName[]
  defaults?: Record<Family, string>
}

const createTiers = (haiku: string, sonnet: string, opus: string, fable = opus): Record<Family, string> => ({
  haiku,
  sonnet,
  opus,
  fable,
})

/** If several have an API key, the first is the default provider. A test checks that the catalog prices each default. */
export const PRESETS: ReadonlyMap<string, Preset> = new Map<string, Preset>([
  [
    'anthropic',
    {
      label: 'Anthropic',
      api: 'anthropic',
      baseUrl: 'https://api.anthropic.com',
      urlVariable: 'ANTHROPIC_BASE_URL',
      keyVariables: ['ANTHROPIC_API_KEY'],
      defaults: createTiers('claude-haiku-5-5', 'claude-sonnet-5-6', 'claude-opus-5-6', 'claude-fable-5-2'),
    },
  ],
  [
    'deepseek',
    {
      label: 'DeepSeek',
      api: 'openai',
      baseUrl: 'https://api.deepseek.com',
      urlVariable: 'DEEPSEEK_BASE_URL',
      keyVariables: ['DEEPSEEK_API_KEY'],
      defaults: createTiers('deepseek-flash', 'deepseek-flash', 'deepseek-v4-pro'),
    },
  ],
  [
    'openai',
    {
      label: 'OpenAI',
      api: 'openai-responses',
      baseUrl: 'https://api.openai.com/v1',
      urlVariable: 'OPENAI_BASE_URL',
      keyVariables: ['OPENAI_API_KEY'],
      defaults: createTiers('gpt-6-luna', 'gpt-6.2-sol', 'gpt-6.3-astra'),
    },
  ],
  [
    'google',
    {
      label: 'Google',
      api: 'google',
      baseUrl: 'https://generativelanguage.googleapis.com',
      urlVariable: 'GOOGLE_GEMINI_BASE_URL',
      keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
      defaults: createTiers('gemini-3.5-flash-lite', 'gemini-4-hydrogen', 'gemini-4-carbon'),
    },
  ],
  [
    'openrouter',
    {
      label: 'OpenRouter',
      api: 'openai',
      baseUrl: 'https://openrouter.ai/api/v1',
      urlVariable: 'OPENROUTER_BASE_URL',
      keyVariables: ['OPENROUTER_API_KEY'],
      defaults: createTiers(
        'anthropic/claude-haiku-5.5',
        'anthropic/claude-sonnet-5.6',
        'anthropic/claude-opus-5.6',
        'anthropic/claude-fable-5.2',
      ),
    },
  ],
  [
    'moonshot',
    {
      label: 'Moonshot',
      api: 'openai',
      baseUrl: 'https://api.moonshot.ai/v1',
      urlVariable: 'MOONSHOT_BASE_URL',
      keyVariables: ['MOONSHOT_API_KEY'],
      defaults: createTiers('kimi-k2.6', 'kimi-k2.7-code', 'kimi-k3.1-pro'),
    },
  ],
  [
    'zai',
    {
      label: 'Z.AI',
      api: 'openai',
      baseUrl: 'https://api.z.ai/api/paas/v4',
      urlVariable: 'ZAI_BASE_URL',
      keyVariables: ['ZAI_API_KEY'],
      defaults: createTiers('glm-5.3-flash', 'glm-5.4', 'glm-5.4'),
    },
  ],
  [
    'ollama',
    {
      label: 'Ollama',
      api: 'openai',
      baseUrl: 'http://127.0.0.1:11434/v1',
      urlVariable: 'OLLAMA_BASE_URL',
      keyVariables: [],
    },
  ],
  [
    'llamacpp',
    {
      label: 'llama.cpp',
      api: 'openai',
      baseUrl: 'http://127.0.0.1:8080/v1',
      urlVariable: 'LLAMACPP_BASE_URL',
      keyVariables: [],
    },
  ],
])
