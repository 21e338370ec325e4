import type { TestEnvironment } from '@reins/testkit'
import { openTerminal } from '@reins/testkit/terminal'

/** Replaces the parts of a screen that vary between runs. */
export const normalizeScreen = (screen: string): string =>
  screen
    .replace(/\/\S*reins-test-\w+/g, '/world')
    .replace(/ · [<$\d.]*\$.*$/m, '')
    .replace(/\d+% context.*/, 'N% context')

/** Opens the terminal with the model scripted for every prompt. */
export async function openScriptedTerminal(testEnv: TestEnvironment, steps, { args = [], ...options } = {}) {
  const requests = testEnv.model.addScript('', steps)
  return Object.assign(await openTerminal(testEnv, args, options), { requests })
}

/** Creates a model step that responds when the test calls `respond`. */
export function createDeferredStep() {
  const [requested, response] = [Promise.withResolvers(), Promise.withResolvers()]
  const step = (request) => {
    requested.resolve(request)
    return response.promise
  }
  return { step, requested: requested.promise, respond: response.resolve }
}

export const countOccurrences = (text: string, part: string): number => text.split(part).length - 1
