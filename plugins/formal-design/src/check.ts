import { extname } from 'node:path'
import { readText, UserError } from '@reins/base'
import type { ToolCall, ToolResult } from '@reins/core'
import type { Check, CheckResult, Design, Input } from './checker.ts'
import { createLeanCheck } from './lean.ts'
import { createQuintCheck } from './quint.ts'
import { runCheck } from './run.ts'
import { createTlcCheck } from './tlc.ts'

const CHECKS: Record<string, (design: Design) => Check> = {
  '.qnt': createQuintCheck,
  '.tla': createTlcCheck,
  '.lean': createLeanCheck,
}
const PASSING_LABELS: CheckResult['label'][] = ['NO VIOLATION SAMPLED', 'MODEL CHECKED', 'PROVED']

export async function checkDesign(call: ToolCall<Input>): Promise<ToolResult> {
  const { input, conversation } = call
  const path = conversation.resolvePath(input.file)
  const createCheck = CHECKS[extname(path)]
  if (!createCheck)
    throw new UserError('bad-input', `${input.file} is not a formal model. Expected a .qnt, .tla or .lean file.`)
  const source = readText(path)
  if (source === undefined) throw new UserError('no-file', `${path} does not exist.`)
  for (const name of ['samples', 'steps', 'timeout'] as const) {
    if ((input[name] ?? 1) < 1) throw new UserError('bad-input', `${name} must be at least 1.`)
  }

  using disposables = new DisposableStack()
  const check = createCheck({ path, source, input, conversation, disposables })
  const outcome = await runCheck(call, check)
  const { label, text }: CheckResult =
    'failure' in outcome
      ? { label: 'NOT CHECKED', text: `This is not a pass. ${outcome.failure}` }
      : check.parseResult(outcome)
  return { content: `${label}: ${text}`, isError: !PASSING_LABELS.includes(label) }
}
