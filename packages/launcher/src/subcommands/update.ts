import { getAssetPath, getErrorMessage, print, printWarning, runProcess, UserError } from '@reins/base'
import type { Launch } from '@reins/config'
import { type Command, InvalidArgumentError } from 'commander'
import semver from 'semver'
import { withShutdownSignal } from '../shutdown.ts'
import { getCurrentInstallation } from '../release/origin.ts'

export function defineCommand(command: Command, launch: Launch): void {
  command
    .argument('[version]', 'version to install, even if older or already installed', parseVersion)
    .option('--check', 'check for a newer version without installing it')
    .action((version: string | undefined, { check = false }: { check?: boolean }) => {
      if (check && version) throw new UserError('usage', '--check cannot be used with a version.')
      return withShutdownSignal((shutdownSignal) =>
        // The signal handler has already set the exit code.
        runUpdate(launch, version, check, shutdownSignal).catch((error: unknown) =>
          shutdownSignal.aborted ? printWarning(getErrorMessage(error)) : Promise.reject(error),
        ),
      )
    })
}

function parseVersion(text: string): string | undefined {
  if (text === 'latest') return undefined
  const version = semver.valid(text)
  if (version) return version
  throw new InvalidArgumentError('Expected a version such as 1.2.3.')
}

async function runUpdate(
  { env }: Launch,
  requestedVersion: string | undefined,
  check: boolean,
  signal: AbortSignal,
): Promise<void> {
  const { directory, releaseUrl, version: installed } = getCurrentInstallation()

  /** Updates run install.sh, so they use the same proxy and certificates as the installation did. */
  async function runInstaller(...args: string[]): Promise<string> {
    const installerArgs = [getAssetPath('install.sh'), '--from', releaseUrl, '--dir', directory, '--no-link', ...args]
    const { exitCode, stdout, stderr, failure } = await runProcess('/bin/sh', installerArgs, {
      cwd: directory,
      env,
      signal,
    })
    if (exitCode === 0) return stdout.trim()
    throw new UserError('update-failed', failure ? `The update did not finish. ${failure}` : stderr.trim())
  }

  const targetVersion = requestedVersion ?? (await runInstaller('--newest'))
  if (!requestedVersion && installed && !semver.gt(targetVersion, installed))
    return print(`Reins ${installed} is up to date.`)
  if (check)
    return print(`Reins ${targetVersion} is available (installed: ${installed}). Run \`reins update\` to install it.`)
  printWarning(`Downloading Reins ${targetVersion}...`)
  print(await runInstaller('--version', targetVersion))
}
