import { escapeInvisibleCharacters } from '@reins/base'

const ESCAPE = '\x1B'
const CONTROL_PICTURES = 0x2400
const C0_CONTROL = /[^\n -\u{10FFFF}]/gu
const CURSOR_AND_COLOUR = /\x1B\[[0-?]*[ -/]*[@-~]/g
const COLOUR_OR_LINK = /(\x1B\[[\d;:]*m|\x1B\]8;[\w=:-]*;(?:(?:https?|file):[!-~]*)?(?:\x07|\x1B\\))/

/**
 * Replaces each control character in untrusted text with a visible symbol. Stripping escape sequences instead would let
 * one hide part of a command from the user who approves it.
 */
export function escapeForDisplay(text: string): string {
  const withSymbols = text
    .replaceAll('\r\n', '\n')
    .replace(C0_CONTROL, (control) =>
      control === '\t' ? '    ' : String.fromCharCode(CONTROL_PICTURES + control.charCodeAt(0)),
    )
  return escapeInvisibleCharacters(withSymbols)
}

/**
 * Escapes text for the input box, whose content is sent as shown. Direction marks and soft hyphens are kept, because
 * they occur in pasted prose.
 */
export const escapeEditorText = (text: string): string =>
  text.replace(/[^\u00AD\u061C\u200E\u200F]+/g, escapeForDisplay)

export const escapeToSingleLine = (text: string): string => escapeForDisplay(text).trim().replace(/\s+/g, ' ')

/**
 * Splits process output into lines as a terminal would display them: without colour codes, and with only the last state
 * of a progress bar.
 */
export function splitOutputLines(text: string): string[] {
  const plain = text.includes(ESCAPE) ? text.replace(CURSOR_AND_COLOUR, '') : text
  return plain
    .trimEnd()
    .split('\n')
    .map((line) => escapeForDisplay(line.split('\r').findLast(Boolean) ?? ''))
}

/** Sanitizes a custom status line: keeps colours and hyperlinks, and strips or escapes all other control sequences. */
export function sanitizeStatusLine(line: string): string {
  return line
    .split(COLOUR_OR_LINK)
    .map((part, index) => (index % 2 === 1 ? part : escapeForDisplay(part.replace(CURSOR_AND_COLOUR, ''))))
    .join('')
}
