import { execFile } from 'node:child_process'
import { cpSync, existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { delimiter, join } from 'node:path'
import { promisify } from 'node:util'
import { CHECKOUT_ROOT } from '@reins/testkit'

/** The developer's environment, which npm needs to reach its registry, without what `npm test` and git hooks add. */
const shellEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(GIT_|INIT_CWD|npm_(?!config_)|npm_config_(.*prefix|loglevel|user_agent))/.test(name),
  ),
)

/** Only what npm and pnpm need to reach the registry and their caches from a temporary home. */
export const registrySettings = {
  npm_config_userconfig: join(homedir(), '.npmrc'),
  npm_config_cache: join(homedir(), '.npm'),
  XDG_DATA_HOME: join(homedir(), '.local/share'),
  ...Object.fromEntries(
    Object.entries(shellEnvironment).filter(([name]) =>
      /^(npm_config_|NODE_EXTRA_CA_CERTS$|(https?|no)_proxy$)/i.test(name),
    ),
  ),
}

export async function runInShellEnvironment(command, args, cwd, env = {}) {
  const { stdout } = await promisify(execFile)(command, args, { cwd, env: { ...shellEnvironment, ...env } })
  return stdout
}

/** The PATH without the checkout's tools. */
export const USER_PATH = process.env.PATH.split(delimiter)
  .filter((directory) => !directory.startsWith(CHECKOUT_ROOT))
  .join(delimiter)

/** Creates a repository at `directory` whose single commit contains the current working tree. */
export async function commitWorkingTree(directory) {
  const listed = await runInShellEnvironment(
    'git',
    ['ls-files', '-z', '--cached', '--others', '--exclude-standard'],
    CHECKOUT_ROOT,
  )
  for (const file of listed.split('\0').filter((name) => name && existsSync(join(CHECKOUT_ROOT, name)))) {
    cpSync(join(CHECKOUT_ROOT, file), join(directory, file), { verbatimSymlinks: true })
  }
  await runInShellEnvironment('git', ['init', '--quiet', '--initial-branch=main'], directory)
  await runInShellEnvironment('git', ['add', '.'], directory)
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false']
  await runInShellEnvironment('git', [...author, 'commit', '--quiet', '--no-verify', '--message=Test'], directory)
}
