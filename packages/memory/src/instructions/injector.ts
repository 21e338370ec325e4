import { dirname } from 'node:path'
import { getErrorMessage, stateFor, stripControlCharacters } from '@reins/base'
import { readEnv } from '@reins/config'
import { markFolder } from '@reins/permissions'
import type { Conversation } from '@reins/runtime'
import { recordApproval } from './approvals.ts'
import { readAutoMemory } from './auto-memory.ts'
import { APPROVAL_HINT, type Instruction } from './reader.ts'
import type { InstructionScope } from './sources.ts'
import { InstructionScanner } from './scanner.ts'
import { SentInstructions } from './sent.ts'

const LABELS: Record<InstructionScope, string> = {
  Managed: "the organisation's; they outrank all others",
  User: "the user's, for every project; follow them",
  Project: "the project's; follow them",
  Local: "the user's, for this project; follow them",
}
const MEMORY_LABEL = 'your notes from earlier conversations, perhaps out of date; the files they name are beside it'

/** Sends a conversation's instruction files to the model, and keeps them up to date. */
class InstructionInjector {
  /** The paths outside the project that have been reported to the user. */
  readonly reportedPaths = new Set<string>()

  readonly #conversation: Conversation
  #current: { scanner: InstructionScanner; sent: SentInstructions } | undefined
  #unmarkMemory: (() => void) | undefined

  constructor(conversation: Conversation) {
    this.#conversation = conversation
  }

  /** Rescans the disk, and sends the instructions that are new or have changed. */
  async refreshInstructions(reason: 'session_start' | 'compact', signal?: AbortSignal): Promise<void> {
    const conversation = this.#conversation
    const scanner = new InstructionScanner(conversation)
    const instructions = await scanner.scanStartup()
    if (await this.#requestImportApproval(scanner, signal)) return this.refreshInstructions(reason, signal)
    const sent = new SentInstructions(conversation)
    this.#current = { scanner, sent }
    sent.retractDeletedFiles()
    for (const instruction of instructions) {
      if (!sent.isCopy(instruction.file, instruction.text)) this.#sendInstruction(sent, instruction, reason)
    }
    const memory = conversation.parent ? undefined : readAutoMemory(conversation.project)
    if (!memory) return
    sent.sendIfChanged(memory.file, MEMORY_LABEL, memory.text)
    this.#unmarkMemory?.()
    this.#unmarkMemory = markFolder(conversation, dirname(memory.file), 'read')
  }

  /** Sends the instructions of the directories that contain `path`, and the rules that match it. */
  async injectForFile(path: string): Promise<void> {
    if (!this.#current) return
    const { scanner, sent } = this.#current
    const seenKeys = new Set<string>()
    for (const instruction of await scanner.scanForFile(path)) {
      const { file, text, globs } = instruction
      const key = `${dirname(file)}\0${text}`
      if (!seenKeys.has(key))
        this.#sendInstruction(sent, instruction, globs ? 'path_glob_match' : 'nested_traversal', path)
      seenKeys.add(key)
    }
    await this.#requestImportApproval(scanner)
  }

  #sendInstruction(
    sent: SentInstructions,
    { file, scope, text, globs, parent }: Instruction,
    reason: string,
    trigger?: string,
  ): void {
    const label = trigger
      ? `${LABELS[scope]} for ${globs ? 'files like the one just opened' : 'that directory'}`
      : LABELS[scope]
    if (!sent.sendIfChanged(file, label, text) || this.#conversation.parent) return
    const subject = parent ? 'include' : reason
    const input = {
      file_path: file,
      memory_type: scope,
      load_reason: subject,
      globs: parent ? undefined : globs,
      trigger_file_path: trigger,
      parent_file_path: parent,
    }
    // These hooks only observe, so no request waits for them.
    this.#conversation.hooks
      .fire({ name: 'InstructionsLoaded', subject, input })
      .catch((error: unknown) => this.#conversation.notify('warning', `InstructionsLoaded: ${getErrorMessage(error)}`))
  }

  /**
   * Prompts for approval of the imports outside the project, or prints how to approve them. Returns true if they were
   * just approved.
   */
  async #requestImportApproval({ reader }: InstructionScanner, signal?: AbortSignal): Promise<boolean> {
    const conversation = this.#conversation
    const { host, project, parent } = conversation
    const paths = [...reader.externalImports].flatMap(([path, answer]) =>
      answer === undefined && !this.reportedPaths.has(path) ? path : [],
    )
    if (paths.length === 0 || parent) return false
    for (const path of paths) this.reportedPaths.add(path)
    if (!host?.ask || !signal) {
      const pathList = stripControlCharacters(paths.join(', '))
      conversation.notify(
        'warning',
        `Instructions from outside the project were not loaded: ${pathList}. ${APPROVAL_HINT}`,
      )
      return false
    }
    const options = [
      { value: 'no', label: 'No, skip them' },
      { value: 'yes', label: 'Yes, send them to the model' },
    ]
    const answers = await host.ask(
      {
        title: "This project's instructions import files outside the project",
        body: paths.map((path) => `    ${stripControlCharacters(path).replaceAll('\n', ' ')}`).join('\n'),
        fields: [{ name: 'load', label: 'Load them?', kind: 'choice', options }],
      },
      signal,
    )
    if (answers) await recordApproval(project, paths, answers['load'] === 'yes')
    return answers?.['load'] === 'yes'
  }
}

const getOrCreateInjector = stateFor((conversation: Conversation) => new InstructionInjector(conversation))

export function findInjector(conversation: Conversation): InstructionInjector | undefined {
  const isDisabled = readEnv(conversation.project.env, 'CLAUDE_CODE_DISABLE_CLAUDE_MDS')
  return conversation.includesInstructions && !isDisabled ? getOrCreateInjector(conversation) : undefined
}
