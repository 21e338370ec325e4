/** Programs whose only purpose is to print, filter or list text. */
const VIEWERS = new Set(
  `cat bat zcat tac nl head tail less more sed awk cut tr sort uniq column jq yq xxd od hexdump strings
  diff grep egrep fgrep zgrep rg ag ls tree find fd man sqlite3 psql mysql mariadb duckdb`.split(/\s+/),
)
/** Subcommands that print text: `git show`, `gh pr diff`, `docker exec box cat`. */
const VIEWER_SUBCOMMAND = /\s(cat|diff|show|view|blame|grep|--help)(\s|$)/
const GIT_LISTING = /^git\s(.*\s)?(log|reflog|status|branch|tag|cat-file|ls-\w+|range-diff|format-patch)(\s|$)/
/** The commands that a dry run prints are its result, not progress. */
const DRY_RUN = /\s--dry-run(\s|$)|^(make|ninja)\s(.*\s)?-n(\s|$)/
const COMMAND_PREFIX =
  /^(?:(?:\w+=\S*|sudo|time|env|command|nice|timeout|xargs|if|then|else|do|while|[!{]|-\S+|\d+[smh]?)\s+)+/
/** An unterminated heredoc matches to the end, so that the rest is not searched again for each `<<` in it. */
const HEREDOC = /(?<!<)<<-?\s*['"]?(\w+)['"]?([^\n]*)(?:.*?(\n[ \t]*\1)(?=\n|$)|.*)/gs
const QUOTED = /\\["'\\]|'[^']*'|"(?:[^"\\]|\\.)*"/gs
const SHELL_STRING = /\b(?:(?:ba|z)?sh\s+-\w*c|ssh\s+\S+)\s+(?:'([^']*)'|"([^"]*)")/g

/**
 * Whether any part of `commandLine` prints text that the model explicitly requested. A false positive costs only
 * tokens.
 */
export function isViewingCommand(commandLine: string): boolean {
  const line = commandLine
    .replaceAll('\\\n', ' ')
    .replace(HEREDOC, (all, _name, rest: string, end?: string) => (end ? rest : all))
  if (line.matchAll(SHELL_STRING).some(([, single, double]) => isViewingCommand(single ?? double ?? ''))) return true
  return line
    .replace(QUOTED, 'text')
    .replace(/\$\([^()]*\)/g, 'text')
    .replace(/\|\s+/g, '|')
    .split(/&&|\|\||[\n;()]/)
    .some((pipeline) => {
      const stages = pipeline.split(/\|&?/).map((stage) => stage.trim())
      // `cat` and `tee` only forward the previous stage's output.
      const last = stages.findLast((stage, index) => index === 0 || !/^(cat$|tee\b)/.test(stage)) ?? ''
      return isViewer(last.replace(COMMAND_PREFIX, ''))
    })
}

function isViewer(command: string): boolean {
  const writesFile = /(^|[^2])>\s*[^&\s]/.test(command) || /^sed\s(.*\s)?-i/.test(command)
  const program = command.split(/\s/, 1)[0]?.split('/').at(-1) ?? ''
  return (
    !writesFile &&
    (VIEWERS.has(program) || [VIEWER_SUBCOMMAND, GIT_LISTING, DRY_RUN].some((pattern) => pattern.test(command)))
  )
}

/** Whether an MCP tool's name indicates that it returns a file or a diff. */
export function isContentTool(tool: string): boolean {
  const words = tool
    .split('__')
    .slice(2)
    .join('_')
    .split(/[_-]|(?=[A-Z])/)
  return words.some((word) => /^(read|cat|files?|contents?|source|code|blob|diffs?|patch|grep)$/i.test(word))
}

const HUNK = /^(diff --git |@@ -\d+(,\d+)? \+\d+(,\d+)? @@)/
/** A diff that starts later is part of other output, such as a failed test's report. */
const LINES_BEFORE_DIFF = 20

/** Detects a diff printed by a program that `isViewingCommand` does not recognize. */
export const isDiff = (text: string): boolean => text.split('\n', LINES_BEFORE_DIFF).some((line) => HUNK.test(line))
