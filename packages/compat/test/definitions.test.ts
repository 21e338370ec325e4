import { execFileSync } from 'node:child_process'
import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { fillTemplate, parseAgent, parseAgentJson, parseSkill } from '../src/definitions/index.ts'
import { stripFrontMatter } from '../src/markdown/index.ts'
import { rewriteForLegacyBash } from '../src/shell/index.ts'

async function parseBlock(parse, block, body = 'BODY') {
  const diagnostics = []
  const parsed = await parse(`---\n${block}\n---\n${body}`, (diagnostic) => diagnostics.push(diagnostic))
  return parsed && { ...parsed, diagnostics }
}

describe('a skill or command', () => {
  test.each([
    ['argument-hint: [env] [tag]\nmodel: haiku', { argumentHint: '[env] [tag]', model: 'haiku' }],
    ['argument-hint: [env] | --dry', { argumentHint: '[env] | --dry' }],
    ['argument-hint: [ticket]', { argumentHint: '[ticket]', diagnostics: [] }],
    ['description: Checks SQL. Use for: joins', { description: 'Checks SQL. Use for: joins' }],
    ['description: Lints.\\n\\nAlso formats.', { description: 'Lints.\n\nAlso formats.' }],
    ['description: Lints.\nwhen_to_use: Before a commit.', { description: 'Lints. Before a commit.' }],
    ['allowed-tools: Read Bash(make test *)', { allowedTools: ['Read', 'Bash(make test *)'] }],
    [
      'allowed-tools: Bash(git tag:*), Bash(echo "a, b # c")',
      { allowedTools: ['Bash(git tag:*)', 'Bash(echo "a, b # c")'] },
    ],
    ['allowed-tools: [Bash(a, b), Read]', { allowedTools: ['Bash(a, b)', 'Read'] }],
    ['allowed-tools: [Bash(echo a, Bash, b)]', { allowedTools: ['Bash(echo a, Bash, b)'] }],
    ['allowed-tools:\n  - Bash(git commit -m fix: *)', { allowedTools: ['Bash(git commit -m fix: *)'] }],
    ['allowed_tools: Bash', { allowedTools: [], diagnostics: [{ line: 2, fix: 'Did you mean "allowed-tools"?' }] }],
    ['tools: Bash', { allowedTools: [], diagnostics: [{ fix: 'Did you mean "allowed-tools"?' }] }],
    ['disable_model_invocation: true', { diagnostics: [{ weakensGuard: true }] }],
    ['disable-model-invocation: ture', { isForModel: false }],
    ['user-invocable: no', { isForUser: false, isForModel: true }],
    ['origin: x\nlicense: MIT\nversion: 1.0\ntags: [a]\nmetadata:\n  paths: x', { globs: undefined, diagnostics: [] }],
    ['context: fork\nagent: Explore\nbackground: false', { fork: { agent: 'Explore', inBackground: false } }],
    [
      'arguments: issue branch\neffort: High\npaths: a/**, b/**',
      { argumentNames: ['issue', 'branch'], effort: 'high', globs: ['a/**', 'b/**'] },
    ],
  ])('%j', async (block, expected) => expect(await parseBlock(parseSkill, block)).toMatchObject(expected))

  test('uses the first paragraph as the description if there is no front matter', async () => {
    expect(await parseSkill('\n# Ships it\n\nLater', () => {})).toMatchObject({ description: 'Ships it' })
  })
})

