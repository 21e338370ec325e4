// These tests run the first bash on PATH. Put another version there to check it.
import { spawnSync } from 'node:child_process'
import { shellQuote, toPortableCommand } from '@reins/base'
import { analyzeScript, rewriteForLegacyBash } from '@reins/compat/shell'
import { createTestEnvironment, getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'

const TOKENS = [
  String.raw`' " ( ) ) )" \ # { } , ; ;; ;;& ;& & | |& &>> $ $( $' $" $[ $(( )) ] < << <( = esac E x !`.split(' '),
  ['${x:-', '`', ' ', ' #', '\n', '\n', '\t', '\\\n', '\nE', '\n\tE\n', 'E\\\n', '\x01', '\x7f', 'é', '%s'],
  ['`deploy`', '$(deploy)', '\ndeploy\n', ';deploy;', 'deploy', '\\x24(deploy)', '\\u0027', "'$(deploy)'"],
].flat()
const hostileText = fc.array(fc.constantFrom(...TOKENS), { maxLength: 7 }).map((tokens) => tokens.join(''))

/** Each returns a script that prints `text`, followed by newlines at most. */
const PRINTERS = [
  (text) => `cat <<'END'\n${text}\nEND`,
  (text) => `cat <<\\END |& cat\n${text}\nEND`,
  (text) => `cat <<END\n${text.replace(/[\\$`]/g, '\\$&')}\nEND`,
  (text) => `printf %s ${shellQuote(text)} # ${text.replaceAll('\n', '')}`,
  (text) => `printf %s "${text.replace(/[\\$`"]/g, '\\$&')}"`,
  (text) => `printf %s $'${text.replace(/[^]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`)}'`,
  (text) => `case a in a) printf %s ${shellQuote(text)};; esac`,
  (text) => `: >out; printf %s ${shellQuote(text)} >&2 &>>out; cat out`,
]

/** Each returns a script that prints the output of `script`. */
const SUBSTITUTIONS = [
  (script) => `printf %s "$(${script}\n)"`,
  (script) => `x=$(${script}\n); printf %s "$x"`,
  (script) => `x=\`${script.replace(/[\\`$]/g, '\\$&')}\n\`; printf %s "$x"`,
  (script) => `cat <(${script}\n)`,
  (script) => `printf %s "\${unset:-$(${script}\n)}"`,
  (script) => `cat <<END${script.length}\n$(${script}\n)\nEND${script.length}`,
  (script) => `cat <<< "$(${script}\n)"`,
  (script) => `x=("$(${script}\n)"); printf %s "\${x[0]}"`,
]

/** Each inserts `text` unescaped, so the result need not be valid. */
const CONTEXTS = [
  ["echo '@'", 'echo "@"', 'echo @', "echo $'@'", 'echo $"@"', ': #@', ':;#@', 'echo a\\ #@', 'echo {a,"@"}'],
  ['cat <<E\n@\nE', "cat <<'E'\n@\nE", 'cat <<-E\n@\nE', "cat <<-'E'\n@\nE", "cat <<$'E'\n@\nE", 'cat <<E;@\nE'],
  [
    'echo $(cat <<E)\n@\nE',
    "echo $(cat <<'E')\n@\nE",
    "echo $(cat <<'E'\n@\nE)",
    "cat <<-E\n$(cat <<'B'\n\tB\n@\nB\n)\nE",
  ],
  [
    'echo ${x:-@}',
    'echo "${x:-@}"',
    `echo "\${x:-'@'}"`,
    'echo "${x:-"@"}"',
    'echo "${x:-"{$,}(deploy)@"}"',
    `echo "$(echo "{a,;deploy;@}")"`,
    `echo "\${x:-$'@'}"`,
    `echo "\${PWD#'@'}"`,
  ],
  ["case a in a) echo '@';; esac", "case a in (a) : ;;& '@') ;; esac", "[[ a =~ ('@') ]]", '[[ a == @ ]]'],
  ['x=(a #@\n)', "x=('@')", "echo $((echo '@') )", "((echo '@') )", "echo '@' |& cat", "echo &>>out '@'"],
]
  .flat()
  .map((template) => (text) => template.replace('@', () => text))

const NESTED_SHELLS = [(script) => `eval ${shellQuote(script)}`, (script) => `bash -c ${shellQuote(script)}`]

const nestScript = (script, layers) => layers.reduce((inner, surround) => surround(inner), script)
const pickLayers = (layers) => fc.array(fc.constantFrom(...layers), { maxLength: 3 })

