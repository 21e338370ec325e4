/** An error that the user or the model can act on. Only its message is displayed, without a stack trace. */
export class UserError extends Error {
  /** Always `UserError`. */
  override name = 'UserError'
  /** A stable identifier, such as `denied`. Branch on it instead of on `message`. */
  readonly code: string

  /** `message` should say what happened and what to do next. */
  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options)
    this.code = code
  }
}

export function getErrorMessage(error: unknown): string {
  if (!(error instanceof Error)) return String(error)
  const { path = 'A file' }: NodeJS.ErrnoException = error
  if (isDiskFull(error)) return `${path} cannot be written: the disk is full. Free some space, and try again.`
  return hasCode(error, 'EROFS') ? `${path} cannot be written: it is on a read-only file system.` : error.message
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && 'code' in error && codes.includes(String(error.code))
}

/** ENOSPC from `watch` means that the inotify limit was reached, not that the disk is full. */
export const isDiskFull = (error: unknown): boolean =>
  hasCode(error, 'ENOSPC', 'EDQUOT') && (error as NodeJS.ErrnoException).syscall !== 'watch'

export const isNotFoundError = (error: unknown): boolean => hasCode(error, 'ENOENT', 'ENOTDIR')
