import { join } from 'node:path'
import { CHECKOUT_ROOT, createTestEnvironment, getFuzzOptions, runScriptedTurn } from '@reins/testkit'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { compareFacts } from '../src/preservation.ts'

const ARGS = ['--plugin-dir', join(CHECKOUT_ROOT, 'plugins/writing'), '--permission-mode', 'acceptEdits']
const article = 'post.md'

test.for([
  ['It had 1,200 users, and "it\'s\ngood," he said.', 'With 1200 users, “it’s good”, he said.', []],
  ['增长了１２％，他说「很\n好」。见https://a.b/c。', '增长 12%，他说“很好”。详见 https://a.b/c ，谢谢。', []],
  ['[a][r] and `x`\n\n[r]: https://a.b/1', '`x` and [b](https://a.b/1)', []],
  ['这十分重要，一定要做。', '这很重要，必须做。', []],
  ['Two ways.', 'There are two ways.', []],
  ['# T\n\nIt is\n40 ms.', 'It is 40 s.', ['number changed (was line 4, now 1): 40 ms → 40 s']],
  ['At -3, or $5.', 'At 3, or $5.', ['number changed (was line 1, now 1): -3 → 3']],
  ['共三百人，占百分之五', '共两百人，占百分之五', ['number changed (was line 1, now 1): 三百人 → 两百人']],
  ['5 and 5', '5', ['number lost (was line 1): 5']],
  ['from 10 to 20', 'from 20 to 10', ['number moved (was line 1, now 1): 10']],
  ['| a |\n| - |\n| 7 |', 'none, 7 or 8', ['number added (line 1): 8']],
  ['![a](a.png) <a href="/b">b</a>', '![c](a.png) b', ['link lost (was line 1): /b']],
  ['> So it is.', '> So it was.', ['quotation changed (was line 1, now 1): So it is. → So it was.']],
  [
    '- a\n\n  ```\n  if x:\n    y\n  ```',
    '```\nif x:\ny\n```',
    [String.raw`code block changed (was line 4, now 2): "if x:\n  y" → "if x:\ny"`],
  ],
])('%j edited to %j', ([before, after, differences]) => {
  expect(compareFacts(before, after).lines).toEqual(differences.map((line) => `- ${line}`))
})

test('reports a number appended to any Markdown as the only difference', async () => {
  const piece = fc.constantFrom(
    '\n',
    '\n\n',
    '> ',
    '- ',
    '# ',
    '*',
    '`',
    '"',
    '[a](b)',
    '[',
    '|',
    '5 ms',
    '三百人',
    ' ',
    'a',
  )
  const property = fc.property(fc.array(piece), (pieces) => {
    const text = `${pieces.join('').replace(/`{3,}/g, '`')}\n\n`
    expect(compareFacts(`${text}End`, `${text}End 77`).lines).toEqual([
      `- number added (line ${text.split('\n').length}): 77`,
    ])
  })
  await fc.assert(property, getFuzzOptions(200))
})

test('resumes a run in a new conversation, and notifies the user of what an edit lost', async () => {
  using testEnv = await createTestEnvironment()
  const draft =
    '# Speed\n\nIt takes 40 ms.\n\nSee [the spec](https://example.com/spec). Li said "fast enough".\n\n```sh\nrun\n```\n'
  await runScriptedTurn(testEnv, ARGS, async ({ callTool, firstRequest }) => {
    expect(firstRequest.toolNames).not.toContain('writing_run')
    const skill = await callTool('Skill', { skill: 'writing:write', args: article })
    expect(skill.isError).toBeFalsy()
    expect((await callTool('Read', { file_path: join(ARGS[1], 'guides/zh.md') })).text).toContain('中文')
    expect((await callTool('writing_run', { article, task: 'write', language: 'en', genre: 'analysis' })).text).toMatch(
      /Next.*brief.md/,
    )
    await callTool('Write', { file_path: 'post.md.writing/brief.md', content: 'For operators.' })
    expect((await callTool('writing_run', { article, finish: true })).text).toMatch(/not finished.*plan.md/)
  })

  const run = await runScriptedTurn(testEnv, ARGS, async ({ callTool }) => {
    expect((await callTool('writing_run', { article, task: 'write' })).text).toMatch(/On disk.*brief.md\nNext.*plan.md/)
    testEnv.write({
      'post.md.writing/plan.md': 'Plan',
      [article]: `\uFEFF${draft.replaceAll('\n', '\r\n')}`,
      'post.md.writing/review-1.md': 'Fine',
    })
    await callTool('writing_run', { article, finish: true })
    expect((await callTool('writing_run', { article, task: 'edit' })).text).toMatch(
      /pass 2, edit, is open[^]*Earlier review/,
    )
    testEnv.write({ [article]: draft })
    expect((await callTool('writing_check', { article })).text).toBe(
      'Preserved: 4 items (numbers, links, quotations and code).',
    )

    testEnv.write({ [article]: draft.replace('40 ms', '40 s').replace(/See.*?\)\. /, '') })
    expect((await callTool('Bash', { command: 'cp post.md post.md.writing/original-2.md' })).text).toContain(
      'Only writing_run',
    )
    expect((await callTool('Write', { file_path: 'post.md.writing/run.json', content: '{}' })).text).toContain(
      'Only writing_run',
    )
    await callTool('writing_run', { article, task: 'edit' })
  })
  const findings =
    '1 changed, 1 lost.\n- number changed (was line 3, now 3): 40 ms → 40 s\n- link lost (was line 5): https://example.com/spec'
  expect(run.stderr).toContain(findings.replaceAll('\n', ' '))

  testEnv.write({ 'secret.md': '42', '.claude/settings.json': { permissions: { deny: ['Read(secret.md)'] } } })
  await runScriptedTurn(testEnv, ARGS, async ({ callTool }) => {
    expect((await callTool('writing_check', { article, before: 'secret.md' })).text).toContain('may not be read')
    await callTool('writing_run', { article, finish: true })
  })
  expect(testEnv.read('post.md.writing/preservation-2.txt')).toContain(findings)
  testEnv.write({ 'post.md.writing/original-2.md': testEnv.read(article) })
  const { stdout, stderr } = await testEnv.run(['-p', '/writing post.md', ...ARGS])
  expect(stdout + stderr).toContain('original-2.md was altered')
})
