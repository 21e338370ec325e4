import { type For, forEachChild, parse, type SyntaxNode } from 'unbash'
import { UNKNOWN } from '../../rules/index.ts'
import { VariableTracker } from './variable-tracker.ts'
import type { Script, ShellContext } from '../command.ts'
import { isVersionDependent } from '../portability.ts'
import { checkLimit, ITEM_COST } from './budget.ts'
import { AnalysisState } from './analysis-state.ts'
import { createRootFrame, createUnchangedFlow, type DirectoryFlow, type Frame, unionDirectories } from './frame.ts'
import { CommandAnalyzer } from './simple-commands.ts'
import { WordExpander } from './words.ts'

const MAX_ITERATIONS = 200

/** Returns every command and redirection that the bash script `source` could reach. */
export function analyzeScript(source: string, context: ShellContext): Script {
  // The first pass assumes that variables keep their values, and records whether the script violates that assumption.
  const variables = new VariableTracker(true)
  const script = new ScriptAnalyzer(context, variables).analyze(source)
  const reanalyze = (otherContext: ShellContext): Script =>
    new ScriptAnalyzer(otherContext, new VariableTracker(false)).analyze(source)
  if (!variables.altersExpansion) return variables.hasUnreliableValue ? reanalyze(context) : script
  const conservative = reanalyze({ ...context, cwd: UNKNOWN, home: UNKNOWN, glob: () => undefined })
  return {
    ...conservative,
    commands: [...script.commands, ...conservative.commands],
    redirects: [...script.redirects, ...conservative.redirects],
  }
}

/** Walks a script in execution order, tracking the shell's possible working directories. */
class ScriptAnalyzer {
  readonly #state: AnalysisState
  readonly #commands: CommandAnalyzer
  readonly #context: ShellContext
  readonly #variables: VariableTracker
  readonly #words: WordExpander
  #depth = 0

