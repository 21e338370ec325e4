import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import {
  CHECKOUT_ROOT,
  createTestEnvironment,
  mockBashCall,
  mockText,
  mockToolCall,
  mockToolCalls,
  MODELS,
  ScriptedModel,
} from '@reins/testkit'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { describeCommandHazard, isSecretFile } from '../src/hazards.ts'

const SETTINGS = '~/.reins/settings.json'
const PLUGIN = ['--plugin-dir', `${CHECKOUT_ROOT}/plugins/tiers`]
const BYPASS = [...PLUGIN, '--dangerously-skip-permissions']
const { opus, sonnet, haiku } = MODELS
const PNG = Buffer.from('\x89PNG\r\n\x1A\npicture', 'latin1')

const listModels = (requests) => requests.map(({ model }) => model)
const callAgent = (prompt, input = {}) => mockToolCall('Agent', { description: 'd', prompt, ...input })

test.each([
  ['rm -rf x', true],
  ['rm x -fR', true],
  ['rm --rec x', true],
  ['rm -f x', false],
  ['rm --force -- -r', false],
  ['doas ls', true],
  ['git push -uf origin', true],
  ['git push --force-with-lease=main', true],
  ['git push origin +main', true],
  ['git push --mirror', true],
  ['git push --follow-tags -u origin fix', false],
  ['git fetch -f', false],
])('%s is a hazard: %s', (command, isHazard) =>
  expect(describeCommandHazard(command.split(' ')) !== undefined).toBe(isHazard),
)

test('recognizes secret files by name', () => {
  const secret = ['/p/.env', '/p/.env.local', '/p/prod.env', '/p/tls.key', '/h/.ssh/config', '/p/secrets.yaml']
  const plain = ['/p/.env.example', '/p/src/secrets.ts', '/p/env.ts', '/p/key.md']
  expect([...secret, ...plain].filter(isSecretFile)).toEqual(secret)
})

test('the guard checks the parsed command and denies it until the think tier replies', async () => {
  using testEnv = await createTestEnvironment({
    'build/a': '',
    'kept/a': '',
    '.env': 'A=1',
    [SETTINGS]: { tiers: { escalateFor: 2 }, permissions: { deny: ['Edit(kept/**)'] } },
  })
  testEnv.runShell('ln -s .env notes')
  const deniedCalls = [
    ...[
      `true && sh -c 'r"m" -r -f build'`,
      'find . -name build | xargs /bin/rm -rf',
      'echo $(env sudo --version)',
      'git -C . push origin +main',
      'cd build && echo B=2 >> ../.env',
      'eval "$(cat README.md)"',
    ].map((command) => ['Bash', { command }]),
    ['Write', { file_path: 'notes', content: '' }],
  ]
  const { requests, last, stderr } = await testEnv.runPrompt(
    [
      mockToolCalls(...deniedCalls, ['Bash', { command: 'echo "rm -rf /; sudo" > said' }]),
      mockToolCalls(['escalate', { reason: 'WHY' }], ['Bash', { command: 'rm -rf build' }]),
      mockToolCalls(['Bash', { command: 'rm -rf kept' }]),
      mockBashCall('rm -rf build'),
      mockBashCall('rm -rf said'),
    ],
    { args: BYPASS },
  )
  const byGuard = last.results.map(({ text }) => text.includes('is left to the think tier'))
  expect(byGuard).toEqual([...deniedCalls.map(() => true), false, false, true, false, false, true])
  expect(listModels(requests)).toEqual([sonnet, sonnet, opus, opus, sonnet, sonnet])
  expect(['build', 'kept', 'said'].map((name) => testEnv.exists(name))).toEqual([false, true, true])
  expect(testEnv.read('.env')).toBe('A=1')
  expect(stderr).toContain('WHY')
})

test('escalates temporarily after repeated failures, unless the user has pinned the tier', async () => {
  using testEnv = await createTestEnvironment({ [SETTINGS]: { tiers: { escalateFor: 2 } } })
  const steps = [
    mockBashCall('false'),
    mockBashCall('true'),
    mockToolCall('Read', {}),
    mockBashCall('exit 3'),
    mockBashCall('true'),
    mockBashCall('true'),
  ]
  const auto = await testEnv.runPrompt(steps, { args: BYPASS })
  expect(listModels(auto.requests)).toEqual([sonnet, sonnet, sonnet, sonnet, opus, opus, sonnet])

  await testEnv.run(['-p', '/tier cheap', '--continue', ...PLUGIN])
  const pinned = await testEnv.runPrompt([...steps, mockToolCall('escalate', { reason: 'x' })], {
    args: ['--continue', ...BYPASS],
  })
  expect(new Set(listModels(pinned.requests))).toEqual(new Set([sonnet]))
  expect(pinned.last.lastResult.isError).toBe(true)
})

