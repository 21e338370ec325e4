import { existsSync } from 'node:fs'
import { dirname, resolve } from 'node:path'
import { formatCount, readText, UserError } from '@reins/base'
import { type Conversation, mayRead } from '@reins/core'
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
import { QUINT } from './programs.ts'
import { describeTrace, parseStates } from './trace.ts'

const NAME = /^[A-Za-z_]\w*(::\w+)*$/
/** Matches any text between two quotation marks, so that no comment can hide an import. */
const QUOTED = /"(?=([^"]{1,1024})")/g

export function createQuintCheck(design: Design): Check {
  const { input, conversation } = design
  const { invariants = [], main, samples = 1000, steps = 20, seed } = input
  if (invariants.length === 0 || !invariants.every((name) => NAME.test(name))) {
    throw new UserError('bad-input', 'Give the names of the invariants to check. Without one, every model would pass.')
  }
  const path = stripByteOrderMarks(design, listModelFiles(conversation, design.path))
  const quint = conversation.project.requireExecutable(QUINT)
  // The default backend is a download.
  const options = { backend: 'typescript', 'max-samples': samples, 'max-steps': steps, main, seed }
  const flags = Object.entries(options).flatMap(([key, value]) => (value === undefined ? [] : `--${key}=${value}`))
  return {
    command: [quint, 'run', path, '--mbt', ...flags, '--invariants', ...invariants],
    // A model runs no code, but the agent could have modified a Quint executable inside the project.
    mayRunCode: conversation.ctx.permissions.isAgentWritable(conversation, quint),
    parseResult: (checkerOutput) =>
      parseQuintResult(
        checkerOutput,
        invariants,
        `${formatCount(samples, 'run')} of up to ${formatCount(steps, 'step')}`,
      ),
  }
}

/** Returns `model` and its transitive imports. Each must be readable, since Quint's errors quote imported files. */
function listModelFiles(conversation: Conversation, model: string): string[] {
  const files = new Set([model])
  for (const path of files) {
    for (const [, name] of (readText(path) ?? '').matchAll(QUOTED)) {
      const file = resolve(dirname(path), `${name}.qnt`)
      if (files.has(file) || !existsSync(file)) continue
      if (!mayRead(conversation, file)) {
        throw new UserError('denied', `${path} imports ${file}, which may not be read without approval.`)
      }
      files.add(file)
    }
  }
  return [...files]
}

function parseQuintResult(checkerOutput: CheckerOutput, invariants: string[], extent: string): CheckResult {
  const { exitCode, output } = checkerOutput
  const states = parseStates(output)
  const seed = `Seed: ${/--seed=(\w+)/.exec(output)?.[1]}`
  if (exitCode !== 0 && /^\[violation\]/m.test(output)) {
    const violated = [...output.matchAll(/^ *❌ (.+)$/gm)].map(([, name]) => name)
    const names = (violated.length > 0 ? violated : invariants).join(', ')
    return {
      label: 'COUNTEREXAMPLE',
      text: `This run breaks ${names}.\n\n${truncateStart(describeTrace(states))}\n\n${seed}`,
    }
  }
  if (exitCode !== 0 || !/^\[ok\]/m.test(output)) return createNotCheckedResult(checkerOutput)
  if (states.length < 2) return NO_STEP_RESULT
  return {
    label: 'NO VIOLATION SAMPLED',
    text: `${invariants.join(', ')} held in ${extent}, chosen at random. That is a sample: a rarer or longer run may still break the design.\n${seed}`,
  }
}
