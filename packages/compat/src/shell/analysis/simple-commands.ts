import type { Assignment, Command, Redirection, SyntaxNode } from 'unbash'
import { UNKNOWN } from '../../rules/index.ts'
import type { VariableTracker } from './variable-tracker.ts'
import { checkLimit, ITEM_COST } from './budget.ts'
import type { ShellContext } from '../command.ts'
import type { AnalysisState } from './analysis-state.ts'
import {
  computeFlow,
  createUnchangedFlow,
  type DirectoryFlow,
  enterWrapper,
  type Frame,
  unionDirectories,
  withLayer,
} from './frame.ts'
import { analyzeRedirects } from './redirects.ts'
import { listSideCommands } from '../programs/side-commands.ts'
import { evaluatesNames, isCodeVariable, isCommandVariable, isLocalName, isSafeAssignment } from '../variables.ts'
import type { WordExpander } from './words.ts'
import { unwrapCommand, type WrappedCommand } from '../programs/wrappers.ts'

/** Analyzes syntax inside a command, or the text of a script that the command runs. */
type Visit = (inner: SyntaxNode | string, frame: Frame) => DirectoryFlow

/** Estimates the cost of checking a command with all its wrappers. Checks mostly read only the start of each word. */
function estimateWork({ layers, globs }: Frame): number {
  const words = layers.flat().reduce((sum, word) => sum + ITEM_COST + word.length / 10, 0)
  return globs.reduce((sum, { matches }) => sum + ITEM_COST + matches.length, words)
}

/** Analyzes one simple command at a time: its assignments, words, redirections and wrapped command. */
export class CommandAnalyzer {
  readonly #context: ShellContext
  readonly #variables: VariableTracker
  readonly #words: WordExpander
  readonly #state: AnalysisState
  readonly #visit: Visit

  constructor(
    context: ShellContext,
    variables: VariableTracker,
    words: WordExpander,
    state: AnalysisState,
    visit: Visit,
  ) {
    this.#context = context
    this.#variables = variables
    this.#words = words
    this.#state = state
    this.#visit = visit
  }

