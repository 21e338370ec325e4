import { computeDigest } from '@reins/compat/mcp'
import { Credentials, type Project } from '@reins/config'
import * as z from 'zod/mini'

const OAuthCredentials = z.object({
  /** The secret of a client that the user registered manually. */
  clientSecret: z.optional(z.string()),
  client: z.optional(z.looseObject({ client_id: z.string() })),
  tokens: z.optional(
    z.looseObject({
      access_token: z.string(),
      token_type: z.string(),
      refresh_token: z.optional(z.string()),
      scope: z.optional(z.string()),
    }),
  ),
  revocationUrl: z.optional(z.string()),
  /** The scope that the next sign-in requests, after a request was rejected with `insufficient_scope`. */
  wantedScope: z.optional(z.string()),
})
export type OAuthCredentials = z.infer<typeof OAuthCredentials>

/**
 * One server's entry in the credential store. It is bound to the URL, so a server with the same name at another URL
 * gets no token.
 */
export class OAuthCredentialStore {
  readonly #store: Credentials
  readonly #key: string

  constructor({ paths }: Project, name: string, url: string) {
    this.#store = new Credentials(paths)
    this.#key = `mcp/${name}/${computeDigest(url).slice(0, 16)}`
  }

  read(): OAuthCredentials {
    return this.#store.get(this.#key, OAuthCredentials) ?? {}
  }

  write(saved: OAuthCredentials): Promise<void> {
    return this.#store.set(this.#key, Object.values(saved).some(Boolean) ? saved : undefined)
  }
}
