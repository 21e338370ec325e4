import type { ReactNode } from 'react'
import { useServerClient, useServerState } from './server-client.ts'

export function BrandMark({ size }: { size: number }): ReactNode {
  return (
    <svg width={size} height={size} viewBox="0 0 24 24" fill="none" stroke="currentColor" aria-hidden>
      <path d="M7 19 Q7 5 12 5 Q17 5 17 19" strokeWidth="2.2" strokeLinecap="round" />
      <circle cx="6.5" cy="19" r="2.5" fill="currentColor" />
      <circle cx="17.5" cy="19" r="2.5" fill="currentColor" />
    </svg>
  )
}

export function BrandName(): ReactNode {
  return <span className="reins-name">Reins</span>
}

/** Shows an error that belongs to no conversation, such as a failure to open one. */
export function ErrorBanner(): ReactNode {
  const client = useServerClient()
  const errorMessage = useServerState(() => client.errorMessage)
  if (errorMessage === undefined) return null
  return (
    <section className="reins-card reins-problem" data-tone="error" role="alert">
      <button className="reins-dismiss" aria-label="Dismiss" onClick={() => client.setError(undefined)}>
        ×
      </button>
      <p>{errorMessage}</p>
    </section>
  )
}
