import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { createValidator } from '../../mcp/src/tools/schema.ts'
import { repairToolCall } from '../src/tools/repair/call.ts'
import { suggestToolNames } from '../src/tools/repair/names.ts'
import { defineTool } from '../src/tools/tool.ts'

const TEXT = { type: 'string' }
const REQUIRED_TEXT = { type: 'string', required: true }
const INTEGER = { type: 'integer' }
const BOOLEAN = { type: 'boolean' }
const TODO = {
  type: 'object',
  additionalProperties: true,
  properties: {
    content: REQUIRED_TEXT,
    status: { ...REQUIRED_TEXT, enum: ['pending', 'in_progress'] },
    activeForm: TEXT,
  },
}

function createMcpTool(name, parameters) {
  const validate = createValidator(parameters)
  return { name, parameters, isValid: (input) => validate(input) === undefined }
}

const createVariant = (kind, size) => ({
  type: 'object',
  properties: { kind: { const: kind }, size },
  required: ['kind'],
})

const TOOLS = [
  ...Object.entries({
    Agent: { prompt: REQUIRED_TEXT, isolation: { ...TEXT, enum: ['worktree'] } },
    apply_patch: { input: REQUIRED_TEXT },
    Bash: { command: REQUIRED_TEXT, timeout: INTEGER, run_in_background: BOOLEAN },
    Edit: { file_path: REQUIRED_TEXT, old_string: REQUIRED_TEXT, new_string: REQUIRED_TEXT, replace_all: BOOLEAN },
    Grep: { pattern: REQUIRED_TEXT, path: TEXT, '-i': BOOLEAN, '-C': INTEGER },
    Read: { file_path: REQUIRED_TEXT, offset: INTEGER, pages: TEXT },
    TaskList: {},
    TodoWrite: { todos: { type: 'array', required: true, items: TODO } },
    WebSearch: { query: REQUIRED_TEXT, allowed_domains: { type: 'array', items: TEXT } },
    Write: { file_path: REQUIRED_TEXT, content: REQUIRED_TEXT },
  }).map(([name, parameters]) => defineTool({ name, parameters })),
  createMcpTool('mcp__db__store', {
    type: 'object',
    required: ['record_id'],
    properties: {
      record_id: INTEGER,
      title: TEXT,
      body: TEXT,
      script: TEXT,
      limit: { type: ['integer', 'null'] },
      tags: { anyOf: [{ type: 'array', items: TEXT }, { type: 'null' }] },
      owner: { allOf: [{ $ref: '#/$defs/user' }] },
      shape: { oneOf: [createVariant('circle', INTEGER), createVariant('label', TEXT)] },
      order: { enum: ['name', '1.1'] },
    },
    $defs: { user: { type: 'object', properties: { age: INTEGER, manager: { $ref: '#/$defs/user' } } } },
  }),
  createMcpTool('mcp__db__search', { type: 'object', properties: { input: TEXT }, additionalProperties: false }),
  createMcpTool('mcp__wiki__search', { type: 'object' }),
]
const STORE = 'mcp__db__store'

const toJson = (input) => (typeof input === 'string' ? input : JSON.stringify(input))
const repairArguments = (name, input) => repairToolCall({ name, arguments: toJson(input) }, TOOLS).call.arguments

test.for([
  ['Task', 'Agent'],
  ['bash', 'Bash'],
  [' Read\n', 'Read'],
  ['todo_write', 'TodoWrite'],
  ['web-search', 'WebSearch'],
  ['functions.Read', 'Read'],
  ['functions.read:0', 'Read'],
  ['default_api:write_file', 'Write'],
  ['Bash<|channel|>commentary', 'Bash'],
  ['assistant<|channel|>commentary to=functions.Grep <|constrain|>json', 'Grep'],
  ['Bashcommentary', 'Bash'],
  ['[TOOL_CALLS]Edit', 'Edit'],
  ['<function=Read>', 'Read'],
  ['Read\n</function', 'Read'],
  ['run_shell_command', 'Bash'],
  ['store', STORE],
  ['wiki.search', 'mcp__wiki__search'],
  ['mcp_db_store', STORE],
])('the name %j is repaired to %s', ([sent, expected]) => {
  expect(repairToolCall({ name: sent, arguments: '{}' }, TOOLS).call.name).toBe(expected)
})

test.for([
  'search',
  'mcp__wiki__store',
  'MultiEdit',
  'Raed',
  'read_json',
  'Grep<arg_key>path</arg_key>',
  '',
  'constructor',
])('the name %j is not repaired', (name) => {
  expect(repairToolCall({ name, arguments: '{}' }, TOOLS)).toEqual({ call: { name, arguments: '{}' }, repairs: [] })
})

test.for([
  ['search', ['mcp__db__search', 'mcp__wiki__search']],
  ['MultiEdit', ['Edit']],
  ['WebSerch', ['WebSearch']],
  ['deploy', []],
])('the name %s leads to the suggestions %j', ([sent, expected]) => {
  expect(
    suggestToolNames(
      sent,
      TOOLS.map(({ name }) => name),
    ),
  ).toEqual(expected)
})

