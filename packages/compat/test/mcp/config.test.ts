import { expect, test } from 'vitest'
import {
  anchorPaths,
  assignUniqueNames,
  describeServer,
  expandServer,
  expandText,
  extractServers,
  findBlockingSetting,
  parseCodexServers,
  parseServer,
} from '../../src/mcp/index.ts'

const parseConfig = (raw: object) => parseServer(raw).config

test.each([
  [{ command: 'x', timeout: '6000' }, { timeout: 6000 }],
  [
    { command: 'x', args: ['-p', 80], env: { ON: true }, cwd: null },
    { type: 'stdio', args: ['-p', '80'], env: { ON: 'true' } },
  ],
  [{ url: 'https://a.test' }, { type: undefined, url: 'https://a.test' }],
  [{ type: 'streamableHttp', url: '', tools: ['*'] }, { type: 'http' }],
])('parses %j', (raw, config) => expect(parseServer(raw)).toMatchObject({ config }))

test.each([
  ['text', 'must be an object'],
  [{}, 'needs a "command" or a "url"'],
  [{ command: 'x', startupTimeout: -1 }, '"startupTimeout" is not valid'],
  [{ type: 'grpc' }, '"type" must be'],
  [{ type: 'http', command: 'x' }, '"url" must be a string'],
  [{ command: 'x', env: ['A=1'] }, '"env" must be an object'],
])('rejects %j', (raw, message) => expect(parseServer(raw).issue.message).toContain(message))

test('accepts a file with or without a wrapper key, and a server named like one', () => {
  const db = { command: 'dbx' }
  for (const file of [{ mcpServers: { db } }, { servers: { db }, inputs: [] }, { $schema: 'x', db }])
    expect(extractServers(file).servers).toEqual({ db })
  expect(extractServers({ servers: db }).servers).toEqual({ servers: db })
})

test.each([
  ['${A}/${env:A}', 'a/a'],
  ['${EMPTY:-x}${NONE:-}${A:-x}', 'xa'],
  ['${NONE} $A', '${NONE} $A'],
  ['${NESTED}', '${A} $&'],
])('%s expands to %s', (text, expected) => {
  expect(expandText(text, (name) => ({ A: 'a', EMPTY: '', NESTED: '${A} $&' })[name])).toBe(expected)
})

test("converts Codex's keys to Claude Code's format", () => {
  const { docs } = parseCodexServers(
    '[mcp_servers.docs]\nurl = "https://a.test"\nbearer_token_env_var = "T"\nenv_http_headers = { X-Team = "TEAM" }\ntool_timeout_sec = 1.5',
  )
  expect(expandServer(parseConfig(docs), (name) => ({ T: 'secret' })[name])).toMatchObject({
    config: { timeout: 1500, headers: { Authorization: 'Bearer secret', 'X-Team': '${TEAM}' } },
    missing: ['TEAM'],
  })
})

test('assigns sanitized, unique names regardless of order', () => {
  const pairs = [
    ['My Docs 2.0', 'find'],
    ['s', 'a.b'],
    ['s', 'a_b'],
    ['s', '查'],
    ['s', '找'],
  ]
  const named = assignUniqueNames(pairs, (pair) => pair)
  expect(named.size).toBe(5)
  expect([named.get('mcp__My_Docs_2_0__find'), named.get('mcp__s__a_b')]).toEqual([pairs[0], pairs[2]])
  expect(assignUniqueNames(pairs.toReversed(), (pair) => pair)).toEqual(named)
})

test.each([
  [
    { command: 'x', args: ['--api-key', 'abc', '--token=abc', 'db://me:abc@host', '${KEY}'] },
    'x --api-key *** --token=*** db://me:***@host ${KEY}',
  ],
  [{ command: 'sh', args: ['--key', './run.sh', '--token', 'a; b'] }, 'sh --key ./run.sh --token "a; b"'],
  [{ url: 'https://a.test/?apiKey=abc&team=blue' }, 'https://a.test/?apiKey=***&team=blue (http)'],
])('describes %j with secrets masked and the command intact', (raw, summary) => {
  expect(describeServer(parseConfig(raw)).summary).toBe(summary)
})

test.each([
  ['https://Mcp.Example.com', 'https://mcp.example.com./any/path', true],
  ['https://*.example.com/*', 'https://a.example.com/mcp', true],
  ['https://*.example.com/*', 'https://other.test/.example.com/', false],
  ['https://mcp.example.com/*', 'https://mcp.example.com@other.test/', false],
  ['https://mcp.example.com/api/*', 'https://mcp.example.com/api/../admin', false],
  ['https://mcp.example.com/*', 'https://mcp.example.com:8443/', false],
  ['http://localhost:*/*', 'http://localhost:3000/mcp', true],
  ['*://mcp.example.com/*', 'wss://mcp.example.com/', true],
])('%s against %s is %s', (serverUrl, url, isAllowed) => {
  const policy = { allowed: [{ serverUrl }, { serverName: 'name' }], denied: [] }
  expect(findBlockingSetting(policy, 'name', parseConfig({ url }))).toBe(isAllowed ? undefined : 'allowedMcpServers')
})

test.each([
  ['npx -y some-server src', 'npx -y some-server src'],
  ['npx -y next.js conf.json', 'npx -y next.js /p/conf.json'],
  ['npx ./mine', 'npx /p/./mine'],
  ['python3 -m pkg.server', 'python3 -m pkg.server'],
  ['.venv/bin/python app/main.py absent.py', '/p/.venv/bin/python /p/app/main.py absent.py'],
  ['docker run -v .:/app --env-file=../x', 'docker run -v /p/.:/app --env-file=/p/../x'],
  ['bash -lc ./run.sh', 'bash -lc ./run.sh'],
  ['~/bin/x /abs/a.js', '~/bin/x /abs/a.js'],
])('resolves the project paths in %s to %s', (line, expected) => {
  const [command, ...args] = line.split(' ')
  const anchored = anchorPaths(parseConfig({ command, args }), '/p', (path) => !path.includes('absent'))
  expect([anchored.command, ...anchored.args].join(' ')).toBe(expected)
})
