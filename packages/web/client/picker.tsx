import { type ReactNode, useEffect, useState } from 'react'
import type { CardProps } from './cards.tsx'
import { escapeForDisplay, Markdown } from './display.tsx'
import { useServerClient } from './server-client.ts'

const MIN_CHOICES_FOR_SEARCH = 9

export function Picker({ id, card, answer }: CardProps<'picker'>): ReactNode {
  const [query, setQuery] = useState('')
  const [highlightedIndex, setHighlightedIndex] = useState<number>()
  const matches = [...card.choices.entries()].filter(([, { label, detail = '' }]) =>
    `${label} ${detail}`.toLowerCase().includes(query.toLowerCase()),
  )
  return (
    <>
      <h3>{escapeForDisplay(card.title)}</h3>
      {card.choices.length >= MIN_CHOICES_FOR_SEARCH && (
        <input type="search" placeholder="Search" value={query} onChange={({ target }) => setQuery(target.value)} />
      )}
      <div className="reins-scroll">
        {matches.length === 0 && <p className="reins-dim">{card.empty ?? 'No matches.'}</p>}
        {matches.map(([index, { label, detail, current }]) => (
          <button
            key={index}
            className="reins-choice"
            aria-current={current}
            onClick={() => answer({ kind: 'choose', index })}
            onFocus={() => setHighlightedIndex(index)}
            onMouseEnter={() => setHighlightedIndex(index)}
          >
            {escapeForDisplay(label)} <span className="reins-dim">{escapeForDisplay(detail ?? '')}</span>
          </button>
        ))}
      </div>
      {card.choices.some(({ hasPreview }) => hasPreview) && (
        <Preview id={id} card={card.id} index={highlightedIndex ?? 0} />
      )}
    </>
  )
}

/** Has a fixed height, so that the choices do not move under the pointer. */
function Preview({ id, card, index }: { id: string; card: string; index: number }): ReactNode {
  const client = useServerClient()
  const [text, setText] = useState('')
  useEffect(() => {
    let isCurrent = true
    void client
      .call('preview', id, { card, index })
      .catch((error: Error) => error.message)
      .then((preview) => isCurrent && setText(preview))
    return () => void (isCurrent = false)
  }, [client, id, card, index])
  return (
    <div className="reins-preview">
      <Markdown text={text} />
    </div>
  )
}
