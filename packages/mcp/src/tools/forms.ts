import type { ElicitRequestFormParams, ElicitRequestParams, ElicitResult } from '@modelcontextprotocol/client'
import { formatCodeBlock, stripControlCharacters } from '@reins/base'
import type { Conversation, Form, FormAnswers, FormField } from '@reins/runtime'
import { openInBrowser } from '../oauth/browser.ts'
import { createValidator } from './schema.ts'

type RequestedSchema = ElicitRequestFormParams['requestedSchema']
type Property = RequestedSchema['properties'][string]
type Options = Extract<FormField, { kind: 'choice' }>['options']
type Content = NonNullable<ElicitResult['content']>

const YES_OR_NO: Options = [
  { value: 'true', label: 'Yes' },
  { value: 'false', label: 'No' },
]

/** Shows a server's elicitation to the user, and repeats it until the answer matches the schema. */
export async function askUser(
  server: string,
  { host, project, main }: Conversation,
  params: ElicitRequestParams,
  signal: AbortSignal,
): Promise<ElicitResult> {
  const ask = async (body: string, fields: Form['fields']): Promise<FormAnswers | undefined> =>
    host?.ask?.({ title: `The MCP server ${server} asks`, body, fields }, signal)
  const confirm = async (body: string, label: string): Promise<ElicitResult> => {
    const answers = await ask(body, [{ name: 'yes', label, kind: 'choice', options: YES_OR_NO }])
    return { action: answers ? (answers['yes'] === 'true' ? 'accept' : 'decline') : 'cancel' }
  }
  if (params.mode === 'url') {
    const result = await confirm(
      formatCodeBlock(`${params.message}\n\n${params.url}`),
      `Open ${URL.parse(params.url)?.host} in your browser?`,
    )
    if (result.action !== 'accept') return result
    openInBrowser(params.url, project.env)
    main.notify('info', stripControlCharacters(`If no browser has opened, go to ${params.url}`))
    return result
  }
  const schema = params.requestedSchema
  const message = formatCodeBlock(params.message)
  const hasFields = Object.keys(schema.properties).length > 0
  // A form can only be submitted or dismissed, but a server distinguishes a decline from a cancel.
  const consent = await confirm(message, hasFields ? 'Answer it?' : 'Continue?')
  if (consent.action !== 'accept') return consent
  if (!hasFields) return { ...consent, content: {} }
  const validateContent = createValidator(schema)
  let answers = await ask(message, buildFormFields(schema, {}))
  while (answers) {
    const content = toElicitContent(schema, answers)
    const issues = validateContent(content)
    if (!issues) return { action: 'accept', content }
    answers = await ask(
      `${message}\n\nThe answer is not valid:\n${formatCodeBlock(issues)}`,
      buildFormFields(schema, answers),
    )
  }
  return { action: 'cancel' }
}

function buildFormFields({ properties, required = [] }: RequestedSchema, previousAnswers: FormAnswers): FormField[] {
  return Object.entries(properties).map(([name, property]) => {
    const label = [property.title ?? name, property.description].filter(Boolean).join(': ')
    const field = { name, label, optional: !required.includes(name) }
    const options = listChoices(property)
    if (!options) {
      const kind = /password|secret|token|api.?key/i.test(name) ? 'secret' : 'text'
      return { ...field, kind, initial: (previousAnswers[name] ?? property.default)?.toString() }
    }
    const isDefault = ({ value }: Options[number]): number => Number(value === String(property.default))
    return {
      ...field,
      kind: 'choice',
      multiple: property.type === 'array',
      options: options.toSorted((a, b) => isDefault(b) - isDefault(a)),
    }
  })
}

function listChoices(property: Property): Options | undefined {
  if (property.type === 'boolean') return YES_OR_NO
  const choiceSchema = property.type === 'array' ? property.items : property
  const titled = 'oneOf' in choiceSchema ? choiceSchema.oneOf : 'anyOf' in choiceSchema ? choiceSchema.anyOf : undefined
  if (titled) return titled.map(({ const: value, title }) => ({ value, label: title }))
  const labels =
    'enumNames' in choiceSchema && Array.isArray(choiceSchema.enumNames) ? choiceSchema.enumNames : undefined
  return 'enum' in choiceSchema
    ? choiceSchema.enum.map((value, index) => ({ value, label: labels?.[index] ?? value }))
    : undefined
}

function toElicitContent({ properties }: RequestedSchema, answers: FormAnswers): Content {
  const entries = Object.entries(properties).flatMap(([name, { type }]): [string, Content[string]][] => {
    const answer = answers[name]
    if (answer === undefined || answer.length === 0) return []
    if (type === 'boolean') return [[name, answer === 'true']]
    const isNumber =
      (type === 'number' || type === 'integer') && String(answer).trim() && Number.isFinite(Number(answer))
    return [[name, isNumber ? Number(answer) : answer]]
  })
  return Object.fromEntries(entries)
}