describe('an agent', () => {
  test.each([
    ['tools: *', { tools: undefined }],
    ['tools: "*"', { tools: undefined }],
    ['tools: []', { tools: [] }],
    ['tools: Agent(p:a, p:b), Read', { tools: ['Agent(p:a, p:b)', 'Read'] }],
    ['tools: codebase, edit/editFiles', { tools: ['codebase', 'edit/editFiles'] }],
    [
      'tools: Task, LS, MultiEdit, Edit, BashOutput, KillShell, NotebookRead',
      { tools: ['Agent', 'Glob', 'Edit', 'TaskOutput', 'TaskStop', 'Read'] },
    ],
    [
      'description: SQL. Examples:\n<example>\nuser: "hi"\n</example>\ntools: Read',
      { tools: ['Read'], description: expect.stringContaining('user: "hi"') },
    ],
    ['allowed-tools: Read', { diagnostics: [{ fix: 'Did you mean "tools"?', weakensGuard: true }] }],
    ['model: Claude Sonnet 4.5', { model: 'sonnet' }],
    ['model: claude-sonnet-4', { model: 'sonnet' }],
    ['model: claude-opus-4-5-20251101', { model: 'claude-opus-4-5-20251101' }],
    ['model: opus[1m]', { model: 'opus[1m]' }],
    ['model: inherit', { model: undefined }],
    ['color: teal', { color: undefined, diagnostics: [] }],
    ['color: "#336699"', { color: undefined, diagnostics: [] }],
    [
      'permissionMode: manual\nmaxTurns: 3\nskills: [a, b]',
      { permissionMode: 'default', maxTurns: 3, skills: ['a', 'b'] },
    ],
    [
      'memory: project\nbackground: true\nisolation: worktree',
      { memory: 'project', background: true, isolation: 'worktree' },
    ],
    ['maxTurns: many', { maxTurns: undefined, diagnostics: [{ line: 3 }] }],
    [
      'mcpServers:\n  - slack\n  - db:\n      command: dbx',
      { mcpServers: [{ name: 'slack' }, { name: 'db', config: { command: 'dbx' } }] },
    ],
    ['mcpServers:\n  - db: {command: dbx}', { mcpServers: [{ name: 'db', config: { command: 'dbx' } }] }],
  ])('%j', async (block, expected) => {
    expect(await parseBlock(parseAgent, `name: pg-9.6-expert\n${block}`)).toMatchObject({
      name: 'pg-9.6-expert',
      ...expected,
    })
  })

  test.each(['description: no name', 'name: a:b', 'name: -a', `name: a\ntools: ${[...Array(1001).keys()].join(' ')}`])(
    'rejects an invalid definition (case %#)',
    async (block) => expect(await parseBlock(parseAgent, block)).toBeUndefined(),
  )

  test('parses JSON like an agent file', () => {
    const agent = parseAgentJson('a', { prompt: 'ROLE', tools: ['Task'], maxTurns: 2, background: true }, () => {})
    expect(agent).toMatchObject({ name: 'a', prompt: 'ROLE', tools: ['Agent'], maxTurns: 2, background: true })
  })
})

