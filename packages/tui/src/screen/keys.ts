import { type KeyId, matchesKey } from '@earendil-works/pi-tui'

/** A handler that returns `false` passes the key on to the next keymap. */
export type Keymap = Partial<Record<KeyId, () => unknown>>

const PASTE = /^\x1B\[200~([^]*)\x1B\[201~$/

/** Runs the handler for a key. Returns whether the key was handled. */
export function dispatchKey(input: string, keymap: Keymap): boolean {
  // Ctrl+J also matches Enter, as does an Enter typed before the terminal was in raw mode.
  if (input === '\n') return false
  const handler = Object.entries(keymap).find(([key]) => matchesKey(input, key as KeyId))?.[1]
  return handler !== undefined && handler() !== false
}

export const parsePaste = (input: string): string | undefined => PASTE.exec(input)?.[1]?.replace(/\r\n?/g, '\n')
