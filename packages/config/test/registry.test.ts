import { globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { CHECKOUT_ROOT } from '@reins/testkit'
import { expect, test } from 'vitest'
import * as z from 'zod'
import { generateReferenceFiles } from '../scripts/files.ts'
import { ENV_VARIABLES, isEnvName, readEnv } from '../src/settings/env/index.ts'
import { listSettings } from '../src/settings/registry/index.ts'
import { extractRestrictiveSettings, splitUntrusted } from '../src/settings/untrusted.ts'

const readFile = (path) => readFileSync(join(CHECKOUT_ROOT, path), 'utf8')

const SOURCES = globSync('{packages,plugins}/*/src/**/*.ts', { cwd: CHECKOUT_ROOT })
  .filter((path) => !/^packages\/(testkit|compat|config\/src\/settings\/(env|registry))\//.test(path))
  .map((path) => ({ path, text: readFile(path) }))

/** Returns each capture of `pattern` in the source, with its file. */
const findInSources = (pattern) =>
  SOURCES.flatMap(({ path, text }) => [...text.matchAll(pattern)].map(([, name]) => ({ path, name })))

const isMentioned = (text) => SOURCES.some((source) => source.text.includes(text))

/** Reins sets these for child processes, and never reads them from the user's environment. */
const EXPORTED_VARIABLES = ['CLAUDE_PLUGIN_ROOT', 'CLAUDE_PLUGIN_DATA', 'CLAUDE_PROJECT_DIR']

test.each(Object.entries(generateReferenceFiles()))(
  '%s matches the output of `npm run reference`',
  (path, expected) => {
    expect(readFile(path)).toBe(expected)
  },
)

test('every environment variable that the source reads is in the registry', () => {
  const reads = [
    ...findInSources(/\b(?:env|variables?)(?:\??\.|\[?\['|\(')([A-Z][A-Z\d_]+)\b/g),
    ...findInSources(/'((?:ANTHROPIC|CLAUDE|REINS)_\w*[A-Z\d]|\w+_(?:API_KEY|BASE_URL|PROXY))'/g),
  ]
  expect(reads.map(({ name }) => name)).toContain('PATH')
  expect(reads.filter(({ name }) => !isEnvName(name) && !EXPORTED_VARIABLES.includes(name))).toEqual([])
})

test('an environment variable with a parsed type or a default is read through readEnv', () => {
  const rawReads = findInSources(/\benv\['(\w+)'\]/g).filter(({ name }) => isEnvName(name))
  const isPlainString = ({ name }) => ENV_VARIABLES[name].type === 'string' && !('default' in ENV_VARIABLES[name])
  expect(rawReads.filter((read) => !isPlainString(read))).toEqual([])
})

test('every settings key that the source reads is in the registry', () => {
  const prefixes = listSettings().map(({ key }) => `${key}.`)
  const reads = [
    ...findInSources(/\bsettings\s*\.(?:get|each)\('([^']+)'/g),
    ...findInSources(/\bdefineSetting\(\s*['`]([^'`]*)/g).map(({ path, name }) => ({
      path,
      name: `redeclared ${name}`,
    })),
    ...SOURCES.filter(({ text }) => text.includes('settings.layers')).flatMap(({ path, text }) =>
      [...text.matchAll(/\b(?:data|held)(?:, )?\[((?:'\w+'(?:, )?)+)/g)].map(([, list]) => ({
        path,
        name: list.match(/\w+/g).join('.'),
      })),
    ),
  ]
  const isDeclared = ({ name }) => prefixes.some((prefix) => prefix.startsWith(`${name}.`))
  expect(reads.map(({ name }) => name)).toContain('sandbox.filesystem.disabled')
  expect(reads.filter((read) => !isDeclared(read))).toEqual([])
})

test('every entry of the registry is read by the source', () => {
  // These names are composed at run time, or exist only for editors.
  const COMPOSED =
    /^(ANTHROPIC_DEFAULT_\w+_MODEL|DISABLE_PROMPT_CACHING_\w+|\$schema|attribution|permissions\.(allow|ask)|tiers\.(strong|cheap))$/
  const unread = [
    ...Object.keys(ENV_VARIABLES).filter((name) => !isMentioned(name)),
    ...listSettings()
      .map(({ key }) => key)
      .filter((key) => !isMentioned(`'${key}'`)),
  ]
  expect(unread.filter((name) => !COMPOSED.test(name))).toEqual([])
})

test('every default is valid for its schema', () => {
  const settings = listSettings().filter((setting) => 'default' in setting)
  expect(settings.map((setting) => setting.schema().parse(setting.default))).toEqual(
    settings.map((setting) => setting.default),
  )
})

/** Returns the registry keys that `filter` keeps when a file sets them to `value`. */
function listKeptKeys(filter, value) {
  return listSettings()
    .map(({ key }) => key)
    .filter(
      (key) => Object.keys(filter(key.split('.').reduceRight((inner, name) => ({ [name]: inner }), value))).length,
    )
    .toSorted()
}

const UNCONDITIONAL_GUARDS = [
  'deniedMcpServers',
  'disableAutoMode',
  'disabledMcpjsonServers',
  'permissions.ask',
  'permissions.blockReadsOutsideWorkingDirectories',
  'permissions.blockWritesOutsideWorkingDirectories',
  'permissions.deny',
  'permissions.disableAutoMode',
  'permissions.disableBypassPermissionsMode',
  'sandbox.credentials.envVars',
  'sandbox.credentials.files',
  'sandbox.filesystem.denyRead',
  'sandbox.filesystem.denyWrite',
  'sandbox.network.deniedDomains',
]
const UNCONDITIONAL_EXEMPTIONS = [
  '$schema',
  'alwaysThinkingEnabled',
  'attribution',
  'attribution.commit',
  'attribution.pr',
  'autoCompactEnabled',
  'autoCompactWindow',
  'effortLevel',
  'includeCoAuthoredBy',
  'includeGitInstructions',
  'language',
  'maxEffortLevel',
  'modelSettings',
  'outputStyle',
  'respectGitignore',
  'theme',
]

// These lists repeat the registry on purpose: a change of trust class must also be made here.
test.each([
  ['provider/model', [], []],
  ['plan', ['permissions.defaultMode'], ['model']],
  [true, ['disableSkillAllowedTools', 'disableSkillShellExecution'], []],
  [false, [], ['autoMemoryEnabled']],
])('only the expected keys apply without trust when set to %j', (value, conditionalGuards, conditionalExemptions) => {
  const guards = [...UNCONDITIONAL_GUARDS, ...conditionalGuards]
  expect(listKeptKeys(extractRestrictiveSettings, value)).toEqual(guards.toSorted())
  expect(listKeptKeys((data) => splitUntrusted(data).data, value)).toEqual(
    [...guards, ...UNCONDITIONAL_EXEMPTIONS, ...conditionalExemptions].toSorted(),
  )
})

test.each([
  ['DISABLE_COMPACT', 'Yes', true],
  ['DISABLE_COMPACT', 'maybe', false],
  ['ENABLE_TOOL_SEARCH', 'auto', true],
  ['ENABLE_TOOL_SEARCH', 'off', false],
  ['CLAUDE_CODE_DISABLE_AUTO_MEMORY', '', undefined],
  ['CLAUDE_CODE_MAX_RETRIES', '0', 0],
  ['CLAUDE_CODE_MAX_RETRIES', '-1', 10],
  ['MCP_TIMEOUT', '0', 30_000],
  ['MCP_TIMEOUT', ' 5 ', 5],
  ['EDITOR', '', 'vi'],
])('readEnv reads %s=%j as %j', (name, text, expected) => {
  expect(readEnv({ [name]: text }, name)).toBe(expected)
})

test.each([
  [{ routes: { opus: 'a/b', haiku: { model: 'a/c', effort: 'low' } }, keyOfAnotherTool: 1 }, true],
  [{ hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } }, true],
  [{ sandbox: { credentials: { files: [{ path: '~/.ssh' }] } } }, true],
  [{ sandbox: { network: { allowedDomains: [1] } } }, false],
  [{ providers: { local: { api: 'unknown' } } }, false],
  [{ permissions: { defaultMode: 'unknown' } }, false],
])('the JSON Schema validates %j as %j', (settings, isValid) => {
  const schema = z.fromJSONSchema(JSON.parse(readFile('settings.schema.json')))
  expect(schema.safeParse(settings).success).toBe(isValid)
})
