import { execFileSync } from 'node:child_process'
import { truncateSync } from 'node:fs'
import { createRequire } from 'node:module'
import type * as Xattr from '@napi-rs/xattr'
import { UserError } from '../util/errors.ts'

/** These attributes authenticate the old content, so the kernel drops or regenerates them on any write. */
const CONTENT_BOUND_ATTRIBUTE = /^security\.(capability|ima|evm)$/
/** Matches the library's message for a file system without extended attributes; its errors have no `code`. */
const UNSUPPORTED = /\(os error (38|95)\)/

/** Replaces the extended attributes and ACL of the empty `tempFile` with those of `file`. */
export function copyAttributes(file: string, tempFile: string): void {
  try {
    if (process.platform === 'darwin') copyWithCp(file, tempFile)
    else copyWithXattr(createRequire(import.meta.url)('@napi-rs/xattr'), file, tempFile)
  } catch (cause) {
    throw new UserError('attributes', `The attributes of ${file} cannot be copied.`, { cause })
  }
}

/** On macOS the ACL is not an extended attribute, and only a full file copy preserves it. */
function copyWithCp(file: string, tempFile: string): void {
  execFileSync('/bin/cp', ['-p', file, tempFile], { stdio: 'ignore' })
  truncateSync(tempFile)
}

function copyWithXattr(xattr: typeof Xattr, file: string, tempFile: string): void {
  const sourceNames = listAttributeNames(xattr, file)
  // A new file inherits its directory's default ACL, which may be more permissive than the old file's.
  for (const name of listAttributeNames(xattr, tempFile))
    if (!sourceNames.includes(name)) xattr.removeAttributeSync(tempFile, name)
  for (const name of sourceNames) {
    const value = xattr.getAttributeSync(file, name)
    if (!value) throw new Error(`${name} cannot be read.`)
    // Setting a security label can be denied even if the value is unchanged.
    if (!xattr.getAttributeSync(tempFile, name)?.equals(value)) xattr.setAttributeSync(tempFile, name, value)
  }
}

function listAttributeNames(xattr: typeof Xattr, path: string): string[] {
  try {
    return xattr.listAttributesSync(path).filter((name) => !CONTENT_BOUND_ATTRIBUTE.test(name))
  } catch (error) {
    if (UNSUPPORTED.test(String(error))) return []
    throw error
  }
}
