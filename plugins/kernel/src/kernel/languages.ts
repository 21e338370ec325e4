import { type Environment, findExecutables, getAssetPath, shellQuote, UserError } from '@reins/base'
import type { DoctorContext } from '@reins/core'

export type Language = 'javascript' | 'python'

const NO_PYTHON = 'The Python kernel needs python3, which is not on the PATH.'
const INSTALL_PYTHON = `Install it with: ${process.platform === 'darwin' ? 'brew install python' : 'sudo apt install python3'}`

/** Returns the equivalent Bash command, which is what permission rules and hooks match. */
export const toShellCommand = (language: Language, code = ''): string =>
  `${language === 'python' ? 'python3 -c' : 'node -e'} ${shellQuote(code)}`

export function getRunnerArgv(language: Language, env: Environment): string[] {
  if (language === 'javascript') {
    return [
      process.execPath,
      '--disable-warning=ExperimentalWarning',
      getAssetPath('plugins/kernel/runners/javascript.mjs'),
    ]
  }
  const [python] = findExecutables('python3', env)
  if (!python) throw new UserError('no-python', `${NO_PYTHON} ${INSTALL_PYTHON}`)
  return [python, '-u', '-X', 'utf8', getAssetPath('plugins/kernel/runners/python.py')]
}

export function checkPython(doctor: DoctorContext): void {
  const [file] = findExecutables('python3', doctor.project.env)
  if (file) doctor.addFinding({ topic: 'Kernels', name: 'python', file })
  else doctor.project.report({ kind: 'unsupported', message: NO_PYTHON, fix: INSTALL_PYTHON })
}
