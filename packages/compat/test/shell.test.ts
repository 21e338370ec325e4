import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { analyzeEffects, analyzeScript, listContactedHosts } from '../src/shell/index.ts'

const analyzeSource = (source) => analyzeScript(source, { cwd: '/project', home: '/home/me', env: { A: 'a b' } })

const SYNTAX = String.raw`( ) (( )) $( $(( ${'${'} ${'${A:-'} } { [ ] [[ ]] " ' ${'`'} \ $' $ $A $a a= A= a[ a=( <( >( < > >& << <<- <<< | && || ; ;; &
  ! # ~ * ? , .. 1 / . - -- = @( +( f() function if then elif else fi for in do done while case esac select coproc time E`
const PROGRAMS = `cd eval env xargs sh -c find -exec {} git -C diff sed -i s/a/b/ rg -g grep -r cp curl sudo read printf export
  trap timeout --output constructor __proto__`

const piece = fc.constantFrom(...`${SYNTAX} ${PROGRAMS}`.split(/\s+/), '\n', '\0', '\ud800', 'é')
const scripts = fc
  .array(fc.tuple(piece, fc.constantFrom('', ' ', ' ')), { maxLength: 30, size: 'max' })
  .map((pieces) => pieces.flat().join(''))

test('analyzes any text without throwing, and reports a reason if it may hide a command', async () => {
  const property = fc.property(scripts, (source) => {
    const { commands, hidesCommand, unparsableReason } = analyzeSource(source)
    for (const { words } of commands) {
      expect(['read-only', 'file-edit', 'other']).toContain(analyzeEffects(words).kind)
      expect(listContactedHosts(words)).not.toContain('localhost')
    }
    expect(hidesCommand && !unparsableReason).toBe(false)
  })
  await fc.assert(property, getFuzzOptions(1000))
})

test.each([
  "(('`deploy`'))",
  "echo $(('$(deploy)'))",
  "echo $[$'\\x24(deploy)']",
  'echo ${x[{$(deploy),1}]}',
  "{,'deploy'}",
  '{deploy,${x/a/{}}}',
  'deploy<( )',
  '{>(\n),deploy}',
  'x=(a)`deploy`',
  'x=(a)"$(deploy)"',
  'x=(])$[$(deploy)]',
  'echo "${x:-"{$,}(deploy)"}"',
  `echo "\${x:-$'\\x24(deploy)'}"`,
  "echo $(cat <<E)\necho '$(deploy)'\nE",
  "cat <<-E\n$(cat <<'B'\n\tB\ndeploy\nB\n)\nE",
])('detects the command in %s, which bash runs but the parser omits', (source) => {
  const { hidesCommand, commands } = analyzeSource(source)
  expect(hidesCommand || commands.some(({ words }) => words[0] === 'deploy')).toBe(true)
})

test.each([`echo $(( $(wc -l < a | awk '{print $1}') + 1 ))`, 'x=(a "b c" $(ls)\n)', 'x=()', "cp a{,'.bak'}"])(
  'reports no hidden command in %s',
  (source) => expect(analyzeSource(source).hidesCommand).toBe(false),
)

test.each([
  ['consecutive braces', `echo ${'{1..1}'.repeat(30_000)}`],
  ['ranges', `echo ${'{1..99} '.repeat(20_000)}`],
  ['a long pipeline', `${'a|'.repeat(90_000)}a`],
  ['nested functions', 'f() '.repeat(40_000)],
  ['nested substitutions', `${'$('.repeat(200)}a${')'.repeat(200)}`],
  ['here-documents', `cat ${'<<a '.repeat(45_000)}`],
  ['the actions of find', `find ${'-exec '.repeat(15_000)}`],
  ['total length', `echo ${'a'.repeat(200_000)}`],
])('a script that exceeds a limit may hide any command: %s', (_name, source) => {
  expect(analyzeSource(source).hidesCommand).toBe(true)
})

test.each([
  ['a commit message', `git commit -m "$(cat <<'END'\n${'A line of text.\n'.repeat(12_000)}END\n)"`],
  ['a script for another shell', `bash -c '${`echo ${'word '.repeat(15)}\n`.repeat(250)}'`],
  ['many files', `wc ${'some/file.txt '.repeat(10_000)}`],
  ['a variable that doubles', `a=xx;${'a=$a$a;'.repeat(60)}echo $a`],
  ['a long body in two loops', `for i in {1..99}; do for j in {1..99}; do ${'a=1;'.repeat(10_000)} done; done`],
])('analyzes a large script completely, without variable tracking if necessary: %s', (_name, source) => {
  expect(analyzeSource(source).unparsableReason).toBeUndefined()
})
