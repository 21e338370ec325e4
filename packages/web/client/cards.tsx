import type { ReactNode } from 'react'
import type { Answer, Card, CardArea } from '../src/wire.ts'
import { ApprovalPrompt, TrustPrompt } from './approval.tsx'
import { escapeForDisplay, Markdown, Patch, Verbatim } from './display.tsx'
import { Form } from './form.tsx'
import { useServerClient, useView } from './server-client.ts'
import { Picker } from './picker.tsx'

export interface CardProps<Kind extends Card['kind'] = Card['kind']> {
  /** The conversation ID. */
  id: string
  card: Extract<Card, { kind: Kind }>
  answer: (answer: Answer) => void
}

const KINDS_WITH_BUTTONS = new Set(['approval', 'trust', 'form'])

/** The cards of one `area`, followed by any pending question. */
export function Cards({ id, area }: { id: string; area: CardArea }): ReactNode {
  const client = useServerClient()
  const cards = useView(id)?.cards ?? []
  const visibleCards = [area, 'question'].flatMap((expectedArea) => cards.filter((card) => card.area === expectedArea))
  return visibleCards.map((card) => {
    const answer = (cardAnswer: Answer): void => client.dispatch('answer', id, { card: card.id, answer: cardAnswer })
    return (
      <section
        key={card.id}
        ref={scrollIntoView}
        className="reins-card"
        data-kind={card.kind}
        data-tone={getTone(card)}
      >
        {area === 'chat' && !KINDS_WITH_BUTTONS.has(card.kind) && (
          <button className="reins-dismiss" aria-label="Dismiss" onClick={() => answer({ kind: 'dismiss' })}>
            ×
          </button>
        )}
        <CardBody id={id} card={card} answer={answer} />
      </section>
    )
  })
}

const scrollIntoView = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest' })

function getTone(card: Card): string | undefined {
  if (card.kind === 'notice') return card.level
  return card.kind === 'text' && card.isError ? 'error' : undefined
}

function CardBody({ card, ...props }: CardProps): ReactNode {
  switch (card.kind) {
    case 'approval':
      return <ApprovalPrompt card={card} {...props} />
    case 'trust':
      return <TrustPrompt card={card} {...props} />
    case 'form':
      return <Form card={card} {...props} />
    case 'picker':
      return <Picker card={card} {...props} />
    case 'notice':
      return <p role="status">{escapeForDisplay(card.text)}</p>
    case 'table':
      return <Table card={card} />
    case 'text':
      return (
        <div className="reins-scroll">
          <Text card={card} />
        </div>
      )
  }
}

function Text({ card: { text, format } }: Pick<CardProps<'text'>, 'card'>): ReactNode {
  if (format === 'markdown') return <Markdown text={text} />
  if (format === 'diff') return <Patch text={text} />
  return text.includes('\n') ? <Verbatim text={text} /> : <p>{escapeForDisplay(text)}</p>
}

function Table({ card: { title, columns, rows, footer } }: Pick<CardProps<'table'>, 'card'>): ReactNode {
  return (
    <div className="reins-scroll">
      {title && <h3>{title}</h3>}
      <table>
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index}>{escapeForDisplay(column)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column}>{escapeForDisplay(cell)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {footer && <p className="reins-dim">{footer}</p>}
    </div>
  )
}