test('subagents and workers run on their tier, and one on haiku reaches a second server with its key', async () => {
  using second = await ScriptedModel.start()
  using testEnv = await createTestEnvironment({
    'build/a': '',
    '.claude/agents/scout.md': '---\nname: scout\ndescription: Looks\nmodel: haiku\n---\nLook.',
    '~/.reins/.env': 'SECOND_KEY=key-of-the-second-server\n',
    [SETTINGS]: {
      tiers: { subagent: 'strong' },
      routes: { haiku: 'second/small' },
      providers: { second: { api: 'anthropic', baseUrl: second.url, apiKeyEnv: 'SECOND_KEY' } },
    },
  })
  const scout = second.addScript('SCOUT', [mockBashCall('rm -rf build'), mockText('FROM-SECOND')])
  const run = testEnv.runPrompt(
    [
      callAgent('SCOUT', { subagent_type: 'scout' }),
      callAgent('GENERAL'),
      mockToolCall('tier_worker', { tier: 'cheap', task: 'CHORE' }),
    ],
    { args: BYPASS },
  )
  const [general, chore] = ['GENERAL', 'CHORE'].map((marker) =>
    testEnv.model.addScript(marker, [mockText(`${marker}-DONE`)]),
  )
  const { last } = await run
  expect(scout.map(({ model, headers }) => [model, headers['x-api-key']])).toEqual(
    Array.from({ length: 2 }, () => ['small', 'key-of-the-second-server']),
  )
  expect(scout[1].lastResult.text).toContain('Say in your report')
  expect(scout[0].toolNames).not.toContain('advisor')
  expect(new Set(testEnv.model.requests.map(({ headers }) => headers['x-api-key']))).toEqual(
    new Set(['scripted-model-key']),
  )
  expect(listModels([...general, ...chore])).toEqual([opus, sonnet])
  expect(chore[0].toolNames).not.toContain('tier_worker')
  expect(last.results.map(({ text }) => text.split('\n')[0])).toEqual(['FROM-SECOND', 'GENERAL-DONE', 'CHORE-DONE'])
})

test('advisor and review query the think tier, and the advisor reviews a turn only once', async () => {
  using testEnv = await createTestEnvironment({
    'README.md': 'CHANGED scripted-model-key',
    'new ü.ts': 'ADDED',
    'nested/a': 'a',
    '.env': 'SECRET',
    'private.txt': 'DENIED',
    [SETTINGS]: { tiers: { advisor: true }, permissions: { deny: ['Read(private.txt)'] } },
  })
  testEnv.runShell('git init -q nested && ln -s nested link && ln -s nowhere broken')
  const steps = [
    mockToolCall('advisor', { question: 'QUESTION' }),
    mockToolCall('review', { focus: 'FOCUS' }),
    mockText('FIRST'),
    mockText('SECOND'),
  ]
  const run = testEnv.runPrompt(steps, { args: PLUGIN })
  const [advice, review, turnReview] = [
    ['QUESTION', 'ADVICE'],
    ['FOCUS', 'FINDINGS'],
    ['just ended its turn', '忘了测试'],
  ].map(([marker, answer]) => testEnv.model.addScript(marker, [mockText(answer)], { toolless: true }))
  const { last, stdout } = await run
  expect(listModels([...advice, ...review, ...turnReview])).toEqual([opus, opus, opus])
  expect(advice[0].hasUserText('PROMPT')).toBe(true)
  expect(review[0].text).toMatch(/\+CHANGED[^]*\+ADDED/)
  expect(review[0].text).not.toMatch(/SECRET|DENIED|scripted-model-key/)
  expect(last.results.map(({ text }) => text)).toEqual([
    'ADVICE',
    expect.stringMatching(/^FINDINGS[^]*\.env.*nested.*private/),
  ])
  expect(last.hasUserText('忘了测试')).toBe(true)
  expect(stdout).toBe('SECOND\n')
})

