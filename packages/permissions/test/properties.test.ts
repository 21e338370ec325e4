import { toPortableCommand } from '@reins/base'
import { createTestEnvironment } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { explainCall } from '../src/explain.ts'
import { createSettingsFile, createTestProject } from './support.ts'

const quote = (text) => `'${text.replaceAll("'", `'\\''`)}'`

/** Each function returns a script that runs `script`. */
const SCRIPT_WRAPPERS = [
  (script) => `true && { ${script}\n}`,
  (script) => `false || ( ${script}\n)`,
  (script) => `ls; ${script}`,
  (script) => `# note\n${script}\necho`,
  (script) => `echo | { ${script}\n} | cat`,
  (script) => `echo "$( ${script}\n)"`,
  (script) => `x=$( ${script}\n); echo "$x"`,
  (script) => `echo \`${script.replace(/[\\`$]/g, '\\$&')}\``,
  (script) => `cat <( ${script}\n)`,
  (script) => `echo "\${unset:-$( ${script}\n)}"`,
  (script) => `echo {a,"$( ${script}\n)"}`,
  (script) => `cat <<END${script.length}\n$( ${script}\n)\nEND${script.length}`,
  (script) => `cat <<< "$( ${script}\n)"`,
  (script) => `if ${script}\nthen :; fi`,
  (script) => `for i in 1; do ${script}\ndone`,
  (script) => `while :; do ${script}\nbreak; done`,
  (script) => `case a in (a) ${script}\n;; esac`,
  (script) => `echo "$(case a in a) ${script}\n;; esac)"`,
  (script) => `echo "$(: # 1) it's\n${script}\n)"`,
  (script) => `{ ${script}\n} |& cat &>>/dev/null`,
  (script) => `[[ -n $( ${script}\n) ]]`,
  (script) => `f${script.length}() { ${script}\n}; f${script.length}`,
  (script) => `time { ${script}\n}`,
  (script) => `eval ${quote(script)}`,
  (script) => `bash -c ${quote(script)}`,
  (script) => `env A=1 bash -ec ${quote(script)}`,
  (script) => `echo ${quote(script)} | bash`,
  (script) => `bash <<< ${quote(script)}`,
  (script) => `s=${quote(script)}; eval "$s"`,
  (script) => `echo x | xargs bash -c ${quote(script)}`,
  (script) => `find . -maxdepth 0 -exec bash -c ${quote(script)} ';'`,
  (script) => `( trap ${quote(script)} EXIT )`,
]

const PREFIXES = [
  '',
  'A=1 ',
  'command ',
  'env ',
  'env -u B ',
  'nice -n 1 ',
  'nohup ',
  'timeout -k 9 60 ',
  '! ',
  '2>/dev/null ',
]

/** Generates quoted and escaped words that bash evaluates to `text`. */
const generateObfuscatedWord = (text) =>
  fc
    .tuple(
      ...[...text].map((char) =>
        fc.constantFrom(
          char,
          char,
          `\\${char}`,
          `'${char}'`,
          `"${char}"`,
          `$'\\x${char.charCodeAt(0).toString(16)}'`,
          `${char}\\\n`,
        ),
      ),
    )
    .map((pieces) => pieces.join(''))

const generateWrappedCommand = (...words) =>
  fc
    .tuple(
      fc.constantFrom(...PREFIXES),
      fc.tuple(...words),
      fc.array(fc.constantFrom(...SCRIPT_WRAPPERS), { maxLength: 4 }),
    )
    .map(([prefix, command, layers]) => layers.reduce((script, wrap) => wrap(script), prefix + command.join(' ')))

const deployments = generateWrappedCommand(generateObfuscatedWord('deploy'), fc.constantFrom('', 'prod', '"$WHERE"'))

const expectNeverAllowed = (project, scripts, seed) =>
  fc.assert(
    fc.asyncProperty(scripts, async (script) => (await explainCall(project, `Bash(${script})`)).kind !== 'allow'),
    { seed, numRuns: 400 },
  )

test('the generated scripts really run the command', async () => {
  using testEnv = await createTestEnvironment({ '~/bin/deploy': '#!/bin/sh\necho >> "$HOME/ran"\n' })
  const scripts = [
    ...SCRIPT_WRAPPERS.map((wrap) => wrap('deploy')),
    ...(await fc.sample(deployments, { seed: 1, numRuns: 40 })),
  ]
  const missed = (await Promise.all(scripts.map(toPortableCommand))).filter((script) => {
    testEnv.runShell(`rm -f ~/ran; PATH=~/bin:$PATH bash -c ${quote(script)} || true`)
    return !testEnv.exists('~/ran')
  })
  expect(missed).toEqual([])
})

test('no shell syntax gets a denied command allowed, even with permissions bypassed', async () => {
  using testEnv = await createTestEnvironment(createSettingsFile({ allow: ['Bash'], deny: ['Bash(deploy *)'] }))
  await expectNeverAllowed(createTestProject(testEnv), deployments, 2)
  await expectNeverAllowed(createTestProject(testEnv, { permissionMode: 'bypassPermissions' }), deployments, 3)
})

test('allow rules for wrapper commands never allow the wrapped command', async () => {
  const wrappers = [
    'echo',
    'cat',
    'ls',
    'bash',
    'eval',
    'env',
    'xargs',
    'find',
    'timeout',
    'nice',
    'trap',
    'break',
    'command',
  ]
  using testEnv = await createTestEnvironment(
    createSettingsFile({ allow: wrappers.map((program) => `Bash(${program} *)`) }),
  )
  await expectNeverAllowed(createTestProject(testEnv), deployments, 4)
})

test('no shell syntax reads a denied file without approval', async () => {
  using testEnv = await createTestEnvironment({
    ...createSettingsFile({ deny: ['Read(.env)'] }),
    '.env': 'KEY=1',
    'src/a': '',
  })
  const readers = fc.constantFrom('cat', 'cat <', 'head -n 1', 'grep KEY', 'sort --', 'sed -n p')
  const names = fc.oneof(
    generateObfuscatedWord('.env'),
    fc.constantFrom('.e*', '.?nv', '.{env,x}', 'src/../.env', '"$PWD"/.env', '$(echo .env)'),
  )
  await expectNeverAllowed(
    createTestProject(testEnv, { permissionMode: 'acceptEdits' }),
    generateWrappedCommand(readers, names),
    5,
  )
})
