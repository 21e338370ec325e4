import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { fileURLToPath } from 'node:url'
import { resolvePath, runProcess, statIfPresent, UserError } from '@reins/base'
import type { Project } from '@reins/config'
import type { PastedImage } from './placeholders.ts'

const TIMEOUT_MS = 5000
const MAX_IMAGE_BYTES = 50 * 1024 * 1024
const IMAGE_PATH = /^(?:\/|~\/|file:\/\/\/)[^\n\0]{1,1000}\.(?:png|jpe?g|gif|webp)$/i

const IMAGE_READERS = [
  ['wl-paste', '--type', 'image/png'],
  ['xclip', '-selection', 'clipboard', '-target', 'image/png', '-out'],
  ['osascript', '-e', 'the clipboard as «class PNGf»'],
] as const
const TEXT_WRITERS = [['pbcopy'], ['wl-copy'], ['xclip', '-selection', 'clipboard'], ['clip.exe']] as const

export async function readClipboardImage({ env }: Project): Promise<PastedImage> {
  const { execa } = await import('execa')
  const runReader = execa({
    env,
    extendEnv: false,
    stdin: 'ignore',
    encoding: 'buffer',
    stripFinalNewline: false,
    timeout: TIMEOUT_MS,
    maxBuffer: MAX_IMAGE_BYTES,
    cleanup: false,
    reject: false,
  })
  for (const [executable, ...args] of IMAGE_READERS) {
    const { failed, stdout } = await runReader(executable, args)
    // Try the next reader if this one is not installed or finds no image.
    if (failed || stdout.length === 0) continue
    const bytes = Buffer.from(stdout)
    const hex = executable === 'osascript' ? /PNGf([0-9A-F]+)/.exec(bytes.toString())?.[1] : undefined
    return { name: 'The pasted image', bytes: hex ? Buffer.from(hex, 'hex') : bytes }
  }
  throw new UserError('no-image', 'No image found on the clipboard. On Linux, this requires wl-paste or xclip.')
}

/** Reads the image whose path was pasted, as happens when a file is dropped on the terminal. */
export function readPastedImagePath(pasted: string, { directory, paths }: Project): PastedImage | undefined {
  const unquoted = pasted.trim().replace(/^(['"])(.*)\1$/, '$2')
  if (!IMAGE_PATH.test(unquoted)) return undefined
  try {
    const path = unquoted.startsWith('file:') ? fileURLToPath(unquoted) : unquoted.replace(/\\(.)/g, '$1')
    const file = resolvePath(path, directory, paths.home)
    const stats = statIfPresent(file)
    return stats?.isFile() && stats.size <= MAX_IMAGE_BYTES
      ? { name: basename(file), bytes: readFileSync(file) }
      : undefined
  } catch {
    // A paste that is not a readable file is plain text.
    return undefined
  }
}

/**
 * Copies `text` with a clipboard utility, and returns whether one succeeded. None is tried over SSH, because it would
 * write to the remote machine's clipboard.
 */
export async function copyWithSystemClipboard(text: string, { env, directory }: Project): Promise<boolean> {
  for (const [executable, ...args] of env['SSH_CONNECTION'] ? [] : TEXT_WRITERS) {
    const { exitCode } = await runProcess(executable, args, { cwd: directory, env, input: text, timeoutMs: TIMEOUT_MS })
    if (exitCode === 0) return true
  }
  return false
}