const PATCH = '*** Begin Patch\n*** Delete File: a\n*** End Patch'
const LS = { command: 'ls' }
const TODOS = { todos: [{ content: 'a', status: 'in_progress' }] }

test.for([
  ['Edit', { path: 'a', old_str: 'b', new_str: '' }, { file_path: 'a', old_string: 'b', new_string: '' }],
  [
    'Edit',
    { filePath: 'a', oldString: 'b', newString: 'c', replaceAll: 'True' },
    { file_path: 'a', old_string: 'b', new_string: 'c', replace_all: true },
  ],
  ['Read', { 'path</arg_key>': 'a' }, { file_path: 'a' }],
  ['Read', { path: 'a', file_path: 'a' }, { file_path: 'a' }],
  ['Read', { file_path: null, path: 'a' }, { file_path: 'a' }],
  ['Read', { file_path: 'a', offset: '3', pages: 2 }, { file_path: 'a', offset: 3, pages: '2' }],
  ['Read', { file_path: 'a', offset: '', encoding: 'utf-8', explanation: 'why' }, { file_path: 'a' }],
  ['Grep', { query: 'a', i: true }, { pattern: 'a', '-i': true }],
  ['Grep', '{"pattern":1.10}', { pattern: '1.10' }],
  ['Agent', { prompt: 'a', isolation: '' }, { prompt: 'a' }],
  ['Agent', { prompt: 'a', isolation: 'none' }, { prompt: 'a' }],
  ['Agent', { prompt: 'a', isolation: 'Worktree' }, { prompt: 'a', isolation: 'worktree' }],
  ['TodoWrite', { todos: JSON.stringify(JSON.stringify(TODOS.todos)) }, TODOS],
  ['TodoWrite', { todos: [JSON.stringify(TODOS.todos[0])] }, TODOS],
  ['TodoWrite', { todos: { content: 'a', status: 'In Progress', activeForm: null } }, TODOS],
  ['TodoWrite', { todos: "[{'content': 'a', 'status': 'in-progress'}]" }, TODOS],
  ['WebSearch', { query: 'a', allowed_domains: 'b.org' }, { query: 'a', allowed_domains: ['b.org'] }],
  ['Write', { file_path: 'a.json', content: [1] }, { file_path: 'a.json', content: '[\n  1\n]\n' }],
  [
    'Write',
    '{"file_path":".babelrc","content":{"id":12345678901234567891}}',
    { file_path: '.babelrc', content: '{\n  "id": 12345678901234567891\n}\n' },
  ],
  ['Write', { file_path: 'VERSION', content: 3 }, { file_path: 'VERSION', content: '3' }],
  ['Bash', JSON.stringify(JSON.stringify(LS)), LS],
  ['Bash', { arguments: JSON.stringify(LS) }, LS],
  ['Bash', { name: 'Bash', input: { cmd: 'ls' } }, LS],
  ['Bash', [LS], LS],
  ['Bash', '```json\n{"command": "ls",}\n```', LS],
  ['Bash', '{}{"command":"ls"}', LS],
  ['Bash', '{"command":"ls"}{"command":"ls"}', LS],
  ['Bash', '{"command":"ls"}}', LS],
  ['Bash', '{command: "ls"}<|call|>', LS],
  [
    'Bash',
    `{'command': 'echo "it\\'s"', 'run_in_background': True}`,
    { command: `echo "it's"`, run_in_background: true },
  ],
  ['Bash', '{"command":"a\n\tb \\\nc"}', { command: 'a\n\tb \\\nc' }],
  [
    'Bash',
    String.raw`{"command":"grep '\d+\.js\|x' \"a\"\nls"}`,
    { command: `${String.raw`grep '\d+\.js\|x' "a"`}\nls` },
  ],
  ['TaskList', 'null', {}],
  ['apply_patch', { patchText: PATCH }, { input: PATCH }],
  ['apply_patch', PATCH, { input: PATCH }],
  [STORE, { recordId: '42', title: '[1]', note: '' }, { record_id: 42, title: '[1]', note: '' }],
  [
    STORE,
    { record_id: 1, limit: 'null', tags: '["a", 2]', title: null },
    { record_id: 1, limit: null, tags: ['a', '2'] },
  ],
  [STORE, { record_id: 1, owner: '{"manager":{"age":"7"}}' }, { record_id: 1, owner: { manager: { age: 7 } } }],
  [STORE, { record_id: 1, shape: { kind: 'circle', size: '2' } }, { record_id: 1, shape: { kind: 'circle', size: 2 } }],
  [
    STORE,
    { record_id: '1', shape: { kind: 'label', size: '2' } },
    { record_id: 1, shape: { kind: 'label', size: '2' } },
  ],
  [STORE, { record_id: 1, body: { a: 1 } }, { record_id: 1, body: '{"a":1}' }],
  [STORE, { record_id: '12345678901234567891' }, '{"record_id":12345678901234567891}'],
])('the %s arguments %j are repaired', ([name, sent, expected]) => {
  expect(repairArguments(name, sent)).toBe(toJson(expected))
})

