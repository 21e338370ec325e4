import type { Conversation } from '@reins/core'

export interface Input {
  file: string
  invariants?: string[] | undefined
  main?: string | undefined
  samples?: number | undefined
  steps?: number | undefined
  seed?: string | undefined
  timeout?: number | undefined
}

export interface Design {
  path: string
  source: string
  input: Input
  conversation: Conversation
  /** Disposed when the check finishes. */
  disposables: DisposableStack
}

/** The result of a checker process that ran to completion. */
export interface CheckerOutput {
  exitCode: number
  output: string
}

export interface CheckResult {
  label: 'NO VIOLATION SAMPLED' | 'MODEL CHECKED' | 'PROVED' | 'COUNTEREXAMPLE' | 'NOT PROVED' | 'NOT CHECKED'
  text: string
}

/** A literal argument, or a trusted fragment that the shell expands. */
export type ShellWord = string | { unquoted: string }

/** A checker's command, and the parser for its output. */
export type Check = {
  parseResult(checkerOutput: CheckerOutput): CheckResult
} & ({ mayRunCode: true; command: ShellWord[] } | { mayRunCode: false; command: string[] })

const MAX_OUTPUT_LENGTH = 12_000

export const truncateStart = (output: string): string =>
  output.length > MAX_OUTPUT_LENGTH ? `…${output.slice(-MAX_OUTPUT_LENGTH).toWellFormed()}` : output.trim()

export const createNotCheckedResult = ({ exitCode, output }: CheckerOutput): CheckResult => ({
  label: 'NOT CHECKED',
  text: `The checker gave no verdict, and exited with ${exitCode}.\n\n${truncateStart(output)}`,
})

export const NO_STEP_RESULT: CheckResult = {
  label: 'NOT CHECKED',
  text: 'The model took no step, so it shows nothing. Look at its first state and the guards.',
}
