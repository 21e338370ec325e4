/** A service that the catalog has limits and prices for. */
export interface Host {
  /** The key in a catalog row. For a preset, it is the preset's name. */
  id: string
  hostnames: string[]
  /** The provider's ID in pi-ai and in genai-prices, where that differs from `id`. */
  piId?: string
  priceListId?: string
  /** Whether the host serves other companies' models. */
  isReseller?: boolean
}

/** For a server that is not listed, the first host that has the model supplies its limits, so vendors come first. */
export const HOSTS: readonly Host[] = [
  { id: 'anthropic', hostnames: ['api.anthropic.com'] },
  { id: 'openai', hostnames: ['api.openai.com'] },
  { id: 'google', hostnames: ['generativelanguage.googleapis.com'] },
  { id: 'deepseek', hostnames: ['api.deepseek.com'] },
  { id: 'moonshot', hostnames: ['api.moonshot.ai'], piId: 'moonshotai', priceListId: 'moonshotai' },
  { id: 'zai', hostnames: ['api.z.ai'] },
  { id: 'xai', hostnames: ['api.x.ai'], priceListId: 'x-ai' },
  { id: 'minimax', hostnames: ['api.minimax.io'] },
  { id: 'mistral', hostnames: ['api.mistral.ai'] },
  { id: 'meta', hostnames: ['api.meta.ai'] },
  { id: 'xiaomi', hostnames: ['api.xiaomimimo.com'] },
  { id: 'openrouter', hostnames: ['openrouter.ai'], isReseller: true },
  { id: 'together', hostnames: ['api.together.ai', 'api.together.xyz'], isReseller: true },
  { id: 'fireworks', hostnames: ['api.fireworks.ai'], isReseller: true },
  { id: 'vercel', hostnames: ['ai-gateway.vercel.sh'], piId: 'vercel-ai-gateway', isReseller: true },
  { id: 'huggingface', hostnames: ['router.huggingface.co'], isReseller: true },
  { id: 'baseten', hostnames: ['inference.baseten.co'], isReseller: true },
  { id: 'nvidia', hostnames: ['integrate.api.nvidia.com'], isReseller: true },
  { id: 'groq', hostnames: ['api.groq.com'], isReseller: true },
  { id: 'cerebras', hostnames: ['api.cerebras.ai'], isReseller: true },
]

/** Returns the ID of the host at `baseUrl`, or else `name` if the provider is a preset with another URL. */
export function findHostId({
  name,
  baseUrl,
  preset,
}: {
  name: string
  baseUrl: string
  preset: unknown
}): string | undefined {
  const hostname = URL.parse(baseUrl)?.hostname ?? ''
  return HOSTS.find(({ hostnames }) => hostnames.includes(hostname))?.id ?? (preset ? name : undefined)
}

/** Whether the weights of the model with the normalized `id` are private, so that any server must be a gateway. */
export const isProprietaryModel = (id: string): boolean => /^(claude-|gemini-|gpt-[4-9]|o[1-9]\b|grok-[3-9])/.test(id)
