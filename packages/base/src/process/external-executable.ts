import { UserError } from '../util/errors.ts'

/** An executable that a plugin requires and the user installs. */
export interface ExternalExecutable {
  /** The file name to search PATH for. */
  name: string
  /** The command that installs it. */
  install: string
  /** Searches a trusted project's `node_modules` before PATH. */
  mayBeInProject?: boolean
}

export const createMissingExecutableError = ({ name, install }: ExternalExecutable): UserError =>
  new UserError('no-program', `${name} was not found. The user can install it with: ${install}`)
