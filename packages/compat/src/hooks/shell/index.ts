import { forEachChild, parse, type SyntaxNode } from 'unbash'

const SHELLS = /(^|\/)(ba|z|da)?sh$/
const INTERPRETERS = /(^|\/)((ba|z|da)?sh|node|bun|python[\d.]*|ruby|perl|php|source)$/
const SCRIPT_NAME = /\.(sh|bash|[cm]?[jt]s|py|rb|pl|php)$/

const BUILTINS =
  /^(alias|builtin|cd|command|declare|echo|eval|exec|exit|export|false|hash|kill|let|mapfile|printf|pushd|pwd|read|readarray|readonly|set|shopt|source|test|time|trap|true|type|ulimit|umask|unset|wait)$/

const MAX_DEPTH = 200

interface Edit {
  pos: number
  end: number
  text: string
}

/**
 * Quotes each use of the environment variables `names` in `command`, so that it expands to a single word. No value is
 * inserted into the command, so none can be parsed as shell syntax.
 */
export function quotePlaceholders(command: string, names: readonly string[]): string {
  const braced = new RegExp(`\\$\\{(?:${names.join('|')})\\}`, 'g')
  const edits: Edit[] = []
  const visit = (node: SyntaxNode, isQuoted: boolean, depth = 0): void => {
    if (depth > MAX_DEPTH) throw new RangeError('its command is nested too deeply')
    const replace = (text: string): void => void edits.push({ pos: node.pos, end: node.end, text })
    const script = findInlineShellScript(node)
    if (script) {
      // The inner shell inherits the variables, and must be the one to expand them.
      const inner = quotePlaceholders(script.value, names).replaceAll("'", `'\\''`)
      edits.push({ pos: script.pos, end: script.end, text: `'${inner}'` })
    }
    if (node.type === 'SingleQuoted') return replace(node.text.replace(braced, `'"$&"'`))
    const name =
      node.type === 'SimpleExpansion' ? node.text.slice(1) : node.type === 'ParameterExpansion' && node.parameter
    if (name && names.includes(name)) return isQuoted ? undefined : replace(`"${command.slice(node.pos, node.end)}"`)
    const quotes = node.type === 'DoubleQuoted' || node.type === 'HereDocBody'
    const resetsQuoting = node.type === 'CommandExpansion' || node.type === 'ProcessSubstitution'
    forEachChild(
      node,
      (child) => child.pos === script?.pos || visit(child, quotes || (isQuoted && !resetsQuoting), depth + 1),
    )
  }
  visit(parse(command), false)
  return edits
    .toSorted((a, b) => b.pos - a.pos)
    .reduce((text, edit) => text.slice(0, edit.pos) + edit.text + text.slice(edit.end), command)
}

/** Returns the script that `command` runs first, directly or through an interpreter. The path is not expanded. */
export function findCommandScript(command: string): { path: string; isDirect: boolean } | undefined {
  const first = findFirstCommand(parse(command))
  return first && findScriptInArgv(first)
}

/** Returns the first executable that `command` looks up in PATH, unless the command handles its failure. */
export function findCommandExecutable(command: string): string | undefined {
  const name = /^\s*(\w[\w.+-]*)(\s|$)/.exec(command)?.[1]
  if (!name || BUILTINS.test(name) || command.includes('||')) return undefined
  return findFirstCommand(parse(command))?.[0] === name ? name : undefined
}

export function findScriptInArgv([program = '', ...args]: string[]): { path: string; isDirect: boolean } | undefined {
  const [argument = ''] =
    /(^|\/)uv$/.test(program) && args[0] === 'run' ? args.slice(1) : INTERPRETERS.test(program) ? args : []
  if (SCRIPT_NAME.test(argument) && !argument.startsWith('-')) return { path: argument, isDirect: false }
  return program.includes('/') ? { path: program, isDirect: true } : undefined
}

function findFirstCommand(node: SyntaxNode): string[] | undefined {
  if (node.type === 'Command') return [node.name, ...node.args].map((word) => (word?.type === 'Word' ? word.value : ''))
  const children: SyntaxNode[] = []
  forEachChild(node, (child) => children.push(child))
  return children[0] && findFirstCommand(children[0])
}

/** Returns the script argument of `sh -c 'script'`. */
function findInlineShellScript(node: SyntaxNode): { pos: number; end: number; value: string } | undefined {
  if (node.type !== 'Command' || !SHELLS.test(node.name?.value ?? '')) return undefined
  const [flag, script] = node.args
  const isScript = flag?.type === 'Word' && /^-\w*c$/.test(flag.value) && script?.type === 'Word'
  return isScript && script.parts?.length === 1 && script.parts[0]?.type === 'SingleQuoted' ? script : undefined
}