/** Runs each script in a subshell, and returns its output and whether it ran `deploy`. */
async function runScripts(scripts) {
  using testEnv = await createTestEnvironment({ '~/bin/deploy': '#!/bin/sh\nprintf RAN >&9\n' })
  const input = scripts.map(
    (script) => `(eval -- ${shellQuote(script)}\nwait) </dev/null 2>/dev/null | cat; printf '\\0'\n`,
  )
  testEnv.write({ '~/all': input.join('') })
  const { stdout } = spawnSync('bash', ['--norc', '-c', 'exec 9>&1; . "$0"', testEnv.resolvePath('~/all')], {
    cwd: testEnv.resolvePath('.'),
    env: { PATH: `${testEnv.resolvePath('~/bin')}:${process.env.PATH}`, LANG: 'C.UTF-8' },
    encoding: 'utf8',
    maxBuffer: Infinity,
  })
  const outputs = stdout.split('\0').slice(0, -1)
  expect(outputs).toHaveLength(scripts.length)
  return outputs
}

test('bash runs no command that the parser does not report', async () => {
  const generated = fc
    .tuple(hostileText, fc.constantFrom(...CONTEXTS), pickLayers([...SUBSTITUTIONS, ...NESTED_SHELLS]))
    .map(([text, context, layers]) => nestScript(context(text), layers))
  const scripts = (await fc.sample(generated, getFuzzOptions(500))).filter((script) => {
    const { hidesCommand, commands } = analyzeScript(script, { cwd: '/project', home: '/home/me' })
    return script.includes('deploy') && !hidesCommand && !commands.some(({ words }) => words[0] === 'deploy')
  })
  const outputs = await runScripts(await Promise.all(scripts.map(toPortableCommand)))
  expect(scripts.length).toBeGreaterThan(0)
  expect(scripts.filter((_, index) => outputs[index].includes('RAN')).map((script) => JSON.stringify(script))).toEqual(
    [],
  )
})

test('a script that is rewritten for an old bash prints its text unchanged', async () => {
  // Bash uses these two control characters internally, and a script that contains one is never allowed by a pattern.
  const printableText = hostileText.map((text) => text.replaceAll('\x01', '').replaceAll('\x7f', ''))
  const generated = fc.tuple(printableText, fc.constantFrom(...PRINTERS), pickLayers(SUBSTITUTIONS))
  const cases = (await fc.sample(generated, getFuzzOptions(60))).map(([text, print, layers]) => ({
    text,
    script: nestScript(print(text), layers),
  }))
  const outputs = await runScripts(cases.map(({ script }) => rewriteForLegacyBash(script)))
  const trim = (text) => text.replace(/\n+$/, '')
  expect(cases.filter(({ text }, index) => trim(outputs[index]) !== trim(text))).toEqual([])
})

test('a rewritten substitution gets the exit status of the previous command', async () => {
  const scripts = ['(exit 3); echo "$(case $? in 3) echo three;; esac)"', 'set -e; false || cat <(cat <<E\n${?}\nE\n)']
  expect(await runScripts(scripts.map(rewriteForLegacyBash))).toEqual(['three\n', '1\n'])
})

test.each([
  ['a here-document', `git commit -m "$(cat <<'EOF'\n1) don't run \`deploy\`\nEOF\n)"`],
  ['a comment', `git commit -m "$(ls # 1) don't run \`deploy\`\n)"`],
  ['a case pattern', `git commit -m "$(case a in a) echo '\`deploy\`';; esac)"`],
  ['braces in nested quotes', `git commit -m "$(echo "{a,b}")"`],
])('an old bash gets a substitution with %s as octal escapes', (_name, script) => {
  expect(rewriteForLegacyBash(script)).toMatch(/^git commit -m "\$\(eval -- "\$\(printf -- '[\w \\-]+'\)"\)"$/)
})

test.each([
  ['make &>>log', 'make  >>log 2>&1'],
  ['make |& tail', 'make  2>&1 | tail'],
  ["echo $'\\u00e9'", "echo $'\\303\\251'"],
])('an old bash gets %s as %s', (script, expected) => {
  expect(rewriteForLegacyBash(script)).toBe(expected)
})

test.each([
  `sh -c ${shellQuote(`echo "$(cat <<'E'\n) \`deploy\`\nE\n)"`)}`,
  `eval ${shellQuote(`echo "$("{deploy,x}")"`)}`,
])('a command may be hidden in %j, which is not rewritten', (script) => {
  expect(analyzeScript(script, { cwd: '/project', home: '/home/me' }).hidesCommand).toBe(true)
})
