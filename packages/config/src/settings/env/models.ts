import { type EnvDefinitions, FLAG, STRING } from './definition.ts'

export const MODEL_ENV = {
  /** The provider's API key */
  ANTHROPIC_API_KEY: STRING,
  /** The provider's API key */
  DEEPSEEK_API_KEY: STRING,
  /** The provider's API key */
  OPENAI_API_KEY: STRING,
  /** The provider's API key */
  GEMINI_API_KEY: STRING,
  /** The provider's API key */
  GOOGLE_API_KEY: STRING,
  /** The provider's API key */
  OPENROUTER_API_KEY: STRING,
  /** The provider's API key */
  MOONSHOT_API_KEY: STRING,
  /** The provider's API key */
  ZAI_API_KEY: STRING,
  /** The provider's URL */
  ANTHROPIC_BASE_URL: STRING,
  /** The provider's URL */
  DEEPSEEK_BASE_URL: STRING,
  /** The provider's URL */
  OPENAI_BASE_URL: STRING,
  /** The provider's URL */
  GOOGLE_GEMINI_BASE_URL: STRING,
  /** The provider's URL */
  OPENROUTER_BASE_URL: STRING,
  /** The provider's URL */
  MOONSHOT_BASE_URL: STRING,
  /** The provider's URL */
  ZAI_BASE_URL: STRING,
  /** The provider's URL */
  OLLAMA_BASE_URL: STRING,
  /** Ollama's host and port, if `OLLAMA_BASE_URL` is unset */
  OLLAMA_HOST: STRING,
  /** If set, Ollama decides how long a model stays loaded */
  OLLAMA_KEEP_ALIVE: STRING,
  /** The provider's URL */
  LLAMACPP_BASE_URL: STRING,
  /** A bearer token for `anthropic` */
  ANTHROPIC_AUTH_TOKEN: STRING,
  /** Headers for `anthropic`, one per line */
  ANTHROPIC_CUSTOM_HEADERS: STRING,
  /** Comma-separated betas for `anthropic` */
  ANTHROPIC_BETAS: STRING,
  /** A JSON object to merge into requests to `anthropic` */
  CLAUDE_CODE_EXTRA_BODY: STRING,
  /** How long the output of `apiKeyHelper` is cached */
  CLAUDE_CODE_API_KEY_HELPER_TTL_MS: { type: 'integer', default: 300_000 },
  /** Unsupported: an error without a gateway URL */
  CLAUDE_CODE_USE_BEDROCK: FLAG,
  /** Unsupported: an error without a gateway URL */
  CLAUDE_CODE_USE_VERTEX: FLAG,
  /** Unsupported: an error without a gateway URL */
  CLAUDE_CODE_USE_FOUNDRY: FLAG,

  /** Overrides the `model` setting */
  ANTHROPIC_MODEL: STRING,
  /** The model if none is selected, instead of `sonnet` */
  ANTHROPIC_DEFAULT_MODEL: STRING,
  /** The alias's model */
  ANTHROPIC_DEFAULT_HAIKU_MODEL: STRING,
  /** The alias's model */
  ANTHROPIC_DEFAULT_SONNET_MODEL: STRING,
  /** The alias's model */
  ANTHROPIC_DEFAULT_OPUS_MODEL: STRING,
  /** The alias's model */
  ANTHROPIC_DEFAULT_FABLE_MODEL: STRING,
  /** The alias's model */
  ANTHROPIC_SMALL_FAST_MODEL: STRING,
  /** An extra entry in `/model` */
  ANTHROPIC_CUSTOM_MODEL_OPTION: STRING,
  /** Overrides the model's limit */
  CLAUDE_CODE_MAX_CONTEXT_TOKENS: { type: 'positiveInteger' },
  /** Overrides the model's limit */
  CLAUDE_CODE_MAX_OUTPUT_TOKENS: { type: 'positiveInteger' },
  /** Disables the large context window */
  CLAUDE_CODE_DISABLE_1M_CONTEXT: FLAG,
  /** The npm registry from which `reins provider refresh` downloads the model catalog */
  REINS_CATALOG_REGISTRY: { type: 'string', default: 'https://registry.npmjs.org' },
  /** Overrides every other source of effort. `auto` or `unset` sends none */
  CLAUDE_CODE_EFFORT_LEVEL: STRING,
  /** The thinking budget. 0 disables thinking */
  MAX_THINKING_TOKENS: { type: 'integer' },
  /** Disables that feature of Anthropic's API */
  CLAUDE_CODE_DISABLE_THINKING: FLAG,
  /** Disables that feature of Anthropic's API */
  CLAUDE_CODE_DISABLE_ADAPTIVE_THINKING: FLAG,
  /** Streams Claude's tool input as it is generated. The default is on for Anthropic's API, and off for a gateway */
  CLAUDE_CODE_ENABLE_FINE_GRAINED_TOOL_STREAMING: { type: 'boolean' },
  /** Disables that feature of Anthropic's API */
  DISABLE_INTERLEAVED_THINKING: FLAG,
  /** Disables that feature of Anthropic's API */
  CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: FLAG,
  /** Disables that feature of Anthropic's API */
  DISABLE_PROMPT_CACHING: FLAG,
  /** Disables that feature of Anthropic's API */
  DISABLE_PROMPT_CACHING_HAIKU: FLAG,
  /** Disables that feature of Anthropic's API */
  DISABLE_PROMPT_CACHING_SONNET: FLAG,
  /** Disables that feature of Anthropic's API */
  DISABLE_PROMPT_CACHING_OPUS: FLAG,
  /** Disables that feature of Anthropic's API */
  DISABLE_PROMPT_CACHING_FABLE: FLAG,
  /** `5m` or `1h`. Overrides `promptCacheTtl` */
  CLAUDE_CODE_PROMPT_CACHE_TTL: STRING,
  /** `5m` or `1h`. Overrides `subagentPromptCacheTtl` */
  CLAUDE_CODE_SUBAGENT_PROMPT_CACHE_TTL: STRING,
  /** Caches prompts for one hour, unless a lifetime is set */
  ENABLE_PROMPT_CACHING_1H: FLAG,
  /** Caches prompts for five minutes, whatever else is set */
  FORCE_PROMPT_CACHING_5M: FLAG,

  /** Retries of a failed request */
  CLAUDE_CODE_MAX_RETRIES: { type: 'integer', default: 10 },
  /** The timeout for response headers */
  API_TIMEOUT_MS: { type: 'positiveInteger', default: 600_000 },
  /** The idle timeout of a stream. If unset, an explicit `API_TIMEOUT_MS` applies */
  CLAUDE_STREAM_IDLE_TIMEOUT_MS: { type: 'positiveInteger', default: 300_000 },
  /** Proxy configuration */
  HTTPS_PROXY: STRING,
  /** Proxy configuration */
  HTTP_PROXY: STRING,
  /** Proxy configuration */
  NO_PROXY: STRING,
  /** Proxy configuration */
  https_proxy: STRING,
  /** Proxy configuration */
  http_proxy: STRING,
  /** Proxy configuration */
  no_proxy: STRING,
  /** A file of extra CA certificates */
  NODE_EXTRA_CA_CERTS: STRING,
  /** The client certificate for mutual TLS */
  CLAUDE_CODE_CLIENT_CERT: STRING,
  /** The client certificate for mutual TLS */
  CLAUDE_CODE_CLIENT_KEY: STRING,
  /** The client certificate for mutual TLS */
  CLAUDE_CODE_CLIENT_KEY_PASSPHRASE: STRING,
} satisfies EnvDefinitions
