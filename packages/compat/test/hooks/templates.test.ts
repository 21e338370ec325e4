import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { fillHeader, fillToolInput, isUrlAllowed } from '../../src/hooks/index.ts'
import { findCommandScript, quotePlaceholders } from '../../src/hooks/shell/index.ts'

const ROOT = `/my "odd" it's $(echo run) * dir`

test.each([
  'printf [%s] ${ROOT}/a',
  'printf [%s] $ROOT/a',
  'printf [%s] "$ROOT"/a',
  'printf [%s] "${ROOT}/a"',
  "printf [%s] '${ROOT}/a'",
  'printf [%s] ${ROOT:-.}/a',
  'printf [%s] ${UNSET:-$ROOT}/a',
  'echo "$(printf [%s] $ROOT/a)"',
  'echo "`printf [%s] $ROOT/a`"',
  "bash -c 'printf [%s] ${ROOT}/a'",
  'sh -c \'printf [%s] "${ROOT}/a"\'',
  'if [[ -n $ROOT ]]; then x=$ROOT/a; printf [%s] "$x"; fi',
  'cat <<END\n[$ROOT/a]\nEND',
  'true é😀; printf [%s] $ROOT$ROOTLESS/a',
])('a placeholder expands to a single word in %j', (command) => {
  const env = { PATH: process.env.PATH, SHLVL: '1', ROOT }
  const printed = execFileSync('bash', ['--norc', '-c', quotePlaceholders(command, ['ROOT'])], {
    env,
    encoding: 'utf8',
  })
  expect(printed.trimEnd()).toBe(`[${ROOT}/a]`)
})

test.each([
  ['"$CLAUDE_PROJECT_DIR"/a.sh --fix', { path: '$CLAUDE_PROJECT_DIR/a.sh', isDirect: true }],
  ['A=1 python3 hooks/a.py | tee log', { path: 'hooks/a.py', isDirect: false }],
  ['uv run hooks/a.py', { path: 'hooks/a.py', isDirect: false }],
  ['jq -r .x | ./later.sh', undefined],
  ['if [ -f a.sh ]; then ./a.sh; fi', undefined],
])('finds the script of %j', (command, expected) => {
  expect(findCommandScript(command)).toEqual(expected)
})

test.each([
  ['https://hooks.example.com/a', 'https://hooks.example.com/*', true],
  ['http://localhost:8080/a', 'http://localhost:*', true],
  ['http://localhost/a', 'http://localhost:*', true],
  ['https://a.example.com/a', 'https://*.example.com/*', true],
  ['https://a.example.com/a', '*', true],
  ['https://other.test/.example.com/a', 'https://*.example.com/*', false],
  ['http://localhost:1@other.test/', 'http://localhost:*', false],
  ['https://example.com/ok/../admin', 'https://example.com/ok/*', false],
])('matches URL %s against %s: %s', (url, pattern, expected) => {
  expect(isUrlAllowed(url, [pattern])).toBe(expected)
})

test('a header expands only allowed variables and contains no newline', () => {
  expect(fillHeader('$A ${B}.', ['A'], { A: 'x\r\nHost: $B', B: 'secret' })).toBe('xHost: $B .')
})

test("an MCP tool's input takes values from the payload", () => {
  const filled = fillToolInput({ paths: ['${input.path}', '${missing}'], depth: 2 }, { input: { path: '${a}' } })
  expect(filled).toEqual({ paths: ['${a}', ''], depth: 2 })
})