test.for([
  ['Read', { path: 'a', file_path: 'b' }],
  ['Read', { path: 'a', filename: 'b' }],
  ['Read', { file_path: { path: 'a' } }],
  ['Read', { file_path: 'a', end_line: 9 }],
  ['Grep', { pattern: 'a', '-c': 1 }],
  ['Grep', { pattern: 'a', path: false }],
  ['Bash', { command: ['rm', 'a'] }],
  ['Bash', { command: { run: 'ls' } }],
  ['Bash', { command: 'rm a', cwd: 'build' }],
  ['Bash', { command: 'rm a', dry_run: true }],
  ['Bash', { name: 'Grep', arguments: LS }],
  ['Bash', 'ls'],
  ['apply_patch', PATCH.slice(0, -5)],
  ['Bash', '{"command":"rm -r build/cache'],
  ['Bash', '{"command":"ls"'],
  ['Bash', '{"command":"ls"}{"command":"pwd"}'],
  ['Bash', '{"command":"ls"}{"comm'],
  ['Bash', '{"command":"echo "a" b"}'],
  ['Bash', String.raw`{"command":"echo \'a\'"}`],
  ['Bash', String.raw`{"command":"grep '\bword\d'"}`],
  ['Read', String.raw`{"file_path":"C:\Users\name"}`],
  ['Write', '{"file_path":"a.c","content":"puts(\\"a\\n\\");\n"}'],
  ['Write', { file_path: 'a.py', content: { text: 'print(1)' } }],
  ['Write', { file_path: 'a.txt', content: ['one', 'two'] }],
  ['Write', { file_path: 'a', content: null }],
  ['Write', { file_path: 'a', content: 'b', overwrite: false }],
  ['Agent', { prompt: 'a', isolation: 'container' }],
  ['Agent', { prompt: 'a', tools: [] }],
  ['TodoWrite', { todos: '[{"content":"a","status":"pending"}' }],
  ['WebSearch', { query: 'a', allowed_domains: 'b.org, c.org' }],
  [STORE, { record_id: '007' }],
  [STORE, { record_id: '1.5' }],
  [STORE, { record_id: 1, script: { a: 1 } }],
  [STORE, { record_id: 1, order: '-name' }],
  [STORE, { record_id: 1, order: '11' }],
  ['mcp__db__search', { input: 'a', explanation: '' }],
])('the %s arguments %j are not repaired', ([name, sent]) => {
  expect(repairArguments(name, sent)).toBe(toJson(sent))
})

const { leaf, value } = fc.letrec((tie) => ({
  leaf: fc.oneof(fc.constantFrom('', '7', 'true', 'null', 'a.json', 'Pending', '[1]', 7, 1.5, true, null), fc.string()),
  value: fc.oneof(
    { maxDepth: 2 },
    tie('leaf'),
    fc.array(tie('value'), { maxLength: 2 }),
    fc.dictionary(fc.constantFrom('content', 'status', 'age', 'kind'), tie('value')),
  ),
}))
const ANY_CALL = fc.constantFrom(...TOOLS).chain((tool) => {
  const declared = Object.fromEntries(
    Object.keys(tool.parameters.properties ?? {}).map((key) => [key, fc.oneof(leaf, value)]),
  )
  const extras = fc.dictionary(fc.constantFrom('path', 'arguments', 'reason', '__proto__'), value, { maxKeys: 1 })
  return fc
    .tuple(fc.record(declared, { requiredKeys: tool.parameters.required ?? [] }), extras)
    .map(([input, extra]) => ({ tool, input: { ...input, ...extra } }))
})

test('a valid call is unchanged, and a repaired call is valid and needs no second repair', async () => {
  const outcomes = new Set()
  const property = fc.property(ANY_CALL, ({ tool, input }) => {
    const sent = { name: tool.name, arguments: JSON.stringify(input, null, 1) }
    const { call, repairs } = repairToolCall(sent, TOOLS)
    const isValid = tool.isValid(JSON.parse(sent.arguments))
    outcomes.add(isValid ? 'valid' : repairs.length > 0 ? 'repaired' : 'rejected')
    expect(
      repairs.length > 0 ? !isValid && tool.isValid(JSON.parse(call.arguments)) : call.arguments === sent.arguments,
    ).toBe(true)
    expect(repairToolCall(call, TOOLS)).toEqual({ call, repairs: [] })
  })
  await fc.assert(property, getFuzzOptions(150))
  expect(outcomes.size).toBe(3)
})

test('truncated arguments are never repaired', async () => {
  const property = fc.property(ANY_CALL, fc.nat(), ({ tool, input }, cut) => {
    const json = JSON.stringify(input)
    const truncated = json.slice(0, cut % json.length)
    expect(repairArguments(tool.name, truncated)).toBe(truncated)
  })
  await fc.assert(property, getFuzzOptions(300))
})
