import type { FormField } from '@reins/runtime/display'
import { type FormEvent, type ReactNode, useState } from 'react'
import type { CardProps } from './cards.tsx'
import { escapeForDisplay, Markdown } from './display.tsx'

export function Form({ card, answer }: CardProps<'form'>): ReactNode {
  const [missingLabel, setMissingLabel] = useState<string>()
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault()
    const data = new FormData(event.currentTarget)
    const getValues = ({ name }: FormField): string[] =>
      data.getAll(name).flatMap((value) => (typeof value === 'string' && value !== '' ? value : []))
    const unanswered = card.fields.find((field) => !field.optional && getValues(field).length === 0)
    if (unanswered) return setMissingLabel(unanswered.label)
    // The free-text value comes last, and overrides a selected option.
    const getAnswer = (field: FormField): string | string[] =>
      field.kind === 'choice' && field.multiple ? getValues(field) : (getValues(field).at(-1) ?? '')
    answer({ kind: 'submit', answers: Object.fromEntries(card.fields.map((field) => [field.name, getAnswer(field)])) })
  }
  return (
    <form onSubmit={submit} autoComplete="off">
      <h3>{escapeForDisplay(card.title)}</h3>
      <div className="reins-scroll">
        {card.body && <Markdown text={card.body} />}
        {card.fields.map((field) => (
          <Field key={field.name} field={field} />
        ))}
      </div>
      <div className="reins-row">
        {missingLabel && <span role="alert">Required: {missingLabel}</span>}
        <button type="button" onClick={() => answer({ kind: 'dismiss' })}>
          Cancel
        </button>
        <button data-primary>Submit</button>
      </div>
    </form>
  )
}

function Field({ field }: { field: FormField }): ReactNode {
  const { name, label } = field
  if (field.kind !== 'choice') {
    const type = field.kind === 'secret' ? 'password' : 'text'
    return (
      <label className="reins-field">
        {escapeForDisplay(label)}
        <input name={name} type={type} defaultValue={field.initial} placeholder={field.placeholder} />
      </label>
    )
  }
  return (
    <fieldset className="reins-field">
      <legend>{escapeForDisplay(label)}</legend>
      {field.options.map(({ value, label: optionLabel = value, detail }) => (
        <label key={value}>
          <input name={name} type={field.multiple ? 'checkbox' : 'radio'} value={value} />{' '}
          {escapeForDisplay(optionLabel)} <span className="reins-dim">{escapeForDisplay(detail ?? '')}</span>
        </label>
      ))}
      {field.other && <input name={name} placeholder="Other" />}
    </fieldset>
  )
}