  constructor(context: ShellContext, variables: VariableTracker) {
    this.#context = context
    this.#variables = variables
    this.#state = new AnalysisState(variables)
    this.#words = new WordExpander(context, variables, this.#state.budget, (node, directories) => {
      // The parser reparses the text of a substitution.
      this.#state.budget.addWork((node.end - node.pos) * 4)
      this.#visitChildren(node, createRootFrame(directories))
    })
    this.#commands = new CommandAnalyzer(context, variables, this.#words, this.#state, (inner, frame) =>
      typeof inner === 'string' ? this.#visitScript(inner, frame) : this.#visit(inner, frame),
    )
  }

  analyze(source: string): Script {
    const frame = createRootFrame([this.#context.cwd])
    try {
      this.#visitScript(source, frame, true)
      if (this.#state.evaluates && this.#words.containsCode)
        this.#state.markUnparsable('it may evaluate text as a command')
      if (this.#words.hasAmbiguousBraces) this.#state.markUnparsable('its braces are ambiguous')
    } catch (error) {
      if (!(error instanceof RangeError)) throw error
      this.#state.markTooLarge()
    }
    // A variable that is read outside any command, as by `case`, can still be leaked.
    if (this.#words.variableReads > 0)
      this.#state.script.commands.push({ ...frame, words: ['test', UNKNOWN], readsVariable: true })
    return this.#state.script
  }

  #visitScript(source: string, frame: Frame, isOutermost = false): DirectoryFlow {
    checkLimit('characters', source.length)
    checkLimit('hereDocuments', source.split('<<').length - 1)
    this.#state.budget.addWork(source.length)
    if (source.includes(UNKNOWN)) this.#state.markUnparsable('it runs text that is known only when it runs')
    if (source.includes('\u0001') || source.includes('\u007F'))
      this.#state.markUnparsable('it contains a control character that bash uses for quoting')
    const text = source.replaceAll(UNKNOWN, '$_')
    const script = parse(text)
    if (script.errors?.length) this.#state.markUnparsable('its syntax is not valid')
    // Only the outermost script is rewritten before it runs. On macOS, `sh` is bash 3.2 too.
    if (!isOutermost && isVersionDependent(script, text))
      this.#state.markUnparsable('it passes a shell a script that versions of bash parse differently')
    let flow = createUnchangedFlow(frame.directories)
    for (const statement of script.commands) {
      const statementFrame = { ...frame, directories: unionDirectories(flow.ok, flow.failed) }
      const { command, background } = statement
      const isCertain = isOutermost && !background && command.type === 'Command' && command.redirects.length === 0
      flow = isCertain
        ? this.#commands.analyzeCommand(command, statementFrame, true)
        : this.#visit(statement, statementFrame)
    }
    return flow
  }

  #visit(node: SyntaxNode, frame: Frame): DirectoryFlow {
    this.#state.budget.addWork(ITEM_COST)
    const { directories } = frame
    switch (node.type) {
      case 'Command':
        return this.#commands.analyzeCommand(node, frame)
      case 'Statement': {
        const flow = this.#visit(node.command, frame)
        return node.background ? createUnchangedFlow(directories) : flow
      }
      case 'AndOr':
        return node.commands.reduce((before, command, index) => {
          const isOr = node.operators[index - 1] === '||'
          const { ok, failed } = this.#visit(command, { ...frame, directories: isOr ? before.failed : before.ok })
          if (index === 0) return { ok, failed }
          return isOr
            ? { ok: unionDirectories(before.ok, ok), failed }
            : { ok, failed: unionDirectories(before.failed, failed) }
        }, createUnchangedFlow(directories))
      case 'Pipeline': {
        const flows = node.commands.map((command, index) =>
          this.#visit(command, {
            ...frame,
            isPiped: index > 0 && command.type === 'Command' && command.redirects.length === 0,
          }),
        )
        return createUnchangedFlow(unionDirectories(directories, ...flows.flatMap(({ ok, failed }) => [ok, failed])))
      }
      case 'Subshell':
        this.#visit(node.body, frame)
        return createUnchangedFlow(directories)
      case 'Redirected':
        this.#commands.recordRedirects(node.redirects, directories)
        return this.#visit(node.command, frame)
      case 'For':
        return this.#visitLoop(frame, (each) => this.#visitFor(node, each))
      case 'While':
      case 'ArithmeticFor':
        return this.#visitLoop(frame, (each) => this.#visitChildren(node, each))
      case 'Function':
      case 'Coproc':
      case 'Select':
        this.#state.script.unparsableReason ??= `it uses a ${node.type.toLowerCase()}`
        this.#variables.recordDynamicAssignment()
        return this.#visitLoop(
          { ...frame, directories: unionDirectories(directories, [UNKNOWN]) },
          (each) => this.#visitChildren(node, each),
          directories,
        )
      case 'TestUnary':
        this.#state.checkNode(node)
        return this.#commands.analyzeInvocation(
          ['test', node.operator, this.#words.expandToString(node.operand, directories)],
          frame,
        )
      case 'Word':
      case 'HereDocBody':
        this.#words.expandToString(node, directories)
        return createUnchangedFlow(directories)
      default:
        return this.#visitChildren(node, frame)
    }
  }

  /** Any child may run after any before it, or not at all. */
  #visitChildren(node: SyntaxNode, frame: Frame): DirectoryFlow {
    checkLimit('depth', this.#depth)
    let { directories } = frame
    this.#state.checkNode(node)
    if (node.type === 'SimpleExpansion' || node.type === 'ParameterExpansion') this.#words.variableReads++
    this.#depth++
    forEachChild(node, (child) => {
      const { ok, failed } = this.#visit(child, { ...frame, directories })
      directories = unionDirectories(directories, ok, failed)
    })
    this.#depth--
    return createUnchangedFlow(directories)
  }

  /**
   * A body that changes directory starts its next iteration in an unknown one. `after` is the result for a body that
   * does not.
   */
  #visitLoop(frame: Frame, visitBody: (frame: Frame) => DirectoryFlow, after = frame.directories): DirectoryFlow {
    const countDirectoryChanges = (): number =>
      this.#state.script.commands.filter(({ words }) => /^(?:cd|pushd|popd)$/.test(words[0] ?? '')).length
    const before = countDirectoryChanges()
    const { ok } = visitBody(frame)
    const isUnchanged =
      frame.directories === after
        ? ok.every((directory) => after.includes(directory))
        : countDirectoryChanges() === before
    return isUnchanged
      ? createUnchangedFlow(after)
      : createUnchangedFlow(unionDirectories(ok, visitBody({ ...frame, directories: [UNKNOWN] }).ok))
  }

  #visitFor(node: For, frame: Frame): DirectoryFlow {
    const name = node.name.value
    const globs = [...frame.globs]
    const values = node.wordlist?.flatMap((word) => this.#words.expandToArguments(word, frame.directories, globs)) ?? [
      UNKNOWN,
    ]
    this.#commands.analyzeAssignment(`${name}=${UNKNOWN}`, node, frame, true)
    const iterations =
      this.#variables.isEnabled && values.length > 0 && values.length <= MAX_ITERATIONS ? values : [UNKNOWN]
    const directories = iterations.map((value) => {
      this.#state.budget.countPart()
      this.#variables.trackValue(name, value)
      return this.#visitChildren(node.body, { ...frame, globs }).ok
    })
    this.#variables.known.delete(name)
    return createUnchangedFlow(unionDirectories(...directories))
  }
}
