import { styleText } from 'node:util'

export type Styler = (style: Parameters<typeof styleText>[0], text: string) => string

/** Returns a function that styles text only if `stream` is a terminal with colour enabled. */
export function createStyler(stream: NodeJS.WriteStream): Styler {
  return (style, text) => styleText(style, text, { stream })
}