async function startImageServer() {
  const seen = []
  const base64 = PNG.toString('base64')
  const server = createServer(async (request, response) => {
    const body = await json(request)
    seen.push({ url: request.url, headers: request.headers, body })
    const replies = {
      '/v1/images/generations': { data: [{ b64_json: base64 }], usage: { input_tokens: 5, output_tokens: 1000 } },
      '/v1beta/models/painter:generateContent': {
        candidates: [
          { content: { parts: [{ thought: true, inlineData: { data: 'AAAA' } }, { inlineData: { data: base64 } }] } },
        ],
      },
      '/v1beta/models/prude:generateContent': { promptFeedback: { blockReason: 'SAFETY' } },
      '/v1/chat/completions': {
        choices: [{ message: { content: null, images: [{ image_url: { url: `data:image/png;base64,${base64}` } }] } }],
      },
    }
    response.end(JSON.stringify(replies[request.url]))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return { seen, url: `http://127.0.0.1:${server.address().port}`, [Symbol.dispose]: () => server.close() }
}

test('authorizes an image before requesting it, overwrites nothing, and records its cost', async () => {
  using imageServer = await startImageServer()
  const models = { 'gpt-image-1': { price: { input: 0, output: 40 } } }
  using testEnv = await createTestEnvironment({
    'old.png': 'OLD',
    [SETTINGS]: {
      routes: { image: 'studio/gpt-image-1' },
      providers: { studio: { baseUrl: `${imageServer.url}/v1`, apiKeyEnv: 'STUDIO_KEY', models } },
      permissions: { allow: ['Edit(*.png)'] },
    },
  })
  const createImageCall = (file_path) => ['generate_image', { prompt: 'a fox', file_path, shape: 'landscape' }]
  const { last, stdout } = await testEnv.runPrompt(
    [mockToolCalls(...['art/fox.png', 'old.png', 'fox.jpg'].map(createImageCall))],
    {
      args: [...PLUGIN, '--output-format', 'json'],
      env: { STUDIO_KEY: 'studio-key' },
    },
  )
  expect(last.results.map(({ text }) => text)).toEqual(
    ['Created', 'exists', 'needs approval'].map((text) => expect.stringContaining(text)),
  )
  expect(imageServer.seen).toMatchObject([{ headers: { authorization: 'Bearer studio-key' } }])
  expect(imageServer.seen[0].body).toEqual({
    model: 'gpt-image-1',
    prompt: 'a fox',
    size: '1536x1024',
    output_format: 'png',
  })
  expect([testEnv.read('art/fox.png'), testEnv.read('old.png')]).toEqual([PNG.toString(), 'OLD'])
  expect(JSON.parse(stdout).modelUsage['gpt-image-1'].costUSD).toBeCloseTo(0.04)
})

test('/tier, /advisor and /image in a conversation', async () => {
  using imageServer = await startImageServer()
  using testEnv = await createTestEnvironment()
  const host = { approve: async () => ({ kind: 'allow' }), ask: async () => undefined }
  const env = {
    ...testEnv.env,
    GEMINI_API_KEY: 'g',
    GOOGLE_GEMINI_BASE_URL: imageServer.url,
    OPENROUTER_API_KEY: 'o',
    OPENROUTER_BASE_URL: `${imageServer.url}/v1`,
  }
  const conversation = await openInProcess(testEnv, { host, env, pluginDirs: [PLUGIN[1]] })
  const runCommand = async (text) => (await conversation.submit(text)).result
  const getModelAfter = async (text) => (await runCommand(text)) && conversation.route.model

  const planning = testEnv.model.addScript('TASK', [mockToolCall('ExitPlanMode', { plan: 'The plan' })])
  await runCommand('/tier plan TASK')
  expect(listModels(planning)).toEqual([opus, sonnet])
  expect(await getModelAfter('/tier strong')).toBe(opus)
  expect(await getModelAfter('/tier set strong haiku')).toBe(haiku)
  expect(await runCommand('/tier set strong typo/model')).toMatchObject({ isError: true })
  expect(await runCommand('/tier sideways')).toMatchObject({ isError: true })
  expect(await getModelAfter('/tier auto')).toBe(sonnet)
  expect(await getModelAfter('/model opus')).toBe(opus)
  expect(await getModelAfter('/tier set cheap sonnet')).toBe(sonnet)
  await runCommand('/tier subagent cheap')
  expect((await runCommand('/tier status')).rows).toContainEqual(['Think tier (strong)', `haiku → anthropic/${haiku}`])
  await (await runCommand('/tier')).items.find(({ label }) => label === 'off').choose()
  expect(JSON.parse(testEnv.read(SETTINGS)).tiers).toEqual({
    strong: 'haiku',
    cheap: 'sonnet',
    subagent: 'cheap',
    mode: 'off',
  })

  testEnv.model.addScript('WHICH', [mockText('ADVICE')], { toolless: true })
  expect(await runCommand('/advisor WHICH way?')).toMatchObject({ text: 'ADVICE' })
  expect(conversation.listReminders().join()).toContain('ADVICE')
  expect((await runCommand('/review')).text).toContain('no uncommitted changes')

  const generateImage = async (image, args) => {
    testEnv.write({ [SETTINGS]: { routes: { image } } })
    conversation.project.reload()
    return (await runCommand(`/image ${args}`)).text
  }
  expect(await generateImage(undefined, 'a fox')).toContain('Add "image" under "routes"')
  expect(await generateImage('anthropic/claude', 'a fox')).toContain('does not generate images')
  expect(await generateImage('google/prude', 'a fox')).toContain('SAFETY')
  expect(await generateImage('google/painter', 'A red fox!')).toContain('Created images/a-red-fox.png')
  expect(await generateImage('openrouter/a/b', 'fox.jpg a fox')).toContain('made it a png')
  expect([testEnv.read('images/a-red-fox.png'), testEnv.read('fox.jpg')]).toEqual([PNG.toString(), PNG.toString()])
  expect(imageServer.seen.map(({ headers }) => headers['x-goog-api-key'] ?? headers.authorization)).toEqual([
    'g',
    'g',
    'Bearer o',
  ])
  await conversation.close()
})
