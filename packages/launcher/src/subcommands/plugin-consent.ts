import { print, printWarning, UserError } from '@reins/base'
import { type Launch, Project, toLaunchOptions } from '@reins/config'
import type { ConsentContext, Review } from '@reins/marketplace/subcommands'
import type { Form, FormAnswers } from '@reins/runtime'
import type { Command } from 'commander'
import { readLine } from '../read-line.ts'

/**
 * Creates the consent context for a shell command. Running the command implies consent, except for code that would run
 * in the Reins process.
 */
export function createConsentContext(launch: Launch, command: Command): ConsentContext {
  const flags = command.optsWithGlobals()
  const isInteractive = process.stdin.isTTY && process.stderr.isTTY
  const requestConsent = async ({ question, text, hasThirdPartyCode }: Review): Promise<void> => {
    print(`${text}\n`)
    if (!hasThirdPartyCode || flags['yes']) return
    if (!isInteractive) throw new UserError('needs-yes', 'Nothing was installed. If you trust this code, pass --yes.')
    if (!/^y(es)?$/i.test((await promptForAnswer(`${question} [y/N] `)).trim()))
      throw new UserError('declined', 'Nothing was installed.')
  }
  const project = new Project(toLaunchOptions(launch, flags))
  return {
    project,
    requestConsent,
    signal: new AbortController().signal,
    ask: isInteractive && !flags['yes'] ? promptForForm : undefined,
  }
}

async function promptForForm({ title, fields }: Form): Promise<FormAnswers> {
  printWarning(title)
  const answers: FormAnswers = {}
  for (const field of fields) {
    const initial = field.kind === 'text' && field.initial ? ` [${field.initial}]` : ''
    answers[field.name] = await promptForAnswer(`  ${field.label}${initial}: `, field.kind === 'secret')
  }
  return answers
}

async function promptForAnswer(prompt: string, isSecret = false): Promise<string> {
  const answer = await readLine(prompt, { isSecret })
  if (answer === undefined) throw new UserError('declined', 'Nothing was changed.')
  return answer
}
