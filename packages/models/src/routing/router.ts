import { UserError } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import { type Project, readEnv, type RouteEntry, type Settings, TRUST_HINT } from '@reins/config'
import type { Route } from '@reins/runtime'
import { getModelCatalog } from '../catalog/catalog.ts'
import { findApiKey } from './api-keys.ts'
import { ALIASES, normalizeAlias, parseContextSuffix } from './aliases.ts'
import { getAllowlist, isAllowlisted } from './allowlist.ts'
import { parseClaudeModel } from './known-models.ts'
import { resolveLimits } from './limits.ts'
import { FAMILIES } from './presets.ts'
import { loadProviders, type Provider } from './providers.ts'
import { createRouteEntrySchema, getEntrySetting } from './settings.ts'

const routers = new WeakMap<Settings, Router>()

/** Cached per settings object, so a reload creates a new router. */
export function getRouter(project: Project): Router {
  return routers.getOrInsertComputed(project.settings, () => new Router(project))
}

export const formatRouteName = ({ provider, model }: Route): string => `${provider}/${model}`

/** Resolves aliases and model names to routes. Never throws: an unusable route has a `problem`. */
export class Router {
  readonly providers: ReadonlyMap<string, Provider>
  readonly keyVariables: string[]
  /** Keyed by alias. An invalid entry is undefined. */
  readonly entries = new Map<string, RouteEntry | undefined>()
  /** The model name that the flags, the environment or the settings select. */
  readonly configuredModel: string
  readonly #project: Project
  readonly #allowlist: string[] | undefined
  readonly #resolved = new Map<string, Route>()
  #defaultProvider: string | undefined

  constructor(project: Project) {
    const { options, env, settings } = project
    this.#project = project
    this.#allowlist = getAllowlist(settings)
    this.providers = loadProviders(project)
    const { problem } = getModelCatalog(project.paths)
    if (problem)
      project.report({ kind: 'broken', message: problem, fix: 'Delete it, or run `reins provider refresh`.' })
    this.keyVariables = [...this.providers.values()].flatMap(({ keyVariables, preset }) => [
      ...keyVariables,
      ...(preset?.keyVariables ?? []),
    ])
    for (const name of Object.keys(settings.get('routes') ?? {})) {
      const setting = getEntrySetting(settings, 'routes', name, createRouteEntrySchema())
      this.entries.set(normalizeAlias(name), setting && settings.listValues(setting).at(-1)?.value)
    }
    this.configuredModel = options.model || this.#getVariable('ANTHROPIC_MODEL') || settings.get('model') || 'default'
    if (!options.model && env['ANTHROPIC_MODEL']) this.configuredModel = this.#qualifyModelId(this.configuredModel)
  }

  /** The provider of a name that has no known prefix. */
  get defaultProvider(): string {
    return (this.#defaultProvider ??=
      this.#project.settings.get('defaultProvider') ??
      [...this.providers.values()].find((provider) => this.isConfigured(provider))?.name ??
      'anthropic')
  }

