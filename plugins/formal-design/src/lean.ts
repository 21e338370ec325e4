import { dirname, join } from 'node:path'
import {
  createMissingExecutableError,
  formatCount,
  getAssetPath,
  listDirectory,
  readText,
  statIfPresent,
} from '@reins/base'
import type { Project } from '@reins/core'
import * as z from 'zod/mini'
import {
  type Check,
  type CheckerOutput,
  type CheckResult,
  createNotCheckedResult,
  type Design,
  truncateStart,
} from './checker.ts'
import { stripByteOrderMarks } from './byte-order-mark.ts'
import { LEAN } from './programs.ts'

const AUDIT_SCRIPT = 'plugins/formal-design/audit.lean'
const STANDARD_AXIOMS = ['propext', 'Classical.choice', 'Quot.sound']
const COMMENT = /\/-[^]*?-\/|--.*/g
const THEOREM = /(?<![\w.])(?:theorem|lemma)\s+(?:_root_\.)?((?:«[^»]*»|[^\s:({[⦃])+?)\.?(?=[\s:({[⦃])/g

const Audit = z.object({
  compiles: z.boolean(),
  messages: z.string(),
  declarations: z.array(z.object({ name: z.string(), isTheorem: z.boolean(), axioms: z.array(z.string()) })),
})

export const createLeanCheck = (design: Design): Check => ({
  command: [
    resolveLeanExecutable(design.conversation.project),
    '--run',
    getAssetPath(AUDIT_SCRIPT),
    stripByteOrderMarks(design),
  ],
  mayRunCode: true,
  parseResult: (checkerOutput) => parseLeanResult(checkerOutput, design.source),
})

/**
 * elan's `lean` proxy downloads whatever toolchain a project names, so this resolves an installed toolchain directly.
 */
function resolveLeanExecutable(project: Project): string {
  if (!statIfPresent(join(dirname(project.requireExecutable(LEAN)), 'elan'))) return LEAN.name
  const toolchains = join(project.env['ELAN_HOME'] || join(project.paths.home, '.elan'), 'toolchains')
  const pinned = readText(join(project.root, 'lean-toolchain'))?.trim()
  const installed = listDirectory(toolchains).toSorted((a, b) => a.localeCompare(b, 'en', { numeric: true }))
  const directory = pinned?.replace('/', '--').replace(':', '---')
  const chosen = installed.findLast((name) => directory === undefined || name.endsWith(directory))
  if (chosen === undefined)
    throw createMissingExecutableError({ ...LEAN, install: `elan toolchain install ${pinned ?? 'stable'}` })
  return join(toolchains, chosen, 'bin', 'lean')
}

export function parseLeanResult(checkerOutput: CheckerOutput, source: string): CheckResult {
  const line = checkerOutput.exitCode === 0 ? /^\{.*\}$/m.exec(checkerOutput.output)?.[0] : undefined
  if (line === undefined) return createNotCheckedResult(checkerOutput)
  const { compiles, messages, declarations } = Audit.parse(JSON.parse(line))
  const createNotProvedResult = (reason: string): CheckResult => ({
    label: 'NOT PROVED',
    text: `${reason}\n\n${truncateStart(messages)}`.trim(),
  })
  if (!compiles) return createNotProvedResult('Lean did not accept the file.')

  const unsound = declarations.flatMap(({ name, axioms }) => {
    const assumed = axioms.filter((axiom) => !STANDARD_AXIOMS.includes(axiom))
    return assumed.length > 0 ? `${name} depends on ${assumed.join(', ')}.` : []
  })
  if (unsound.length > 0)
    return createNotProvedResult(`A sorry, an axiom or native_decide is not a proof.\n${unsound.join('\n')}`)
  // An `example` leaves no declaration behind.
  if (/declaration uses .sorry./.test(messages)) return createNotProvedResult('The file uses sorry.')

  // Lean adds theorems of its own, and `#exit` drops the author's.
  const written = [...source.replace(COMMENT, '').matchAll(THEOREM)].map(([, name = '']) => name)
  const hasName = (full: string, short: string): boolean => `.${full}`.endsWith(`.${short}`)
  const theorems = declarations.filter(
    ({ name, isTheorem }) => isTheorem && written.some((short) => hasName(name, short)),
  )
  const skipped = written.filter((short) => !theorems.some(({ name }) => hasName(name, short)))
  if (skipped.length > 0) return createNotProvedResult(`Lean did not check ${skipped.join(', ')}.`)
  if (theorems.length === 0) return createNotProvedResult('The file states no theorem.')
  const lines = theorems.map(({ name, axioms }) => `${name} (axioms: ${axioms.join(', ') || 'none'})`).toSorted()
  return {
    label: 'PROVED',
    text: `Lean's kernel accepts ${formatCount(theorems.length, 'theorem')}, as stated in the file.\n${lines.join('\n')}`,
  }
}
