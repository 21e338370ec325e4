import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { getErrorMessage, readTextOrReport, stateFor, watchPaths } from '@reins/base'
import { isRecord, parseLooseJson } from '@reins/compat/json'
import { listSettingsFiles } from '@reins/config'
import type { Conversation } from '@reins/runtime'
import { checkHookTrust } from '../trust/pending-trust.ts'
import { listCodexFiles } from './codex.ts'
import { listProjectHooks } from './hooks.ts'
import { getChangeTime } from './change-time.ts'

/** Debounces reloads, because an editor may save in several writes. */
const DEBOUNCE_MS = 50

/** Reloads edited settings files, unless a ConfigChange hook blocks the edit. */
class SettingsReloader {
  readonly #conversation: Conversation
  readonly #paths: string[]
  readonly #blockedEdits = new Map<string, string | undefined>()
  #reviews = Promise.resolve()
  #changeTimes: string
  #isReviewPending = false
  #isDisposed = false

  constructor(conversation: Conversation) {
    const { project, agent } = conversation
    this.#conversation = conversation
    this.#paths = [...listSettingsFiles(project), ...listCodexFiles(project)].map(({ file }) => file)
    this.#paths.push(join(project.paths.managed, 'managed-settings.d'))
    this.#changeTimes = this.#readChangeTimes()
    agent.ctx.effect(() => {
      // Load the watcher only if a host or a ConfigChange hook needs to see edits between steps.
      const needsWatcher = conversation.host || conversation.hooks.has('ConfigChange')
      const stop = needsWatcher ? watchPaths(project, this.#paths, () => void this.#scheduleReview()) : undefined
      return () => {
        this.#isDisposed = true
        return stop?.()
      }
    })
  }

  /** Reloads if a file has changed since the last check. Otherwise returns undefined, so the caller need not await. */
  reloadIfChanged(): Promise<void> | undefined {
    const before = this.#changeTimes
    this.#changeTimes = this.#readChangeTimes()
    return this.#changeTimes === before ? undefined : this.#scheduleReview()
  }

  #readChangeTimes(): string {
    return this.#paths.map((path) => getChangeTime(path)).join()
  }

  #scheduleReview(): Promise<void> {
    if (this.#isReviewPending) return this.#reviews
    this.#isReviewPending = true
    return (this.#reviews = this.#reviews
      .then(async () => {
        await sleep(DEBOUNCE_MS)
        this.#isReviewPending = false
        if (!this.#isDisposed) await reviewSettingsEdits(this.#conversation, this.#blockedEdits)
      })
      .catch((error: unknown) =>
        this.#conversation.notify('error', `Settings were not reloaded: ${getErrorMessage(error)}`),
      ))
  }
}

const getMainReloader = stateFor((main: Conversation) => new SettingsReloader(main))

export const getSettingsReloader = ({ main }: Conversation): SettingsReloader => getMainReloader(main)

/** `blockedEdits` records the edits that hooks have blocked, so that each fires ConfigChange only once. */
async function reviewSettingsEdits(
  conversation: Conversation,
  blockedEdits: Map<string, string | undefined>,
): Promise<void> {
  const { project, ctx } = conversation
  const effectiveTexts = new Map(project.settings.layers.map(({ file, text }) => [file, text]))
  const known = [...listSettingsFiles(project), ...project.settings.layers.filter(({ scope }) => scope === 'managed')]
  const acceptedEdits = new Map<string, string | undefined>()
  for (const { scope, file } of new Map(known.map((each) => [each.file, each])).values()) {
    const text = readTextOrReport(file, project.report)
    if (blockedEdits.has(file) && blockedEdits.get(file) === text) continue
    const isEdit = text !== effectiveTexts.get(file) && isValidJsonObject(text)
    if (
      isEdit &&
      (await isEditBlockedByHook(conversation, `${scope === 'managed' ? 'policy' : scope}_settings`, file))
    ) {
      blockedEdits.set(file, text)
      project.pinnedSettings.set(file, effectiveTexts.get(file))
    } else acceptedEdits.set(file, text)
  }
  for (const [file, text] of acceptedEdits) {
    // The file changed again while the hooks ran; that edit is reviewed separately.
    if (readTextOrReport(file, project.report) !== text) return
    blockedEdits.delete(file)
    project.pinnedSettings.delete(file)
  }
  project.reload()
  await checkHookTrust(project, listProjectHooks(ctx, project))
  conversation.emit({ type: 'changed', what: 'settings' })
}

/** A reload ignores edits that leave invalid JSON, so they need no review. */
function isValidJsonObject(text: string | undefined): boolean {
  const { value, issue } = parseLooseJson(text ?? '{}')
  return !issue && isRecord(value)
}

export async function isEditBlockedByHook(conversation: Conversation, source: string, file: string): Promise<boolean> {
  const { blocked } = await conversation.hooks.fire({ name: 'ConfigChange', input: { source, file_path: file } })
  if (blocked === undefined || source === 'policy_settings') return false
  conversation.notify('warning', `A ConfigChange hook kept the edit to ${file} from taking effect: ${blocked}`)
  return true
}
