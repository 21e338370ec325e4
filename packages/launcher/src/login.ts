import type { Context } from '@deepseek-ai/cordis'
import { print, stripControlCharacters, UserError } from '@reins/base'
import { type LaunchOptions, Project } from '@reins/config'
import type { CommandResult, FormAnswers, FormField } from '@reins/runtime'
import { readLine } from './read-line.ts'

/** Runs `/login` with line prompts, for an editor that opens a terminal and waits for the exit code. */
export async function runLogin(ctx: Context, options: LaunchOptions): Promise<void> {
  if (!process.stdin.isTTY)
    throw new UserError('no-terminal', '--login requires a terminal. In a script, use `reins provider add`.')
  const project = new Project({ ...options, bare: true, strictMcpConfig: true, mcpConfig: [] })
  const conversation = await ctx.conversations.open({ project, ephemeral: true })
  try {
    const submitted = await conversation.submit('/login')
    if (submitted.kind !== 'command') throw new UserError('no-login', 'This profile has no /login command.')
    let result: CommandResult = submitted.result
    while (result.kind === 'form') {
      const { title, body, fields } = result.form
      print(stripControlCharacters([title, body].filter(Boolean).join('\n')))
      const answers: FormAnswers = {}
      for (const field of fields) answers[field.name] = await promptForField(field)
      result = await result.submit(answers)
    }
    if (result.kind !== 'text') throw new UserError('login-failed', 'No model was connected.')
    if (result.isError) throw new UserError('login-failed', result.text)
    print(stripControlCharacters(result.text))
  } finally {
    await conversation.close()
  }
}

async function promptForField(field: FormField): Promise<string> {
  const options = field.kind === 'choice' ? field.options : []
  const initial = field.kind === 'choice' ? undefined : field.initial
  const acceptsText = field.kind !== 'choice' || field.other
  for (const [index, { value, label = value }] of options.entries())
    print(stripControlCharacters(`  ${index + 1}. ${label}`))
  for (;;) {
    const line = await readLine(`${field.label}${initial ? ` [${initial}]` : ''}: `, {
      isSecret: field.kind === 'secret',
    })
    if (line === undefined) throw new UserError('login-cancelled', 'No model was connected.')
    const text = line.trim() || (initial ?? '')
    const option = options[Number(text) - 1] ?? options.find(({ value }) => value === text)
    if (option) return option.value
    if (text ? acceptsText : field.optional) return text
  }
}
