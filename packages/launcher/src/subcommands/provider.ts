import { print, printWarning } from '@reins/base'
import { type Launch, Project, toLaunchOptions } from '@reins/config'
import * as providers from '@reins/models/subcommands'
import { formatCommandResult } from '@reins/runtime'
import type { Command } from 'commander'
import { readSecret } from '../read-line.ts'

interface AddFlags {
  api?: string
  baseUrl?: string
  keyEnv?: string
  model?: string
}

export function defineCommand(command: Command, launch: Launch): void {
  const openProject = (): Project => new Project(toLaunchOptions(launch, command.optsWithGlobals()))
  command
    .command('list', { isDefault: true })
    .description('list providers and their API key sources')
    .action(() => print(formatCommandResult(providers.listProviders(openProject())).text))
  command
    .command('add')
    .description('add a preset or custom provider')
    .argument('<name>')
    .option('--base-url <url>', 'API base URL')
    .option('--api <kind>', 'openai (the default), openai-responses, anthropic or google')
    .option('--key-env <variable>', 'environment variable that contains the API key')
    .option('--model <id>', 'ID of a model that the provider serves')
    .action((name: string, flags: AddFlags) => addProvider(openProject(), name, flags))
  command
    .command('key')
    .description("save a provider's API key, from a prompt or stdin")
    .argument('<name>')
    .action(async (name: string) => {
      const project = openProject()
      providers.getProvider(project, name)
      print(await providers.changeApiKey(project, name, await readApiKey(name)))
    })
  command
    .command('remove')
    .description('remove a provider and its API key')
    .argument('<name>')
    .action(async (name: string) => print(await providers.removeProvider(openProject(), name)))
  command
    .command('refresh')
    .description("refresh providers' model lists and, without a name, the model catalog")
    .argument('[name]')
    .action(async (name: string | undefined) => {
      const { text, isError } = await providers.refreshModels(openProject(), name)
      if (!isError) return print(text)
      printWarning(text)
      process.exitCode = 1
    })
  command
    .command('default')
    .description('set the default provider, and optionally the model')
    .argument('<name[/model]>')
    .action(async (choice: string) => print(await providers.setDefaultProvider(openProject(), choice)))
}

async function addProvider(project: Project, name: string, { keyEnv, ...flags }: AddFlags): Promise<void> {
  const request = { name, apiKeyEnv: keyEnv, ...flags }
  const { provider } = providers.planProvider(project, request)
  const lacksKey = provider.needsKey && !keyEnv && !providers.findApiKey(project, provider)
  print(await providers.addProvider(project, request, lacksKey ? await readApiKey(name) : undefined))
}

const readApiKey = (name: string): Promise<string> => readSecret(`API key for ${name}`)
