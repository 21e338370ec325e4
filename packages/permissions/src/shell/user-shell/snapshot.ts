import { basename } from 'node:path'
import { buildSafePath, isInside, runProcess, stateFor, statIfPresent } from '@reins/base'
import { listCredentialNames, type Project } from '@reins/config'
import { getWorkingDirectories } from '../../files/directories.ts'
import { tryResolveRealPath } from '../../files/symlinks.ts'
import { getScopeProject, type PermissionScope } from '../../scope.ts'
import { buildCaptureArguments } from './capture-scripts.ts'
import { findStartupFiles, listSourcedFiles, type StartupFiles } from './startup-files.ts'

const TIMEOUT_MS = 5000
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024
const MIN_SECRET_LENGTH = 8

/** These variables control the shell itself, or how it parses and resolves a command. */
const SHELL_VARIABLE =
  /^(?:__reins\w*|BASH\w*|HIST\w+|PS\d|PROMPT_COMMAND|IFS|ENV|CDPATH|GLOBIGNORE|POSIXLY_CORRECT|TMOUT|LANG|LC_\w+|PATH|(?:OLD)?PWD|FUNCNAME|PIPESTATUS)$/

export interface ShellVariable {
  value: string
  /** The output of `declare -p`. */
  declaration: string
  isExported: boolean
}

/** What the user's start-up files define. */
export interface ShellSnapshot extends StartupFiles {
  aliases: Map<string, string>
  /** The complete definition of each function. */
  functions: Map<string, string>
  /** The variables that the files added, without credentials. */
  variables: Map<string, ShellVariable>
  /** The value of PATH that the files left. */
  path: string
  /** The names of the zsh options that are set. */
  options: string[]
  /** Sentences that say why a definition may be missing. */
  limitations: string[]
}

type Listing = Record<string, Map<string, string> | undefined>

const getCache = stateFor((_: Project): { snapshot?: Promise<ShellSnapshot> } => ({}))

/** Runs the user's start-up files the first time that it is called for a project. Never rejects for their faults. */
export function getShellSnapshot(scope: PermissionScope): Promise<ShellSnapshot> {
  return (getCache(getScopeProject(scope)).snapshot ??= captureSnapshot(scope))
}

async function captureSnapshot(scope: PermissionScope): Promise<ShellSnapshot> {
  const project = getScopeProject(scope)
  const { options, paths, root } = project
  const writable = [root, ...getWorkingDirectories(scope)]
  const safePath = buildSafePath({ env: options.env, root, repository: undefined, options }, writable)
  const startup = findStartupFiles(project, safePath)
  const isFish = basename(options.env['SHELL'] ?? '') === 'fish'
  const limitations = isFish ? ["fish's functions are not loaded. Run one with `fish -c`."] : []

  const files = listSourcedFiles(startup, paths.home)
  // The files run outside the sandbox and before any approval, so they must not contain what the model wrote.
  const editedFile = files
    .map(tryResolveRealPath)
    .filter((file) => writable.some((directory) => isInside(directory, file)))
    .find((file) => (statIfPresent(file)?.ctimeMs ?? 0) > performance.timeOrigin)
  if (editedFile) limitations.push(`They were not read, because ${editedFile} changed after Reins started.`)
  if (editedFile || files.length === 0) return createSnapshot(project, startup, [], limitations)

  const withheld = listCredentialNames(project, options.env)
  const inherited = Object.entries(options.env).filter(([name]) => !withheld.includes(name))
  const { stdout, timedOut } = await runProcess(
    startup.executable,
    buildCaptureArguments(startup.shell, startup.fileNames),
    {
      // In the project, a start-up file could load the project's `.envrc` or `.nvmrc`.
      cwd: paths.home,
      env: { ...Object.fromEntries(inherited), HOME: paths.home, PATH: safePath, HISTFILE: '', CLAUDECODE: '1' },
      timeoutMs: TIMEOUT_MS,
      maxOutput: MAX_OUTPUT_BYTES,
    },
  )
  const listings = parseListings(stdout)
  if (timedOut) limitations.push(`They were stopped after ${TIMEOUT_MS / 1000} s, so later definitions are missing.`)
  else if (listings.length < 2) limitations.push(`${startup.executable} exited before it listed their definitions.`)
  return createSnapshot(project, startup, listings, limitations)
}

/** Returns the complete listings in the output of a capture script. */
function parseListings(output: string): Listing[] {
  const listings: Listing[] = []
  let listing: Listing = {}
  for (const [, kind = '', name = '', text = ''] of output.matchAll(
    /(function|alias|variable|value|options|end)\0([^\0]*)\0([^\0]*)\0/g,
  )) {
    ;(listing[kind] ??= new Map()).set(name, text)
    if (kind !== 'end') continue
    listings.push(listing)
    listing = {}
  }
  return listings
}

function createSnapshot(
  project: Project,
  startup: StartupFiles,
  listings: Listing[],
  limitations: string[],
): ShellSnapshot {
  const [initial = {}, final = {}] = [listings[0], listings.at(-1)]
  const listAdded = (kind: string): [string, string][] =>
    [...(final[kind] ?? [])].filter(([name, text]) => initial[kind]?.get(name) !== text)
  const values = Object.fromEntries(final['value'] ?? [])
  const credentialNames = listCredentialNames(project, values)
  const secrets = credentialNames
    .flatMap((name) => values[name] ?? [])
    .filter(({ length }) => length >= MIN_SECRET_LENGTH)
  const variables = listAdded('variable')
    .filter(([name]) => !initial['variable']?.has(name) && !SHELL_VARIABLE.test(name))
    .filter(([name, text]) => !credentialNames.includes(name) && !secrets.some((secret) => text.includes(secret)))
    .map(([name, declaration]): [string, ShellVariable] => [
      name,
      { value: values[name] ?? '', declaration, isExported: /^(?:export|\w+ (?:-g )?-\w*x)/.test(declaration) },
    ])
  const parseAlias = (text: string): string =>
    startup.shell === 'zsh' ? text : unquoteWord(text.slice(text.indexOf('=') + 1).trimEnd())
  return {
    ...startup,
    aliases: new Map(listAdded('alias').map(([name, text]) => [name, parseAlias(text)])),
    functions: new Map(listAdded('function').map(([name, text]) => [name, repairHereDocuments(text)])),
    variables: new Map(variables),
    path: values['PATH'] ?? '',
    options: final['options']?.get('')?.split(' ') ?? [],
    limitations,
  }
}

/** Bash 3.2 prints the rest of a line such as `cat <<END | less` after the here-document, which is a syntax error. */
const repairHereDocuments = (definition: string): string =>
  definition.replace(/((?<!<)<<-?['"]?(\w+)['"]?.*)\n((?:(?!\2\n).*\n)*\2)\n( (?:\||&&).*)/g, '$1$4\n$3')

/** Reverses the single quoting that bash prints. */
const unquoteWord = (word: string): string =>
  word.replace(/'([^']*)'|\\(.)/g, (_, quoted?: string, escaped?: string) => quoted ?? escaped ?? '')
