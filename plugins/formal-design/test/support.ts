import { readFileSync } from 'node:fs'
import { CHECKOUT_ROOT, runScriptedTurn } from '@reins/testkit'

export const PLUGIN_DIRECTORY = `${CHECKOUT_ROOT}/plugins/formal-design`
const ARGS = ['--plugin-dir', PLUGIN_DIRECTORY]
export const RACY = readFileSync(`${PLUGIN_DIRECTORY}/test/fixtures/lock.qnt`, 'utf8')

export const runWithChecker = (testEnv, args, runSteps, PATH = process.env.PATH) =>
  runScriptedTurn(
    testEnv,
    [...ARGS, ...args],
    ({ callTool, firstRequest }) =>
      runSteps(async (file, more) => (await callTool('check_design', { file, ...more })).text, firstRequest),
    { env: { PATH } },
  )
