import { randomUUID } from 'node:crypto'
import { readFileSync, rmSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { readText, statIfPresent, UserError } from '@reins/base'
import { mayRead } from '@reins/core'
import {
  type Check,
  type CheckerOutput,
  type CheckResult,
  createNotCheckedResult,
  type Design,
  NO_STEP_RESULT,
  truncateStart,
} from './checker.ts'
import { stripByteOrderMarks } from './byte-order-mark.ts'
import { JAVA } from './programs.ts'

const JAR = 'tla2tools.jar'
/** Expanded by the shell, since the sandbox has its own temporary directory. */
const TEMP_DIRECTORY = '"${TMPDIR:-/tmp}"'
const COMMENT = /\(\*[^]*?\*\)|\\\*.*/g
/** By TLC's exit code. */
const VIOLATIONS: Record<number, string> = {
  11: 'The model can deadlock.',
  12: 'An invariant is broken.',
  13: 'A temporal property is broken.',
  14: 'An assertion fails.',
}

export function createTlcCheck(design: Design): Check {
  const { path, conversation, disposables } = design
  const { project } = conversation
  const config = path.replace(/\.tla$/, '.cfg')
  const settings = mayRead(conversation, config) ? readText(config) : undefined
  if (!/\b(INVARIANTS?|PROPERTY|PROPERTIES)\s+\w/.test(settings?.replace(COMMENT, '') ?? '')) {
    throw new UserError('bad-input', `${config} must be readable, and name an INVARIANT or a PROPERTY to check.`)
  }
  const configuredJar = project.env['TLA2TOOLS_JAR']
  const candidates = configuredJar
    ? [resolve(project.root, configuredJar)]
    : [join(dirname(path), JAR), join(project.root, JAR)]
  const jar = candidates.find(statIfPresent)
  if (jar === undefined) {
    throw new UserError(
      'no-program',
      `There is no ${candidates[0]}. The user can get it with: curl -LO https://github.com/tlaplus/tlaplus/releases/latest/download/${JAR}`,
    )
  }
  project.requireExecutable(JAVA)
  // TLC leaves its state files behind unless the check passes, and they can fill a disk.
  const states = `reins-tlc-${randomUUID()}`
  disposables.defer(() => rmSync(join(project.env['TMPDIR'] || '/tmp', states), { recursive: true, force: true }))
  // From 1.8 on, TLC writes each counterexample next to the model. Earlier releases reject the flag that disables this.
  const noTraceFlags = readFileSync(jar).includes('tlc2/TraceExplorationSpec') ? ['-noGenerateSpecTE'] : []
  const java = ['java', '-XX:+UseParallelGC', { unquoted: `-Djava.io.tmpdir=${TEMP_DIRECTORY}` }, '-cp', jar]
  const options = [
    '-metadir',
    { unquoted: `${TEMP_DIRECTORY}/${states}` },
    '-config',
    stripByteOrderMarks({ ...design, path: config }),
  ]
  return {
    command: [...java, 'tlc2.TLC', ...noTraceFlags, ...options, path],
    mayRunCode: true,
    parseResult: parseTlcResult,
  }
}

export function parseTlcResult(checkerOutput: CheckerOutput): CheckResult {
  const { exitCode, output } = checkerOutput
  const violation = VIOLATIONS[exitCode]
  if (violation) {
    const trace = output.slice(Math.max(0, output.search(/^Error: /m)))
    return { label: 'COUNTEREXAMPLE', text: `${violation}\n\n${truncateStart(trace)}` }
  }
  const [, initial] = /^Finished computing initial states: (\d+) /m.exec(output) ?? []
  const [, generated, states = '0'] =
    /^(\d+) states generated, (\d+) distinct states found, 0 states left on queue\.$/m.exec(output) ?? []
  const isComplete = output.includes('Model checking completed. No error has been found.')
  if (exitCode !== 0 || !isComplete || states === '0') return createNotCheckedResult(checkerOutput)
  if (generated === initial) return NO_STEP_RESULT
  return {
    label: 'MODEL CHECKED',
    text: `TLC found no error in all ${states} states. That holds for the constants and constraints of the .cfg only.`,
  }
}
