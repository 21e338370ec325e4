import { mkdtempDisposableSync, readFileSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { decodeText, UserError } from '@reins/base'
import { readEnv } from '@reins/config'
import type { Screen } from '../screen/screen.ts'

/** Opens `text` in `$VISUAL` or `$EDITOR`, and returns the edited text. */
export async function editExternally(screen: Screen, text: string): Promise<string> {
  const { env, directory: cwd } = screen.project
  const editor = env['VISUAL'] || readEnv(env, 'EDITOR')
  const { execa } = await import('execa')
  using directory = mkdtempDisposableSync(join(tmpdir(), 'reins-'))
  const file = join(directory.path, 'prompt.md')
  writeFileSync(file, text)
  // The environment variable is a shell command line, as it is for git.
  const { failed } = await screen.withSuspended(() =>
    execa('sh', ['-c', `${editor} "$1"`, 'sh', file], {
      cwd,
      env,
      extendEnv: false,
      stdio: 'inherit',
      cleanup: false,
      reject: false,
    }),
  )
  if (!failed) return decodeText(readFileSync(file)).trimEnd()
  throw new UserError('editor-failed', `${editor} failed; the text is unchanged. Set $EDITOR to use another editor.`)
}
