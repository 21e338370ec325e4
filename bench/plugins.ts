import assert from 'node:assert/strict'
import type { FileContents, TestEnvironment } from '@reins/testkit'
import { median, range } from './statistics.ts'
import { runTurn } from './turn.ts'
import type { Figures } from './workloads.ts'

const PLUGIN_COUNT = 50
const PAIR_COUNT = 5

const TOPICS = `billing cache cluster database deployment frontend gateway incident logging migration network payment
  pipeline queue release schema search security storage testing`.split(/\s+/)

/** Varies with `seed`, so that a search has many terms to score. */
const generateSentence = (seed: number): string =>
  `Reviews the ${range(8)
    .map((i) => TOPICS[(seed * (i + 1) + i * i) % TOPICS.length])
    .join(', ')} and tool${seed} parts of a service.`

/** About 10 KB, with a non-Latin-1 character, as real definitions have. */
function generateDefinition(name: string, seed: number): string {
  const body = range(80).map((i) => `- Step ${i} → ${generateSentence(seed + i)}`)
  const description = `${generateSentence(seed)} ${generateSentence(seed + 7)} Use it when the user asks to fix or explain them.`
  return `---\nname: ${name}\ndescription: ${description}\nmodel: inherit\n---\n# ${name}\n\n${body.join('\n')}\n`
}

/** Five and a half definitions on average, like the plugins of wshobson/agents. */
function generatePluginFiles(name: string, index: number): FileContents {
  const paths = ['agents/a.md', 'agents/b.md', 'commands/c.md', 'skills/d/SKILL.md', 'skills/e/SKILL.md']
  if (index % 2 === 0) paths.push('skills/f/SKILL.md')
  const definitions = paths.map((path, i) => [
    `../shop/${name}/${path}`,
    generateDefinition(`part-${i}`, index * 6 + i),
  ])
  const manifest = {
    name,
    version: '1.0.0',
    description: generateSentence(index),
    author: { name: 'Acme' },
    license: 'MIT',
  }
  return { [`../shop/${name}/.claude-plugin/plugin.json`]: manifest, ...Object.fromEntries(definitions) }
}

/** Measures start-up with fifty installed plugins, alternating with starts in the same home that enable none. */
export async function measurePluginStartup(testEnv: TestEnvironment): Promise<Figures> {
  const names = range(PLUGIN_COUNT).map((i) => `plugin-${i}`)
  for (const [index, name] of names.entries()) testEnv.write(generatePluginFiles(name, index))
  const entries = names.map((name) => ({ name, source: `./${name}` }))
  testEnv.write({
    '../shop/.claude-plugin/marketplace.json': { name: 'shop', owner: { name: 'Acme' }, plugins: entries },
  })
  for (const args of [
    ['marketplace', 'add', testEnv.resolvePath('../shop')],
    ...names.map((name) => ['install', `${name}@shop`]),
  ]) {
    const { code, stderr } = await testEnv.run(['plugin', ...args, '--scope', 'local'])
    assert.equal(code, 0, stderr)
  }
  const enablingSettings = testEnv.read('.claude/settings.local.json')
  const measureStart = async (settings: string): Promise<number> => {
    testEnv.write({ '.claude/settings.local.json': settings })
    const { requests, firstRequestMs } = await runTurn(
      testEnv,
      [],
      [],
      'Fix the failing deployment test of the service',
    )
    assert.equal(requests[0]?.text.includes('plugin-0:'), settings === enablingSettings)
    return firstRequestMs
  }
  const added: number[] = []
  for (const _ of range(PAIR_COUNT + 1)) added.push((await measureStart(enablingSettings)) - (await measureStart('{}')))
  return { 'ms added, first start': added[0] ?? Number.NaN, 'ms added': median(added.slice(1)) }
}
