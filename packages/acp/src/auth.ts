import * as acp from '@agentclientprotocol/sdk'
import type { Context } from '@deepseek-ai/cordis'
import { type LaunchOptions, Project } from '@reins/config'
import type { Conversation, Route } from '@reins/runtime'

const API_KEY_METHOD: acp.AuthMethod = {
  id: 'api-key',
  name: 'Use a saved API key',
  description: 'Run `reins acp --login` in a terminal to save an API key, then continue here',
}

const TERMINAL_METHOD: acp.AuthMethod = {
  type: 'terminal',
  id: 'login',
  name: 'Connect a model',
  description: 'Choose a provider and enter its API key',
  args: ['--login'],
}

export const listAuthMethods = ({ auth }: acp.ClientCapabilities): acp.AuthMethod[] =>
  auth?.terminal ? [TERMINAL_METHOD, API_KEY_METHOD] : [API_KEY_METHOD]

/** Checks that a model has an API key. The protocol never carries a key: the user saves it in the credential store. */
export class Authenticator {
  readonly #ctx: Context
  /** The project and model of the last failed check, since `authenticate` names neither. */
  #lastFailure: { options: LaunchOptions; model?: string | undefined }

  constructor(ctx: Context, defaults: LaunchOptions) {
    this.#ctx = ctx
    this.#lastFailure = { options: defaults }
  }

  /** Throws the auth-required error if the model of `conversation` has no API key. */
  async requireApiKey(conversation: Conversation, signal: AbortSignal): Promise<void> {
    const { models } = this.#ctx
    const { project } = conversation
    const findRouteProblem = (): string | undefined => this.#findProblem(project, models.routeOf(conversation))
    if (!findRouteProblem()) return
    // A sign-in since the thread started may have saved another default model.
    project.reload()
    const defaultRoute = models.resolve(project)
    const isDefaultUsable = !defaultRoute.problem && !this.#findProblem(project, defaultRoute)
    if (findRouteProblem() && conversation.model === undefined && isDefaultUsable)
      await models.switchModel(conversation, `${defaultRoute.provider}/${defaultRoute.model}`, signal)
    const message = findRouteProblem()
    if (!message) return
    this.#lastFailure = { options: project.options, model: conversation.model }
    throw acp.RequestError.authRequired(undefined, message)
  }

  authenticate({ methodId }: acp.AuthenticateRequest): acp.AuthenticateResponse {
    if (methodId !== API_KEY_METHOD.id)
      throw acp.RequestError.invalidParams(undefined, `methodId must be "${API_KEY_METHOD.id}", not "${methodId}".`)
    const { options, model } = this.#lastFailure
    // A new project reads the settings again, which a sign-in may have changed.
    const project = new Project(options)
    const message = this.#findProblem(project, this.#ctx.models.resolve(project, model))
    if (message) throw acp.RequestError.authRequired(undefined, message)
    return {}
  }

  /** Ignores a configuration error, which signing in does not fix and the first request reports. */
  #findProblem(project: Project, route: Route): string | undefined {
    return route.problem ? undefined : this.#ctx.models.findSetupProblem(project, route)
  }
}
