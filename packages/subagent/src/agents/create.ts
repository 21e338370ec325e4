import { join } from 'node:path'
import { UserError } from '@reins/base'
import { getCatalog } from '@reins/catalog'
import type { CommandResult, Conversation, FormAnswers } from '@reins/runtime'
import { createDefinition } from '../support/definition-file.ts'

export function createAgentForm(conversation: Conversation): CommandResult {
  const models = ['inherit', 'haiku', 'sonnet', 'opus'].map((value) => ({ value }))
  const scopes = [
    { value: 'project', label: 'This project' },
    { value: 'user', label: 'All my projects' },
  ]
  return {
    kind: 'form',
    form: {
      title: 'Create an agent',
      fields: [
        { kind: 'text', name: 'name', label: 'Name', placeholder: 'sql-reviewer' },
        { kind: 'text', name: 'description', label: 'When to use it' },
        { kind: 'text', name: 'prompt', label: 'Instructions' },
        { kind: 'text', name: 'tools', label: 'Tools (default: all)', placeholder: 'Read, Grep', optional: true },
        { kind: 'choice', name: 'model', label: 'Model', options: models },
        { kind: 'choice', name: 'scope', label: 'Scope', options: scopes },
      ],
    },
    submit: (answers) => saveAgent(conversation, answers),
  }
}

async function saveAgent(conversation: Conversation, answers: FormAnswers): Promise<CommandResult> {
  const getAnswer = (field: string): string => String(answers[field] ?? '').trim()
  const name = getAnswer('name')
  if (!/^\w[\w.-]*$/.test(name))
    throw new UserError('bad-name', `Invalid agent name "${name}": use only letters, digits, dots and dashes.`)
  const fields = ['name', 'description', 'tools', 'model'].filter((field) => getAnswer(field) !== '')
  const text = [
    '---',
    ...fields.map((field) => `${field}: ${JSON.stringify(getAnswer(field))}`),
    '---',
    getAnswer('prompt'),
    '',
  ]
  const scope = getAnswer('scope') === 'user' ? 'user' : 'project'
  const file = createDefinition(conversation.project, scope, join('agents', `${name}.md`), text.join('\n'))
  getCatalog(conversation).invalidate()
  await getCatalog(conversation).load()
  return { kind: 'text', text: `Saved ${file}. The agent is ready.` }
}
