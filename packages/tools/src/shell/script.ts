import { basename } from 'node:path'
import { type Environment, findExecutables, shellQuote, statIfPresent } from '@reins/base'
import { childEnvironment } from '@reins/config'
import { getCommandPath, listEnvironmentFiles } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'

/**
 * Bash arguments that run the script on stdin. That way a command has no size limit, passes through no other program's
 * quoting, and is in no command line that its own `pkill -f` would match. Without --norc, bash would treat the socket
 * on stdin as a remote login and read ~/.bashrc.
 */
export const RUN_STDIN_ARGS: string[] = ['--norc', '-c', `IFS= read -r -d '' __reins; exec </dev/null; eval "$__reins"`]

/** No user is present to close a pager or an editor, or to type a password. */
const NON_INTERACTIVE_ENV = {
  PAGER: 'cat',
  GIT_PAGER: 'cat',
  EDITOR: 'true',
  VISUAL: 'true',
  GIT_EDITOR: 'true',
  GIT_SEQUENCE_EDITOR: 'true',
  GIT_TERMINAL_PROMPT: '0',
}

/** The permission check parsed the command as bash, so no other shell may run it. */
export function resolveBash(env: Environment): string {
  const configuredShell = env['CLAUDE_CODE_SHELL']
  if (configuredShell && basename(configuredShell) === 'bash' && statIfPresent(configuredShell)) return configuredShell
  // With the bare name, a relative PATH entry could resolve to a project file.
  return findExecutables('bash', env)[0] ?? '/bin/bash'
}

export function buildCommandEnvironment(conversation: Conversation): Environment {
  return {
    ...childEnvironment(conversation),
    PATH: getCommandPath(conversation),
    ...NON_INTERACTIVE_ENV,
    CLAUDE_CODE_CHILD_SESSION: '1',
    PWD: conversation.cwd,
    // With either variable, `cd` could resolve to a different directory than the permission check computed.
    CDPATH: undefined,
    OLDPWD: undefined,
  }
}

/**
 * Wraps `command` so that it writes its final working directory to `cwdFile`. `eval` parses it separately, as `bash -c`
 * would.
 */
export function buildCommandScript(command: string, cwdFile: string, conversation: Conversation): string {
  const saveCwd = `{ builtin pwd -P >| ${shellQuote(cwdFile)} || :; } 2>/dev/null`
  const script = [
    'unset __reins',
    ...listEnvironmentFiles(conversation).map((file) => `. ${shellQuote(file)}`),
    `trap ${shellQuote(saveCwd)} EXIT`,
    `eval -- ${shellQuote(command)}`,
    // The command may have replaced the EXIT trap.
    `{ __reins=$?; set +x; } 2>/dev/null; ${saveCwd}; exit $__reins`,
  ].join('; ')
  const prefix = conversation.project.env['CLAUDE_CODE_SHELL_PREFIX']
  if (!prefix) return script
  return `${statIfPresent(prefix) ? shellQuote(prefix) : prefix} ${shellQuote(script)}`
}
