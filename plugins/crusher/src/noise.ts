// Recognises lines that carry no information. Each pattern must be too specific to match a finding, a row or a path.
import type { Entry } from './entry.ts'
import { findError } from './errors.ts'

export interface Noise {
  /** What the marker calls such lines. */
  label: string
  /** The first line of each template is shown, and so is one that is far slower than the others. */
  template: string
}

/** No known noise is longer, and the limit bounds the time of every pattern below. */
const MAX_LINE_LENGTH = 1000
const SHOWN_WARNING_EXCERPTS = 3

const combinePatterns = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'))

const PASSING_TEST = combinePatterns(
  /^ ?PASS +(?:\S+ )?\S+[._](?:test|spec)\.\w+(?: \([\d.]+ ?m?s\))?$/, // Jest
  /^\S+\.py::.* PASSED(?: +\[ *\d+%\])?$|^(?:\[gw\d+\] \[ *\d+%\] )?PASSED \S+\.py::/, // pytest
  /^(?:\S+\.py )?\.+ +\[ *\d+%\]$/,
  /^test(?: \S+(?: - .+)?|\w* \([\w.]+\)) \.\.\. ok$/, // cargo, unittest
  /^ +PASS \[ *[\d.]+s\] /, // nextest
  /^=== (?:RUN|CONT|PAUSE) +\S+$|^ *--- PASS: \S+ \([\d.]+s\)$|^ok {2}\t\S+\t(?:[\d.]+s|\(cached\))$/, // go
  /^\[ (?:RUN {5}| {5}OK) \] \S+(?: \(\d+ ms\))?$/, // GoogleTest
  /^ *\d+\/\d+ Test +#\d+: .* Passed +[\d.]+ sec$|^ +Start +\d+: \S+$/, // CTest
  /^\S+ > .+ PASSED$/, // Gradle
)
/** Scripts print these marks in front of results too, so they count only in the output of a test runner. */
const PASS_MARK = /^ *(?:[✓✔√] |ok \d+ (?!.*# (?:SKIP|TODO|skip|todo))|# Subtest: )/
const TEST_RUNNER = combinePatterns(
  /^ *(?:Tests?(?: Files| Suites)?:? +(?:\d+ \w+(?:,| \|) )*\d+ (?:passed|failed)|\d+ (?:passing|passed) \()/,
  /^(?:[ℹ#] pass +\d+|TAP version \d+)$/,
)
const TAP_TIMING = /^ +(?:---|duration_ms: [\d.]+|type: '(?:test|suite)'|\.\.\.)$/

const PROGRESS = combinePatterns(
  /^\[ *\d+(?:%|\/\d+)\] (?:Building \w+ object|Compiling \w+ object|Linking|Built target) /, // CMake, Ninja, Meson
  /^ {2,}(?:Compiling|Checking|Downloaded|Downloading|Documenting|Fresh) [\w-]+ v\d\S*(?: \(.+\))?$/, // cargo
  /^go: downloading \S+ v\S+$/,
  /^Collecting [\w.-]+\S*(?: \(from .+\))?$|^ *(?:Downloading|Using cached) \S+ \([\d.]+ (?:[kMG]B|bytes)\)$/, // pip
  /^(?:\[INFO\] )?Download(?:ing|ed) from [\w.-]+: http/, // Maven
  /^Get:\d+ http|^Selecting previously unselected package |^Preparing to unpack |^(?:Unpacking|Setting up) \S+ \(\S+\).* \.\.\.$/, // apt
  /^[\da-f]{12}: (?:Pulling fs layer|Waiting|Verifying Checksum|Download complete|Pull complete|Already exists)$/, // Docker
  /^Progress: resolved \d+, reused \d+/, // pnpm
)
const COMPILER_COMMAND = /^(?:\S*\/)?(?:g?cc|[cg]\+\+|clang(?:\+\+)?) (?:.* )?-c /
const COMPILED_FILE = /(?<= )\S+\.(?:[cod]|cc|cpp|cxx)(?= |$)/g

/** A timestamp and then a level below WARN. Only spaces separate them, so a CSV or SQL row does not match. */
const ROUTINE_LOG =
  /^\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]? +(?:- )?(?=(?:\S+ (?:- )?)?(?:level=)?\[?(?:INFO|DEBUG|TRACE|info|debug|trace)\]?:? )/
/** The line under the header of a table whose columns are aligned with spaces. */
const TABLE_RULE = /^-{2,}(?: +-+)+ *$/
const HTTP_REQUEST = /\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) +\/\S* .*\b[1-5]\d\d\b/
const DURATION = /(?<![\w.])(\d+(?:\.\d+)?) ?(ms|s)\b/g

const COMPILER_ERROR = /^(?:\S+:\d+: (?:fatal )?error: |error(?:\[E\d+\])?: )/
const COMPILER_WARNING = /^(?:\S+:\d+: )?warning: /
const SOURCE_EXCERPT = /^ *\d* \|(?: |$)/

/** Returns, for each entry, the kind of noise that it is, or undefined if it may carry information. */
export function classifyNoise(entries: Entry[]): (Noise | undefined)[] {
  const lines = entries.map(({ text }) => (text.length > MAX_LINE_LENGTH ? '…' : text))
  const hasLine = (pattern: RegExp): boolean => lines.some((line) => pattern.test(line))
  const isTestRun = hasLine(TEST_RUNNER)
  const hasTable = hasLine(TABLE_RULE)
  const hasCompilerError = hasLine(COMPILER_ERROR)
  let followsPass = false
  let isInWarning = false
  let warningCount = 0

  return lines.map((line) => {
    followsPass =
      PASSING_TEST.test(line) || (isTestRun && (PASS_MARK.test(line) || (followsPass && TAP_TIMING.test(line))))
    if (followsPass) return { label: 'passing tests', template: 'pass' }
    if (PROGRESS.test(line)) return { label: 'progress', template: 'progress' }
    if (COMPILER_COMMAND.test(line)) return { label: 'progress', template: line.replace(COMPILED_FILE, '') }

    const timestamp = hasTable ? undefined : ROUTINE_LOG.exec(line)?.[0]
    if (timestamp && findError(line) < 0) {
      const message = line.slice(timestamp.length)
      // In any other line, the duration may be the measurement that the command was run for.
      const template = HTTP_REQUEST.test(message) ? message.replace(DURATION, '') : message
      return { label: 'log messages as above, apart from times', template }
    }

    // A warning's message and location are a finding, so only the source that it quotes can be folded.
    if (COMPILER_WARNING.test(line)) isInWarning = ++warningCount > SHOWN_WARNING_EXCERPTS
    else if (!SOURCE_EXCERPT.test(line)) isInWarning &&= /^ *--> /.test(line)
    else if (isInWarning && hasCompilerError) return { label: 'source', template: '' }
    return undefined
  })
}

/** Returns the last duration that `line` states, in milliseconds, or 0. */
export function parseDurationMs(line: string): number {
  const [, amount = 0, unit] = [...line.matchAll(DURATION)].at(-1) ?? []
  return Number(amount) * (unit === 's' ? 1000 : 1)
}