  analyzeCommand(node: Command, outer: Frame, isCertain = false): DirectoryFlow {
    const { directories } = outer
    const [globs, readsBefore] = [[...outer.globs], this.#words.variableReads]
    const assignments = node.prefix.filter((part) => part.type === 'Assignment')
    const parts = [...(node.name ? [node.name] : []), ...node.args]
    const expandAssignment = (assignment: Assignment): string => {
      this.#state.checkNode(assignment)
      if (assignment.index) this.#visit(assignment.index, outer)
      const assignmentText = `${assignment.name}=${this.#words.expandAssignedValue(assignment, directories)}`
      this.analyzeAssignment(assignmentText, assignment, outer, !node.name)
      if (isCertain && !node.name)
        this.#variables.trackValue(assignment.name, assignmentText.slice(assignment.name.length + 1))
      return assignmentText
    }
    const words = parts.flatMap((part) =>
      part.type === 'Word' ? this.#words.expandToArguments(part, directories, globs) : expandAssignment(part),
    )
    const assignmentTexts = assignments.map(expandAssignment)
    const input = this.recordRedirects(node.redirects, directories)
    if (words.length === 0) return createUnchangedFlow(directories)

    if (globs.some(({ pattern, matches }) => [pattern, ...matches].includes(words[0] ?? '')))
      this.#state.markUnparsable('a glob names its program')
    const frame = { ...outer, globs, readsVariable: outer.readsVariable || this.#words.variableReads > readsBefore }
    this.#words.variableReads = readsBefore
    const sourceWords = parts.map(({ text }) => text)
    if (assignmentTexts.length === 0) return this.analyzeInvocation(words, frame, input, sourceWords)
    const assignmentFrame = withLayer(
      frame,
      [...assignmentTexts, ...words],
      [...assignments.map(({ text }) => text), ...sourceWords],
    )
    return this.analyzeInvocation(
      words,
      enterWrapper(assignmentFrame, { kind: 'plain', assignments: assignmentTexts }),
      input,
      sourceWords,
    )
  }

  analyzeInvocation(words: string[], outer: Frame, input?: string, sourceWords?: string[]): DirectoryFlow {
    checkLimit('wrappers', outer.layers.length)
    checkLimit('wordsInCommand', words.length)
    const frame = withLayer(outer, words, sourceWords)
    this.#state.budget.countPart()
    this.#state.budget.addWork(estimateWork(frame))
    const [program = ''] = words
    if (program.includes(UNKNOWN)) this.#state.markUnparsable('its program is known only when it runs')
    this.#state.evaluates ||= evaluatesNames(words)
    this.#variables.recordCommand(words)
    for (const side of listSideCommands(words)) this.#analyzeWrapped(side, frame)
    const wrapped = unwrapCommand(words, input)
    const shellFunction = this.#context.functions?.get(program)
    if (shellFunction) {
      // A function that is named after a wrapper, such as `timeout`, is likely to run the same command.
      if (wrapped) this.#analyzeWrapped(wrapped, frame, input)
      this.#variables.recordDynamicAssignment()
      this.#state.script.commands.push({ ...frame, words, isPlain: false, isUserDefined: true })
      return createUnchangedFlow(unionDirectories(frame.directories, shellFunction.changesDirectory ? [UNKNOWN] : []))
    }
    if (wrapped) {
      this.#state.script.wrappers.push({ words, directories: frame.directories })
      return this.#analyzeWrapped(wrapped, frame, input)
    }
    this.#state.script.commands.push({ ...frame, words })
    return computeFlow(words, frame.directories, this.#context.home)
  }

  #analyzeWrapped({ inner, ...wrapper }: WrappedCommand, outer: Frame, input?: string): DirectoryFlow {
    const frame = enterWrapper(outer, wrapper)

    const count = this.#state.script.commands.length
    for (const assignmentText of wrapper.assignments ?? [])
      this.analyzeAssignment(assignmentText, undefined, outer, false)
    const flow = this.#variables.withEmptyScope(() =>
      typeof inner === 'string' ? this.#visit(inner, frame) : this.analyzeInvocation(inner, frame, input),
    )
    // A wrapper without an inner command still runs itself.
    if (this.#state.script.commands.length === count)
      this.#state.script.commands.push({ ...outer, words: outer.layers.at(-1) ?? [], isPlain: false })
    return wrapper.sharesShell ? flow : createUnchangedFlow(outer.directories)
  }

  /** `isPersistent` marks an assignment that affects later commands, and so needs permission like a command. */
  analyzeAssignment(assignmentText: string, node: SyntaxNode | undefined, frame: Frame, isPersistent: boolean): void {
    const name = assignmentText.replace(/=[^]*/, '')
    this.#variables.recordAssignment(name, node)
    this.#state.script.assignments.push(assignmentText)
    if (isSafeAssignment(assignmentText)) return
    if (isCodeVariable(name)) this.#state.markUnparsable(`it sets ${name}`)
    if (isCommandVariable(name) && !/=(?:true|:|)$/.test(assignmentText))
      this.analyzeInvocation(['sh', '-c', assignmentText.slice(name.length + 1)], frame)
    if (!isPersistent || isLocalName(name)) return
    this.#state.budget.countPart()
    this.#state.budget.addWork(estimateWork(frame))
    this.#state.script.commands.push({ ...withLayer(frame, [assignmentText]), words: [assignmentText], isPlain: false })
  }

  /** Records the files that `redirects` open. Returns the text of stdin, if known. */
  recordRedirects(redirects: readonly Redirection[], directories: string[]): string | undefined {
    for (const redirect of redirects) this.#state.checkNode(redirect)
    const { accesses, input, evaluates } = analyzeRedirects(redirects, this.#words, directories)
    if (evaluates) this.#state.markUnparsable('a redirection in it may run a command')
    this.#state.script.redirects.push(...accesses.map((access) => ({ ...access, directories })))
    return input
  }
}
