import { expect, test } from 'vitest'
import {
  CommandPattern,
  parsePathPattern,
  parsePermissionRule,
  splitToolList,
  toCanonicalToolName,
} from '../src/rules/index.ts'

test.each([
  ['Read, Bash(make test *) Grep', ['Read', 'Bash(make test *)', 'Grep']],
  ['Agent(p:a, p:b),Read', ['Agent(p:a, p:b)', 'Read']],
  [
    ['Bash(echo $(date) \\) x)', ' Edit\n'],
    ['Bash(echo $(date) \\) x)', 'Edit'],
  ],
  ['', []],
])('splits the tool list %j', (list, entries) => {
  expect(splitToolList(list)).toEqual(entries)
})

test('maps legacy tool names to their replacements', () => {
  expect(['Task', 'MultiEdit', 'KillShell', 'Bash'].map(toCanonicalToolName)).toEqual([
    'Agent',
    'Edit',
    'TaskStop',
    'Bash',
  ])
  expect(parsePermissionRule('NotebookRead', 'deny').rule).toMatchObject({ tool: 'Read', specifier: '//**/*.ipynb' })
})

test.each([
  'Edit:*',
  'Bash(unclosed',
  'Bash()',
  '*',
  'mcp__*',
  'Write(src/**)',
  'Bash(command:ls)',
  'WebFetch(example.com)',
])('the invalid rule %s grants nothing as an allow rule but applies as a deny rule', (text) => {
  expect(parsePermissionRule(text, 'allow')).toEqual({ issue: expect.any(String) })
  expect(parsePermissionRule(text, 'deny').rule).toBeDefined()
})

test.each([
  ['ls *', ['ls', 'ls -la'], ['lsof']],
  ['ls:*', ['ls', 'ls -la'], ['lsof']],
  ['ls*', ['lsof'], ['als']],
  ['git * main', ['git push origin main'], ['git main', 'git push main x']],
  ['git push origin fix/*:*', ['git push origin fix/a', 'git push origin fix/a -u'], ['git push origin main']],
  ['git:* push', [], ['git push']],
  ['a.b (c)', ['a.b (c)'], ['axb c']],
])('matches the command pattern %s', (specifier, matched, missed) => {
  const pattern = new CommandPattern(specifier)
  expect([...matched, ...missed].filter((command) => pattern.matches(command))).toEqual(matched)
})

test.each([
  ['//etc/**/*.conf', false, { anchor: 'root', stem: 'etc', subpattern: '/**/*.conf' }],
  ['~/.ssh/**', true, { anchor: 'home', stem: '.ssh', subpattern: undefined }],
  ['/', false, { anchor: 'source', stem: '', subpattern: undefined }],
  ['src/**', false, { anchor: 'cwd', stem: '', subpattern: '/src' }],
  ['./src/**', true, { anchor: 'cwd', stem: '', subpattern: 'src' }],
  ['*.ts', false, { anchor: 'cwd', stem: '', subpattern: '*.ts' }],
])('parses the path pattern %s', (specifier, isGuard, pattern) => {
  expect(parsePathPattern(specifier, isGuard)).toEqual(pattern)
})