  isConfigured(provider: Provider): boolean {
    try {
      return provider.isDeclared || findApiKey(this.#project, provider) !== undefined
    } catch (error) {
      // The credential store is unreadable. Let the request report that, rather than route to another vendor.
      if (error instanceof UserError) return true
      throw error
    }
  }

  isAlias(name: string): boolean {
    return ALIASES.includes(normalizeAlias(name)) || this.entries.has(normalizeAlias(name))
  }

  isAllowed(name: string, parent?: Route): boolean {
    return (
      !this.#allowlist ||
      normalizeAlias(name) === 'default' ||
      isAllowlisted(this.#allowlist, name, this.#resolveName(name, parent))
    )
  }

  /** A name that `availableModels` excludes resolves to `parent`, or to the default route. */
  resolve(name: string | undefined, parent?: Route): Route {
    const allowed = name !== undefined && this.isAllowed(name, parent) ? name : undefined
    if (parent) return allowed === undefined ? parent : this.#resolveName(allowed, parent)
    const requested = allowed ?? (this.isAllowed(this.configuredModel) ? this.configuredModel : 'default')
    return this.#resolved.getOrInsertComputed(requested, () => this.#resolveName(requested, undefined))
  }

  #resolveName(name: string, parent: Route | undefined, seen: string[] = []): Route {
    const { base, isLongContext } = parseContextSuffix(name)
    const route = this.#resolveBaseName(normalizeAlias(base), parent, seen)
    const isCapped = readEnv(this.#project.env, 'CLAUDE_CODE_DISABLE_1M_CONTEXT')
    if (!isLongContext || isCapped) return route
    const contextWindow = Math.max(route.contextWindow, 1_000_000)
    return { ...route, contextWindow, overrides: { ...route.overrides, contextWindow } }
  }

  #resolveBaseName(name: string, parent: Route | undefined, seen: string[]): Route {
    if (seen.includes(name))
      return this.#createInvalidRoute(name, `The route "${name}" refers to itself. Set it to a provider/model.`)
    if (this.entries.has(name)) return this.#resolveEntry(name, parent, [...seen, name])
    if (name === 'default' || name === 'inherit')
      return parent ?? this.#resolveName(this.#getDefaultName(), undefined, [...seen, name])
    if (name === 'opusplan') return this.#resolveBaseName('sonnet', parent, seen)
    if (name === 'gauge') return this.#resolveBaseName('haiku', parent, seen)
    if (name === 'vision')
      return this.#createInvalidRoute(name, 'No model is set for images. Add "vision" under "routes" in your settings.')
    if (ALIASES.includes(name)) return this.#resolveUnroutedAlias(name, parent, [...seen, name])
    const [provider = '', model] = splitAtSlash(name)
    if (model && this.providers.has(provider)) return this.#createRoute(provider, model)
    // The name refers to the untrusted project's provider or route, not to a model of the default provider.
    if (model ? this.#isPendingTrust('providers', provider) : this.#isPendingTrust('routes', name)) {
      return this.#createInvalidRoute(
        name,
        `"${name}" is configured by this project, which is not trusted. ${TRUST_HINT}`,
      )
    }
    const family = model ? undefined : FAMILIES.find((alias) => alias === parseClaudeModel(name)?.family)
    if (!family || (!parent && this.defaultProvider === 'anthropic'))
      return this.#createRoute(this.defaultProvider, name)
    const tier = this.#resolveBaseName(family, parent, seen)
    const isOnClaude =
      this.providers.get(tier.provider)?.api === 'anthropic' && parseClaudeModel(tier.model) && !tier.problem
    return isOnClaude ? this.#createRoute(tier.provider, name) : tier
  }

