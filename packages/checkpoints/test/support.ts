import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import type { FileContents, ScriptStep, TestEnvironment } from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { getTracker } from '../src/tracker.ts'

/** Simulates a front end: sends prompts, selects from pickers and follows a conversation switch. */
export async function openFrontEnd(testEnv: TestEnvironment, options = {}) {
  const host = { approve: async () => ({ kind: 'allow' }), ask: async () => undefined }
  const notices: string[] = []
  const collectNotices = (conversation) => {
    conversation.on((event) => event.type === 'notice' && notices.push(event.text))
    return conversation
  }
  const ui = {
    notices,
    conversation: collectNotices(
      await openInProcess(testEnv, { host, permissionMode: 'bypassPermissions', ...options }),
    ),
    async prompt(text: string, ...steps: ScriptStep[]) {
      const requests = testEnv.model.addScript(text, steps)
      await ui.conversation.submit(text)
      return requests.at(-1)
    },
    /** Saves `files` as the user, once the scan that follows the last command has ended. It can outlast the turn. */
    async saveFiles(files: FileContents) {
      await getTracker(ui.conversation).synchronize()
      testEnv.write(files)
    },
    /** Runs a command, and chooses the items whose labels start with `choices`. */
    async command(line: string, ...choices: string[]) {
      let { result } = await ui.conversation.submit(line)
      for (const choice of choices) result = await result.items.find(({ label }) => label.startsWith(choice)).choose()
      if (result.kind !== 'switch') return result
      const { ctx, project } = ui.conversation
      await ui.conversation.close()
      ui.conversation = collectNotices(await ctx.conversations.open({ project, host, ...result.to }))
      return result
    },
  }
  const closing: AsyncDisposable = { [Symbol.asyncDispose]: () => ui.conversation.close() }
  return Object.assign(ui, closing)
}

/** Makes `fs.watch` fail as it does when the user's inotify watches are exhausted. */
export function disableWatchers(): Disposable {
  const { watch } = fs
  const setWatch = (replacement) => {
    fs.watch = replacement
    syncBuiltinESMExports()
  }
  setWatch(() => {
    throw Object.assign(new Error('System limit for number of file watchers reached'), { code: 'ENOSPC' })
  })
  return { [Symbol.dispose]: () => setWatch(watch) }
}
