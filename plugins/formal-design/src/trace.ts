/** Each variable's value, as Quint prints it. */
export type State = Map<string, string>

const STATE = /^\[State \d+\]\s*\{([^]*?)\}\s*(?=^\[(?:State \d+|ok|violation)\])/gm
const TOKEN = /"[^"]*"|[^"]/g
const ACTION = 'mbt::actionTaken'
const PICKS = 'mbt::nondetPicks'

export const parseStates = (output: string): State[] =>
  [...output.matchAll(STATE)].map(([, body = '']) => parseFields(body))

/** A numbered line for each action, and below it only what the action changed. */
export function describeTrace(states: State[]): string {
  return states
    .flatMap((state, index) => {
      const changes = [...state].filter(
        ([name, value]) => name !== ACTION && name !== PICKS && states[index - 1]?.get(name) !== value,
      )
      return [`${index}. ${formatAction(state)}`, ...changes.map(([name, value]) => `     ${name} = ${value}`)]
    })
    .join('\n')
}

function formatAction(state: State): string {
  const action = state.get(ACTION)?.slice(1, -1) || 'step'
  const picks = [...parseFields(state.get(PICKS)?.slice(1, -1) ?? '')]
    .filter(([, value]) => value.startsWith('Some('))
    .map(([name, value]) => `${name} = ${value.slice('Some('.length, -1).trim()}`)
  return picks.length > 0 ? `${action} with ${picks.join(', ')}` : action
}

/** Splits a record's body at its top-level commas. */
function parseFields(body: string): State {
  const fields = ['']
  let depth = 0
  for (const [token] of body.replace(/\s*\n\s*/g, ' ').matchAll(TOKEN)) {
    if ('([{'.includes(token)) depth++
    if (')]}'.includes(token)) depth--
    if (token === ',' && depth === 0) fields.push('')
    else fields[fields.length - 1] += token
  }
  return new Map(
    fields.flatMap((field) => {
      const [, name, value = ''] = /^(\S+): (.*)$/.exec(field.trim()) ?? []
      return name === undefined ? [] : [[name, value.trim()]]
    }),
  )
}
