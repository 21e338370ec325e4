import type { Project } from '@reins/config'
import type { Form, FormAnswers } from '@reins/runtime'

/** The project and `AbortSignal` of a plugin operation. */
export interface OperationContext {
  project: Project
  signal: AbortSignal
}

/** A plain-text description of what is about to be installed. */
export interface Review {
  /** Such as "Install kit@shop?" */
  question: string
  text: string
  /** Whether it includes third-party code that runs in the Reins process, which requires explicit confirmation. */
  hasThirdPartyCode: boolean
}

/** An operation's access to the user, from a shell or from `/plugin`. */
export interface ConsentContext extends OperationContext {
  /** Shows the review, and throws unless the user consents. */
  requestConsent(review: Review): Promise<void>
  /** Undefined if the context is not interactive. */
  ask?: ((form: Form) => Promise<FormAnswers | undefined>) | undefined
}
