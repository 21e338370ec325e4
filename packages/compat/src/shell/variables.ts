import type { SyntaxNode } from 'unbash'
import { splitWords } from './options.ts'

/** Environment variables that change a program's output but never what it executes. */
const SAFE_VARIABLES = new Set(
  splitWords(`CI NODE_ENV RAILS_ENV RACK_ENV MIX_ENV DEBUG VERBOSE LOG_LEVEL RUST_LOG RUST_BACKTRACE TZ TERM COLUMNS LINES
    NO_COLOR FORCE_COLOR CLICOLOR GOOS GOARCH CGO_ENABLED
    PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONHASHSEED`),
)

/**
 * In some other encodings a quote byte can be part of a multibyte character, so bash would parse the script
 * differently.
 */
const PLAIN_LOCALE = /^(?:LANG|LANGUAGE|LC_[A-Z]+)=(?:C|POSIX|\w+\.(?:UTF-8|utf8))$/

export function isSafeAssignment(assignment: string): boolean {
  if (PLAIN_LOCALE.test(assignment)) return true
  return SAFE_VARIABLES.has(assignment.replace(/=[^]*/, '')) || /^(?:GIT_)?PAGER=(?:cat)?$/.test(assignment)
}

/** By convention, a script-local variable that no child process sees. */
export const isLocalName = (name: string): boolean => /^(?:(?!npm_|.*_proxy$)[a-z]\w*|[A-Z_])$/.test(name)

/** The shell updates these variables itself. */
export const isShellManaged = (name: string): boolean =>
  /^(?:_|BASH\w*|OPT\w+|S?RANDOM|SECONDS|LINENO|REPLY|OLDPWD)$/.test(name)

/** Setting one of these variables changes how `~`, `cd`, globs or word splitting work. */
export const altersExpansion = (name: string): boolean => /^(?:HOME|PWD|CDPATH|GLOBIGNORE|BASHOPTS)$/.test(name)

/** Programs run the value of these variables as a command. */
export const isCommandVariable = (name: string): boolean =>
  /(?:PAGER|EDITOR|^VISUAL|_COMMAND|ASKPASS|EXTERNAL_DIFF)$/.test(name)

/** The shell or git loads code from these variables, in its own format. */
export const isCodeVariable = (name: string): boolean =>
  /^(?:BASH_(?:ENV|FUNC|CMDS|ALIASES)|PS[04]$|GIT_CONFIG_(?:KEY|PARAM))/.test(name)

/** Whether a builtin evaluates an argument as a variable name. A name such as `a[$(x)]` makes it run a command. */
export function evaluatesNames([program = '', ...args]: string[]): boolean {
  if (/^(?:printf|test|\[|wait|export)$/.test(program)) return args.some((arg) => /^-\w*[vRpaA]|%[^%a-z]*n/.test(arg))
  return /^(?:declare|typeset|local|readonly|read|readarray|mapfile|getopts|let|unset)$/.test(program)
}

export function setsVariables(words: string[]): boolean {
  return evaluatesNames(words) || /^(?:export|eval|trap|source|\.)$/.test(words[0] ?? '')
}

const isNumber = (text: string): boolean => /^[\s\d-]*$|^\$\?$/.test(text)

/** Whether bash evaluates a value in `node` as arithmetic or as a name, which runs any `$(…)` in that value. */
export function evaluatesText(node: SyntaxNode): boolean {
  switch (node.type) {
    case 'ArithmeticWord':
      return !isNumber(node.value)
    case 'ArithmeticCommandExpansion':
      return true
    case 'ArithmeticExpansion':
    case 'ArithmeticCommand':
      return node.expression === undefined
    case 'Assignment':
      return node.index !== undefined || (node.value.type === 'ArrayValue' && node.text.includes('['))
    case 'TestUnary':
      return node.operator === '-v' || node.operator === '-R'
    case 'TestBinary':
      return /^-(?:eq|ne|lt|le|gt|ge)$/.test(node.operator) && !(isNumber(node.left.text) && isNumber(node.right.text))
    case 'ParameterExpansion': {
      const { prefix, index, operation } = node
      if (prefix === '!' || (index && !/^(?:[@*]|-?\d+)$/.test(index.text))) return true
      if (operation?.type === 'Slice') return !isNumber(operation.offset.text + (operation.length?.text ?? ''))
      if (operation?.type === 'Default') return operation.operator.endsWith('=')
      return operation?.type === 'Transform' || operation?.type === 'Unknown'
    }
    default:
      return false
  }
}
