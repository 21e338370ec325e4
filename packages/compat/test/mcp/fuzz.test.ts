import { getFuzzOptions } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  anchorPaths,
  assignUniqueNames,
  computeDigest,
  describeServer,
  expandServer,
  extractServers,
  findBlockingSetting,
  findPaddedFields,
  parsePolicyEntry,
  parseServer,
} from '../../src/mcp/index.ts'

const PIECES = ['${', '}', ':-', 'A', 'https://', '*', '/', '.', '@', '?key=', '--token', '=', ' ', '\n', '__proto__']
const text = fc.oneof(fc.string({ unit: fc.constantFrom(...PIECES) }), fc.string({ unit: 'binary' }))
const withOccasionalJson = (arbitrary) => fc.oneof({ weight: 9, arbitrary }, fc.jsonValue({ maxDepth: 2 }))
const texts = withOccasionalJson(fc.dictionary(text, text))
const server = fc.record(
  {
    type: withOccasionalJson(fc.constantFrom('stdio', 'http', 'SSE', 'ws', 'sdk', 'streamable_http')),
    command: withOccasionalJson(text),
    url: withOccasionalJson(text),
    args: withOccasionalJson(fc.array(text)),
    env: texts,
    headers: texts,
    timeout: withOccasionalJson(fc.nat()),
    oauth: withOccasionalJson(fc.record({ clientId: text })),
  },
  { requiredKeys: [] },
)

test('any definition yields an issue, or a config that can be described, expanded and checked against a policy', async () => {
  const property = fc.property(withOccasionalJson(server), text, (raw, serverUrl) => {
    extractServers(raw)
    const { config, issue } = parseServer(raw)
    if (issue) return void expect(issue.message).not.toContain('undefined')
    computeDigest([describeServer(config), findPaddedFields(config)])
    if (config.type === 'stdio') expect(anchorPaths(config, '/p', () => true).args).toHaveLength(config.args.length)
    const denied = [parsePolicyEntry({ serverUrl }, () => 'x')]
    expect(
      findBlockingSetting({ allowed: [], denied }, 'name', expandServer(config, () => serverUrl).config),
    ).toBeDefined()
  })
  await fc.assert(property, getFuzzOptions(500))
})

test('assigns each distinct tool one unique name that providers accept', async () => {
  const word = fc.string({ unit: fc.constantFrom('a', '_', '.', ' ', '查'), maxLength: 3 })
  const property = fc.property(fc.array(fc.tuple(word, word)), (pairs) => {
    const names = [...assignUniqueNames(pairs, (pair) => pair).keys()]
    expect(names).toHaveLength(new Set(pairs.map((pair) => JSON.stringify(pair))).size)
    for (const name of names) expect(name).toMatch(/^mcp__[\w-]+$/)
  })
  await fc.assert(property, getFuzzOptions(500))
})