describe('a template', () => {
  const expandParts = (body, args, overrides = {}) =>
    fillTemplate(body, { args, argumentNames: ['issue', 'branch'], variables: { DIR: '/my dir' }, ...overrides })
  const expandToText = (...templateArgs) =>
    expandParts(...templateArgs)
      .map((part) => part.text ?? `<${part.command}>`)
      .join('')

  test.each([
    ['$ARGUMENTS|$0|$ARGUMENTS[1]|$2', '"nav bar" it\'s', '"nav bar" it\'s|nav bar|it\'s|$2'],
    ['$issue-fix $branch. $issues', '7', '7-fix . $issues'],
    ['\\$0 \\\\$0 \\$HOME \\$ARGUMENTS', 'a', '$0 \\\\a \\$HOME $ARGUMENTS'],
    ['Costs $0.25 or $1,000, for $0, $1.', 'a b', 'Costs $0.25 or $1,000, for a, b.'],
    ["```\nawk '{print $1}'\ngh pr view $0 '$1'\n```", 'a b', "```\nawk '{print $1}'\ngh pr view a 'b'\n```"],
    ["Don't use {$0} if it's off", 'a', "Don't use {a} if it's off"],
    ['No placeholder', 'a', 'No placeholder\n\nARGUMENTS: a'],
    ['Only $0', 'a b', 'Only a\n\nARGUMENTS: a b'],
    ['$ARGUMENTS', '$& $0 ${DIR} !`date`', '$& $0 ${DIR} !`date`'],
    ['${DIR} ${OTHER} ${constructor} {baseDir}', '', '/my dir ${OTHER} ${constructor} {baseDir}'],
    ['!`a` and\n!`b` c=!`c`', '', '<a> and\n<b> c=!`c`'],
    ['Remove `todo!` and `dbg!` calls', '', 'Remove `todo!` and `dbg!` calls'],
    ['```md\n!`a`\n```\n`` !`b` ``', '', '```md\n!`a`\n```\n`` !`b` ``'],
    ['```!\na\nb\n```', '', '<a\nb>'],
    ['!`git log $ARGUMENTS`', '--oneline "a b"', "<git log --oneline 'a b'>"],
    ['!`echo $ARGUMENTS`', 'x; touch y', "<echo 'x;' touch y>"],
    ['!`A=$ARGUMENTS ${DIR}/x`', 'a touch', "<A='a touch' '/my dir'/x>"],
  ])('%j with %j', (body, args, expected) => expect(expandToText(body, args)).toBe(expected))

  test("supports Codex's one-based and named arguments", () => {
    expect(expandToText('$1 $FILE $OTHER', 'a FILE="b c"', { dialect: 'codex' })).toBe('a b c $OTHER')
  })

  test.each([
    'eval echo "$0"',
    'bash -c "echo $0"',
    'python3 -c "print(\'$0\')"',
    'echo $(( $0 ))',
    'seen[$0]=1',
    '[[ "$0" -eq 1 ]]',
    'echo "${X:-$0}"',
    "echo $'$0'",
    'echo `echo $0`',
    'cat <<EOF\n$0\nEOF',
  ])('accepts only a shell-safe argument where quoting is ineffective: %j', (command) => {
    const expandCommand = (args) => expandParts(`\`\`\`!\n${command}\n\`\`\``, args)[1].command
    expect([expandCommand('12'), expandCommand('"a;b"')]).toEqual([command.replace('$0', '12'), undefined])
  })

  test('handles 100,000 names and 100,000 placeholders', () => {
    const argumentNames = Array.from({ length: 100_000 }, (_, i) => `n${i}`)
    const [{ text }] = expandParts('$x '.repeat(100_000), 'k=v '.repeat(100_000), { argumentNames, dialect: 'codex' })
    expect(text).toBe('$x '.repeat(100_000))
  })

  test("no argument injects a command or changes a command's source", async () => {
    const pieces = [
      '!',
      '`',
      '```',
      '```!',
      '\n',
      ' ',
      "'",
      '"',
      '\\',
      '{',
      '}',
      'a',
      '$',
      '$0',
      '$ARGUMENTS',
      '$issue',
      '${DIR}',
    ]
    const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 25, size: 'max' }).map((parts) => parts.join(''))
    const listCommands = (...templateArgs) => expandParts(...templateArgs).flatMap(({ source }) => source ?? [])
    const property = fc.property(texts, texts, fc.constantFrom('codex', undefined), (body, args, dialect) => {
      expect(listCommands(body, args, { dialect })).toEqual(listCommands(body, ''))
    })
    await fc.assert(property, getFuzzOptions(1000))
  })

  test('passes any argument to bash as literal text', async () => {
    const contexts = [
      'x$ARGUMENTS',
      '"x$ARGUMENTS"',
      "'x$ARGUMENTS'",
      '"$(printf %s "x$ARGUMENTS")"',
      '"$(printf %s x$ARGUMENTS)"',
    ]
    const script = contexts.map((context) => `printf '<%s>' ${context} # it's $ARGUMENTS`).join('\n')
    const marks = fc.constantFrom(...'\'"`\\$;&|()<>*?#!{}~ a'.split(''), '$(echo no)', '\n.')
    for (const parts of await fc.sample(fc.array(marks, { maxLength: 10 }), getFuzzOptions(150))) {
      const args = parts.join('')
      const [, { command }] = expandParts(`\`\`\`!\n${script}\n\`\`\``, args)
      expect(
        execFileSync('bash', ['--norc', '-c', rewriteForLegacyBash(command)], {
          encoding: 'utf8',
          env: { PATH: process.env.PATH },
        }),
      ).toBe(`<x${args}>`.repeat(contexts.length))
    }
  })
})

test('parses any file or rejects it with a diagnostic, regardless of line endings', async () => {
  const keys = [
    'name',
    'description',
    'tools',
    'allowed-tools',
    'hooks',
    'paths',
    'mcpServers',
    'model',
    '__proto__',
    '<<',
  ]
  const marks = [
    ...'a1 \t:"\'[]{}(),#|>?'.split(''),
    '\n',
    '\n  ',
    '\n- ',
    '\n---\n',
    '&a ',
    '*a',
    '!!binary ',
    '2020-01-01',
    '~',
  ]
  const pieces = fc.array(fc.constantFrom(...keys.map((key) => `\n${key}: `), ...marks), { maxLength: 30, size: 'max' })
  const parseWithDiagnostics = async (parse, text) => {
    const diagnostics = []
    return { parsed: await parse(text, (diagnostic) => diagnostics.push(diagnostic)), diagnostics }
  }
  const property = fc.asyncProperty(fc.constantFrom(parseSkill, parseAgent), pieces, async (parse, parts) => {
    const text = `---\nname: a${parts.join('')}\n---\nBODY`
    const { parsed, diagnostics } = await parseWithDiagnostics(parse, text)
    if (parsed) expect(parsed.body ?? parsed.prompt).toBe(stripFrontMatter(text).trim())
    else expect(diagnostics).not.toEqual([])
    expect(await parseWithDiagnostics(parse, `\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual({ parsed, diagnostics })
  })
  await fc.assert(property, getFuzzOptions(1000))
})
