import { Project, resolveAppPaths } from '@reins/config'
import { expect } from 'vitest'
import { explainCall } from '../src/explain.ts'

export const createSettingsFile = (permissions, more = {}) => ({ '.claude/settings.json': { permissions, ...more } })

/** Creates an in-process `Project` for `testEnv`, with managed settings in `~/managed`. */
export function createTestProject(testEnv, { cwd = '.', ...flags } = {}) {
  const options = { cwd: testEnv.resolvePath(cwd), env: testEnv.env, ...flags }
  return new Project(options, { ...resolveAppPaths(options), managed: testEnv.resolvePath('~/managed') })
}

/** Asserts the decision for each call in `table`, which maps an expected decision kind to calls. */
export async function expectDecisions(project, table, toCall = (text) => text) {
  const mismatches = []
  for (const [expected, calls] of Object.entries(table)) {
    for (const call of calls) {
      const { kind, reason } = await explainCall(project, toCall(call))
      if (kind !== expected) mismatches.push(`${call} => ${kind}, not ${expected}: ${reason}`)
    }
  }
  expect(mismatches).toEqual([])
}

export const expectCommands = (project, table) => expectDecisions(project, table, (command) => `Bash(${command})`)

/** A template tag that splits raw text into one command per line. `⏎` represents a newline within a command. */
export const splitCommands = (strings) =>
  strings.raw[0]
    .replaceAll('\\`', '`')
    .replaceAll('\\${', '${')
    .trim()
    .split(/\n\s*/)
    .map((line) => line.replaceAll('⏎', '\n'))
