import { join, relative } from 'node:path'
import { resolveRealPath, shellQuote, statIfPresent, UserError } from '@reins/base'
import { type Conversation, defineTool, extractText, type Tool, type ToolCall, type ToolResult } from '@reins/core'
import { type Fix, getFix, getTurnState, loadSnapshot, saveSnapshot, setFix, type Test } from './fix.ts'
import { createKindFilter, type FileKind, getCheckoutRoot } from './kinds.ts'
import { evaluateTestRun, type TestRun } from './evaluate.ts'
import { listChangedFiles, type Snapshot, takeSnapshot } from './snapshot.ts'

export const RUN_TEST = 'run_test'
/** The suffix of the ID of the Bash call that runs a test. */
export const TEST_CALL_SUFFIX = '-test'

const TIMEOUT_MS = 600_000
const NEGATION = /(?:^|[\s'"({;])!\s/

interface Input {
  command?: string | undefined
  test_file?: string | undefined
}

export const createRunTestTool = (): Tool =>
  defineTool({
    name: RUN_TEST,
    description:
      'For a bug fix: runs the test that shows the bug. It must fail here before you edit source, and pass here afterwards. With no input, runs it again.',
    parameters: {
      command: { type: 'string', description: 'One plain command' },
      test_file: { type: 'string' },
    },
    // The command is authorized as a Bash call.
    access: () => ({ kind: 'none' }),
    summary: ({ command }, conversation) => command ?? getFix(conversation)?.test?.command ?? '',
    run: runTest,
  })

async function runTest({ id, input, conversation, signal }: ToolCall<Input>): Promise<ToolResult> {
  await getTurnState(conversation.main).classified
  const test = await resolveTest(conversation, input)
  const activeFix = getFix(conversation)
  const current = await takeSnapshot(conversation, test.file)
  const directory = join(getCheckoutRoot(conversation), test.folder)
  const command =
    directory === resolveRealPath(conversation.cwd)
      ? test.command
      : `(cd ${shellQuote(directory)} && ${test.command}\n)`
  const result = await conversation.tools.call('Bash', { command, timeout: TIMEOUT_MS }, signal, id + TEST_CALL_SUFFIX)
  signal.throwIfAborted()

  const before = activeFix ? loadSnapshot(activeFix.before) : current
  const { proves, reason } = evaluateTestRun({
    exitCode: result.exitCode,
    ...compareSnapshots(conversation, activeFix, test, before, current),
  })
  const after = await takeSnapshot(conversation, test.file)
  // The user may have waived it meanwhile.
  if (activeFix && !getFix(conversation)) return result
  if (proves === 'red') setFix(conversation, { before: saveSnapshot(conversation, after), test })
  else if (activeFix) {
    const passed = proves === 'green' ? saveSnapshot(conversation, after) : activeFix.passed
    const hasBrokenAgain = result.exitCode && test.command === activeFix.test?.command
    setFix(conversation, {
      ...addGeneratedFilesToBaseline(conversation, activeFix, current, after),
      passed: hasBrokenAgain ? undefined : passed,
    })
  }
  const output = extractText(result.content)
  const label = { red: 'RED', green: 'GREEN', nothing: 'No proof' }[proves]
  return { content: `${label}: ${reason}\n\n${output}`, isError: proves === 'nothing', outputFile: result.outputFile }
}

async function resolveTest(conversation: Conversation, { command, test_file }: Input): Promise<Test> {
  const { cwd, main } = conversation
  const root = getCheckoutRoot(conversation)
  if (root !== getCheckoutRoot(main))
    throw new UserError('elsewhere', 'Only a test in the main working directory counts. Use Bash here.')
  const recordedTest = getFix(conversation)?.test
  if (recordedTest && (command ?? recordedTest.command) === recordedTest.command && test_file === undefined)
    return recordedTest
  if (!command || !test_file) throw new UserError('bad-input', 'Give the command and the test_file that it runs.')

  const path = resolveRealPath(conversation.resolvePath(test_file))
  const file = relative(root, path)
  if (!createKindFilter(conversation, 'test')(file) || !statIfPresent(path)?.isFile()) {
    throw new UserError(
      'not-a-test',
      `${test_file} is not a test file. Use one in a tests directory, or named like a.test.js or test_a.py.`,
    )
  }
  const { commands, isReadOnly, opaqueReason } = await conversation.ctx.permissions.outlineCommand(
    conversation,
    command,
  )
  if (commands.length !== 1 || opaqueReason || NEGATION.test(command)) {
    throw new UserError(
      'not-plain',
      "The exit code must be the test's own. Give one command, with no pipe, ||, &&, ; or !. Use cd beforehand.",
    )
  }
  if (isReadOnly) throw new UserError('not-a-test', 'This command runs no test.')
  return { command, file, folder: relative(root, resolveRealPath(cwd)) }
}

function compareSnapshots(
  conversation: Conversation,
  fix: Fix | undefined,
  test: Test,
  before: Snapshot,
  current: Snapshot,
): Omit<TestRun, 'exitCode'> {
  const names = listChangedFiles(before, current)
  const listChangedByKind = (kind: FileKind): string[] => names.filter(createKindFilter(conversation, kind))
  // Once the test has passed, other tests may be updated to match the fix.
  const isPinned = (name: string): boolean => (fix?.passed ? name === test.file : before.has(name))
  return {
    isSameCommand:
      fix?.test && fix.test.command === test.command && fix.test.folder === test.folder && fix.test.file === test.file,
    changed: {
      source: listChangedByKind('source'),
      lock: listChangedByKind('lock'),
      runner: listChangedByKind('runner'),
      test: listChangedByKind('test').filter(isPinned),
    },
  }
}

/** Adds the files that the test run wrote, such as reports, to the baseline, since they are not the model's edits. */
function addGeneratedFilesToBaseline(conversation: Conversation, fix: Fix, atStart: Snapshot, atEnd: Snapshot): Fix {
  const before = loadSnapshot(fix.before)
  const written = listChangedFiles(atStart, atEnd).filter((name) => before.get(name) === atStart.get(name))
  if (written.length === 0) return fix
  for (const name of written) {
    const digest = atEnd.get(name)
    if (digest) before.set(name, digest)
    else before.delete(name)
  }
  return { ...fix, before: saveSnapshot(conversation, before) }
}
