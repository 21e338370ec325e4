/** SGR parameters by text role. */
const DARK = {
  accent: '38;5;80',
  dim: '38;5;245',
  line: '38;5;240',
  good: '38;5;114',
  bad: '38;5;203',
  warning: '38;5;221',
  code: '38;5;152',
  added: '38;5;114',
  removed: '38;5;210',
  keyword: '38;5;176',
  string: '38;5;150',
  number: '38;5;216',
  name: '38;5;111',
}
type Palette = typeof DARK

const LIGHT: Palette = {
  accent: '38;5;30',
  dim: '38;5;242',
  line: '38;5;249',
  good: '38;5;28',
  bad: '38;5;160',
  warning: '38;5;130',
  code: '38;5;24',
  added: '38;5;28',
  removed: '38;5;124',
  keyword: '38;5;90',
  string: '38;5;22',
  number: '38;5;130',
  name: '38;5;25',
}

const ANSI: Palette = {
  accent: '36',
  dim: '90',
  line: '90',
  good: '32',
  bad: '31',
  warning: '33',
  code: '36',
  added: '32',
  removed: '31',
  keyword: '35',
  string: '32',
  number: '33',
  name: '34',
}

/** Replaces green and red with blue and orange. */
function daltonize(palette: Palette, blue: string, orange: string): Palette {
  return { ...palette, good: blue, added: blue, string: blue, bad: orange, removed: orange }
}

const PALETTES: Record<string, Palette> = {
  dark: DARK,
  light: LIGHT,
  'dark-daltonized': daltonize(DARK, '38;5;75', '38;5;208'),
  'light-daltonized': daltonize(LIGHT, '38;5;26', '38;5;166'),
  'dark-ansi': ANSI,
  'light-ansi': ANSI,
}

const EMPHASIS = { bold: ['1', '22'], italic: ['3', '23'], underline: ['4', '24'], struck: ['9', '29'] } as const

export type TextRole = keyof Palette | keyof typeof EMPHASIS
export type Styler = (role: TextRole, text: string) => string

export const QUERY_BACKGROUND = '\x1B]11;?\x07'
const BACKGROUND_RESPONSE = /^\x1B\]11;rgba?:(\w\w)\w*\/(\w\w)\w*\/(\w\w)/

const isEmphasis = (role: TextRole): role is keyof typeof EMPHASIS => role in EMPHASIS

export class Theme {
  /** A value of the `theme` setting. */
  name = 'auto'
  readonly hasColour: boolean

  #background: 'dark' | 'light'

  constructor(env: Readonly<Record<string, string | undefined>>) {
    this.hasColour = !env['NO_COLOR']
    this.#background = /;(7|15)$/.test(env['COLORFGBG'] ?? '') ? 'light' : 'dark'
  }

  /** Styles each line separately, and restores the outer style after a nested one. */
  readonly style: Styler = (role, text) => {
    if (!text || (!this.hasColour && !isEmphasis(role))) return text
    const palette = PALETTES[this.name === 'auto' ? this.#background : this.name] ?? DARK
    const [on, off] = isEmphasis(role) ? EMPHASIS[role] : [palette[role], '39']
    const [open, close] = [`\x1B[${on}m`, `\x1B[${off}m`]
    return open + text.replaceAll(close, open).replaceAll('\n', `${close}\n${open}`) + close
  }

  /** Consumes the terminal's response to `QUERY_BACKGROUND`, which arrives on stdin among the keys. */
  handleBackgroundResponse(input: string): boolean {
    const channels = BACKGROUND_RESPONSE.exec(input)?.slice(1)
    if (!channels) return false
    const brightness = channels.reduce((sum, hex) => sum + Number.parseInt(hex, 16), 0) / channels.length
    this.#background = brightness > 127 ? 'light' : 'dark'
    return true
  }
}
