import { type ReactNode, useEffect, useState } from 'react'
import type { CardProps } from './cards.tsx'
import { escapeForDisplay, ToolDisplayView, Verbatim } from './display.tsx'

/** Allow buttons are disabled for this long, so that a click meant for the previous prompt cannot approve this one. */
const ENABLE_DELAY_MS = 400

export function ApprovalPrompt({ card, answer }: CardProps<'approval'>): ReactNode {
  const [message, setMessage] = useState('')
  const [isEnabled, setEnabled] = useState(false)
  useEffect(() => {
    const timer = setTimeout(setEnabled, ENABLE_DELAY_MS, true)
    return () => clearTimeout(timer)
  }, [])
  const deny = (): void => answer({ kind: 'deny', message })
  return (
    <>
      <h3>
        Allow {escapeForDisplay(card.tool)}
        {card.agent && ` for ${escapeForDisplay(card.agent)}`}?{' '}
        <span className="reins-dim">{escapeForDisplay(card.summary)}</span>
      </h3>
      <div className="reins-scroll" tabIndex={0}>
        {card.verbatim !== undefined && <Verbatim text={card.verbatim} />}
        {card.preview && <ToolDisplayView display={card.preview} />}
      </div>
      <p className="reins-dim">
        {escapeForDisplay(card.reason)} {card.always && `"Always allow" ${escapeForDisplay(card.always)}.`}
      </p>
      <div className="reins-row">
        <input
          placeholder="Tell Reins what to do instead"
          value={message}
          onChange={({ target }) => setMessage(target.value)}
          onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && deny()}
        />
        <button onClick={deny}>Deny</button>
        {card.always && (
          <button disabled={!isEnabled} onClick={() => answer({ kind: 'allow', always: true })}>
            Always allow
          </button>
        )}
        <button data-primary disabled={!isEnabled} onClick={() => answer({ kind: 'allow' })}>
          Allow once
        </button>
      </div>
    </>
  )
}

export function TrustPrompt({ card, answer }: CardProps<'trust'>): ReactNode {
  return (
    <>
      <h3>
        Do you trust this project? <span className="reins-dim">{escapeForDisplay(card.directory)}</span>
      </h3>
      <p>{card.introduction}</p>
      <div className="reins-scroll" tabIndex={0}>
        {card.pendingTrust.map(({ file, text }, index) => (
          <div key={index}>
            <p className="reins-dim">{escapeForDisplay(file)}</p>
            <Verbatim text={text} />
          </div>
        ))}
      </div>
      <div className="reins-row">
        <button onClick={() => answer({ kind: 'dismiss' })}>Not now</button>
        <button data-primary onClick={() => answer({ kind: 'allow' })}>
          Trust this project
        </button>
      </div>
    </>
  )
}