  #resolveEntry(alias: string, parent: Route | undefined, seen: string[]): Route {
    const entry = this.entries.get(alias)
    if (!entry)
      return this.#createInvalidRoute(alias, `The setting "routes.${alias}" is not valid. \`reins doctor\` shows why.`)
    const { model: target, ...overrides } = entry
    const { base } = parseContextSuffix(target)
    const [provider = '', model] = splitAtSlash(base)
    if (model ? this.providers.has(provider) : this.isAlias(base) || base === 'inherit') {
      const route = this.#resolveName(target, parent, seen)
      return { ...route, ...overrides, overrides: { ...route.overrides, ...overrides } }
    }
    const reason = model
      ? `names the unknown provider "${provider}". Add it under "providers", or use`
      : 'must be provider/model, with'
    return this.#createInvalidRoute(
      target,
      `The route "${alias}" ${reason} one of: ${[...this.providers.keys()].join(', ')}.`,
    )
  }

  /** An alias without a route resolves to the provider in use, so that it never sends code to another vendor. */
  #resolveUnroutedAlias(alias: string, parent: Route | undefined, seen: string[]): Route {
    const family = FAMILIES.find((name) => name === alias)
    const pinned =
      family &&
      (this.#getVariable(`ANTHROPIC_DEFAULT_${family.toUpperCase()}_MODEL`) ??
        (family === 'haiku' ? this.#getVariable('ANTHROPIC_SMALL_FAST_MODEL') : undefined))
    if (pinned && (this.defaultProvider === 'anthropic' || !parseClaudeModel(pinned))) {
      return this.#resolveName(`${this.defaultProvider}/${pinned}`, undefined)
    }
    const primary = parent ?? this.#findPrimaryRoute(seen)
    if (primary?.problem) return primary
    // Without a parent, the user requested the alias explicitly, so the default provider is a candidate too.
    const candidates = parent ? [parent.provider] : [primary?.provider, this.defaultProvider]
    for (const provider of candidates.flatMap((name) => this.providers.get(name ?? '') ?? [])) {
      const model = family && provider.preset?.defaults?.[family]
      if (model && (!primary || provider.name === primary.provider || this.isConfigured(provider)))
        return this.#createRoute(provider.name, model)
    }
    if (primary) return primary
    if (alias !== 'sonnet') return this.#resolveBaseName('sonnet', undefined, [])
    const [first] = Object.keys(this.providers.get(this.defaultProvider)?.models ?? {})
    const advice = `No model is selected for "${this.defaultProvider}". Run \`reins provider default ${this.defaultProvider}/MODEL\`.`
    const route = this.#createRoute(this.defaultProvider, first ?? alias)
    return first ? route : { ...route, problem: route.problem ?? advice }
  }

  /** Returns the user's primary route, unless it depends on an alias without a route. */
  #findPrimaryRoute(seen: string[]): Route | undefined {
    const chosen = normalizeAlias(parseContextSuffix(this.configuredModel).base)
    const isExplicit = this.entries.has(chosen) || this.providers.has(splitAtSlash(chosen)[0] ?? '')
    const name = isExplicit ? chosen : this.entries.has('sonnet') ? 'sonnet' : undefined
    if (name === undefined || seen.includes(name) || this.isAlias(this.entries.get(name)?.model ?? '')) return undefined
    return this.#resolveBaseName(name, undefined, seen)
  }

  #getDefaultName(): string {
    const name = this.#qualifyModelId(this.#getVariable('ANTHROPIC_DEFAULT_MODEL') ?? 'sonnet')
    const [first] = this.#allowlist ?? []
    const isEnforced = first !== undefined && this.#project.settings.get('enforceAvailableModels')
    const candidate = ['default', 'inherit'].includes(name) || !this.isAllowed(name) ? 'sonnet' : name
    return isEnforced && !this.isAllowed(candidate) ? first : candidate
  }

  #createRoute(name: string, model: string): Route {
    const provider = this.providers.get(name)
    if (!provider)
      return this.#createInvalidRoute(
        model,
        `"defaultProvider" names the unknown provider "${name}". Add it under "providers".`,
      )
    const limits = resolveLimits(this.#project, provider, model)
    const { reasoningTailTokens } = provider.models[model] ?? {}
    return { provider: name, model, ...limits, reasoningTailTokens, problem: provider.problem }
  }

  #createInvalidRoute(model: string, problem: string): Route {
    return {
      provider: 'none',
      model,
      contextWindow: 200_000,
      maxOutputTokens: 32_000,
      images: true,
      editFormat: 'replace',
      problem,
    }
  }

  #isPendingTrust(setting: string, name: string): boolean {
    return this.#project.settings.layers.some(
      ({ pendingTrust }) => isRecord(pendingTrust[setting]) && Object.hasOwn(pendingTrust[setting], name),
    )
  }

  #getVariable(name: string): string | undefined {
    return this.#project.env[name]?.trim() || undefined
  }

  /**
   * Gateways have IDs such as `deepseek/deepseek-chat`, so a slash in one of Claude Code's environment variables does
   * not select a provider.
   */
  #qualifyModelId(name: string): string {
    return name.includes('/') ? `${this.defaultProvider}/${name}` : name
  }
}

function splitAtSlash(name: string): string[] {
  const slash = name.indexOf('/')
  return slash < 0 ? [] : [name.slice(0, slash), name.slice(slash + 1)]
}
