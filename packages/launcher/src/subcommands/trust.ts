import { print, printWarning, resolveRealPath, statIfPresent } from '@reins/base'
import {
  getTrustScope,
  type Launch,
  listTrustedDirectories,
  Project,
  resolveAppPaths,
  resolveExistingDirectory,
  resolveLaunchPath,
  setTrust,
} from '@reins/config'
import type { Command } from 'commander'

export function defineCommand(command: Command, launch: Launch): void {
  command
    .command('add')
    .description('trust a project and its worktrees')
    .argument('[dir]', 'any directory in the project', '.')
    .action((directory: string) => addTrust(launch, resolveRealPath(resolveExistingDirectory(launch, directory))))
  command
    .command('remove')
    .description('stop trusting a project')
    .argument('[dir]', 'any directory in the project', '.')
    .action((directory: string) => removeTrust(launch, resolveRealPath(resolveLaunchPath(launch, directory))))
  command
    .command('list')
    .description('list trusted projects')
    .action(() => listTrustedProjects(launch))
}

async function addTrust(launch: Launch, directory: string): Promise<void> {
  await setTrust(resolveAppPaths(launch), directory, true)
  print(`Trusted ${getTrustScope(directory)}.`)
}

async function removeTrust(launch: Launch, directory: string): Promise<void> {
  const paths = resolveAppPaths(launch)
  const scope = getTrustScope(directory)
  const wasListed = listTrustedDirectories(paths).includes(scope)
  if (wasListed) await setTrust(paths, directory, false)
  if (!isTrusted(launch, directory)) return print(`${scope} is ${wasListed ? 'no longer' : 'not'} trusted.`)
  printWarning(
    `${scope} is still trusted, through a parent directory (see \`reins trust list\`) ` +
      `or "hasTrustDialogAccepted" in ${paths.claudeState}, which Reins never changes.`,
  )
  process.exitCode = 1
}

function listTrustedProjects(launch: Launch): void {
  const directories = listTrustedDirectories(resolveAppPaths(launch))
  if (directories.length > 0) print(directories.join('\n'))
  else printWarning('No trusted projects. Run `reins trust add .` to trust this one.')
}

function isTrusted({ env }: Launch, cwd: string): boolean {
  const envWithoutOverride = { ...env, REINS_TRUST_PROJECT: undefined }
  return statIfPresent(cwd) !== undefined && new Project({ cwd, env: envWithoutOverride }).trusted
}
