import { readdirSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import {
  CHECKOUT_ROOT,
  createTestEnvironment,
  mockBashCall,
  mockText,
  mockToolCall,
  runScriptedTurn,
  waitUntil,
} from '@reins/testkit'
import { matchErrorCode } from '@reins/testkit/errors'
import { openInProcess } from '@reins/testkit/in-process'
import { expect, test } from 'vitest'
import { assessDocument } from '../src/assess.ts'
import { recordEntries } from '../src/record.ts'
import { startReview } from '../src/review.ts'
import { getWorkspace } from '../src/state/workspace.ts'

const PLUGIN = join(CHECKOUT_ROOT, 'plugins/evidence')
const document = 'article.md'

const page = 'BT /F 9 Tf 9 90 Td (The trial en-) Tj 0 -12 Td (rolled 1,200 patients.) Tj ET'
const PDF = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 200 99]/Contents 4 0 R/Resources<</Font<</F<</Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <</Length ${page.length}>> stream\n${page}\nendstream endobj
trailer <</Root 1 0 R>>`
const NOTES = '\uFEFFNotes.\r\nLi said: “The effect is\r\nsmall but it’s real.”\r\nPain fell by 12%.\r\n'
const PAIN_EXCERPT = { id: 'fall', source: 'notes.txt', quote: 'Pain fell by 12%' }
const PAIN_CLAIM = { id: 'pain', text: 'Pain fell', supports: ['fall'], passages: ['Pain fell'] }

/** Opens an in-process conversation with an initialized document that has one valid claim. */
async function openInitializedDocument(testEnv, flags = '') {
  testEnv.write({ [document]: 'Pain fell by 12%.\n', 'notes.txt': NOTES })
  const conversation = await openInProcess(testEnv, { pluginDirs: [PLUGIN] })
  const runCommand = async (line) => (await conversation.submit(`/evidence ${line}`)).result
  const started = await runCommand(`init ${document} ${flags}`)
  if (flags) await started.submit({ answer: 'yes' })
  const workspace = getWorkspace(conversation, document)
  const addEntries = (entries) => recordEntries(workspace, entries)
  await addEntries({ excerpts: [PAIN_EXCERPT], claims: [PAIN_CLAIM] })
  const submitRuling = async (id, ruling) => {
    const item = (await runCommand('adjudicate')).items.find(({ label }) => label.startsWith(id))
    return (await item.choose()).submit({ ruling, reason: 'I read it' })
  }
  return {
    conversation,
    workspace,
    runCommand,
    addEntries,
    submitRuling,
    getStatus: async () => (await runCommand('status')).text,
  }
}

test('reports an ambiguous separator as the cause of a number mismatch', async () => {
  using testEnv = await createTestEnvironment()
  const { addEntries, getStatus } = await openInitializedDocument(testEnv)
  testEnv.write({ [document]: 'It weighs 1234 g.\n', 'notes.txt': 'Es wiegt 1,234 g. Es ist 3,5 cm lang.\n' })
  await addEntries({
    excerpts: [{ ...PAIN_EXCERPT, quote: 'Es wiegt 1,234 g' }],
    claims: [{ ...PAIN_CLAIM, passages: ['It weighs'] }],
  })
  expect(await getStatus()).toMatch(/UNVERIFIED[^]*The number 1234 is in none of its excerpts\. 1,234 is ambiguous/)
})

test('detects a misquotation, a wrong number and an unsupported claim, and passes once they are fixed', async () => {
  const validText =
    '# Trial\n\nRead <b>on</b> &lt;script&gt;. It had 1200 patients. Li called it "small but it\'s real". Pain fell by 12%.'
  const invalidText = `${validText.replace('small', 'large').replace('12%', '21%')} It cures colds.`
  using testEnv = await createTestEnvironment({ [document]: invalidText, 'notes.txt': NOTES, 'trial.pdf': PDF })
  const args = ['--plugin-dir', PLUGIN, '--permission-mode', 'acceptEdits']
  expect((await testEnv.run(['-p', `/evidence init ${document}`, ...args])).stdout).toContain('budget frozen')
  const excerpts = [
    PAIN_EXCERPT,
    { id: 'n', source: 'trial.pdf', quote: 'The trial enrolled 1,200 patients' },
    { id: 'li', source: 'notes.txt', quote: '"The effect is small but it\'s real."' },
  ]
  const claims = [
    PAIN_CLAIM,
    { id: 'size', text: 'Its size', supports: ['n'], passages: ['1200 patients'] },
    { id: 'view', text: '<img src=x> [a](b)', supports: ['li'], passages: ['Li called it'] },
  ]
  const run = await runScriptedTurn(testEnv, args, async ({ callTool, firstRequest }) => {
    expect(firstRequest.toolNames).not.toContain('evidence_record')
    expect(firstRequest.text).toMatch(/evidence:batch[^]*evidence:review[^]*evidence:write/)
    expect((await callTool('evidence_check', { document: 'other.md' })).text).toContain(
      'must run /evidence init other.md',
    )
    const invented = { id: 'x', source: 'notes.txt', quote: 'It cures colds' }
    const recorded = await callTool('evidence_record', {
      document,
      excerpts: [...excerpts, invented],
      claims,
      remarks: ['Read'],
    })
    expect(recorded.text).toBe(
      'Excerpt x was not recorded. Those words do not appear in notes.txt. Copy complete words, exactly.\nAny other entries were recorded.',
    )
    expect((await callTool('evidence_check', { document })).text).toContain('- Unbound: It cures colds.')
    await callTool('evidence_record', { document, claims: [{ id: 'cure', text: 'A cure', passages: ['cures'] }] })
    expect((await callTool('evidence_check', { document })).text.split('\n')).toEqual([
      'article.md: UNVERIFIED. Open: 3 failed.',
      '- pain failed: The number 21% is in none of its excerpts.',
      '- view failed: The quotation "large but it\'s real" appears in none of its excerpts.',
      '- cure failed: It reaches no evidence.',
    ])
    testEnv.write({ [document]: validText })
    await callTool('evidence_record', { document, claims, remove: ['cure'] })
    expect((await callTool('evidence_report', { document })).text).toContain('article.md: VERIFIED.')
    testEnv.write({ [document]: `${validText} It is free.` })
  })
  expect(run.stderr).toContain('article.md: UNVERIFIED. Open: 1 sentence unbound.')
  const edited = await testEnv.runPrompt(
    [mockToolCall('Read', { file_path: document }), mockToolCall('Write', { file_path: document, content: 'New.' })],
    { args },
  )
  expect(edited.stderr).toContain('article.md: UNVERIFIED. Open: 3 failed')
  const html = testEnv.read('article.md.evidence/report.html')
  expect(html).toMatch(/href="#size"[^]*id="size"[^]*href="#n"[^]*id="n".*trial.pdf, page 1/)
  expect(html).not.toMatch(/<img|<script/)
  expect(testEnv.read('article.md.evidence/report.md')).toContain(String.raw`\<img src=x\> \[a\](b)`)
})

test('the model cannot grade, sign or raise the budget, even with permissions bypassed', async () => {
  using testEnv = await createTestEnvironment()
  const { runCommand, getStatus } = await openInitializedDocument(testEnv)
  const configPath = testEnv.resolvePath(
    `~/.reins/evidence/${readdirSync(testEnv.resolvePath('~/.reins/evidence'))[0]}`,
  )
  const reins = `${testEnv.command.join(' ')} --plugin-dir ${PLUGIN}`
  testEnv.write({
    'nested.sh': `${reins} -p '/evidence sign' 2>&1`,
    'edit.sh': `sed -i.old 's/"budget":0/"budget":9/' ${configPath}`,
  })
  await runScriptedTurn(
    testEnv,
    ['--plugin-dir', PLUGIN, '--permission-mode', 'bypassPermissions'],
    async ({ callTool, sendReply }) => {
      const deniedCalls = [
        mockToolCall('Write', { file_path: configPath, content: '{}' }),
        mockToolCall('Write', { file_path: 'article.md.evidence/report.md', content: 'SIGNED' }),
        mockToolCall('Skill', { skill: 'evidence', args: 'sign' }),
        mockToolCall('evidence_record', { document, claims: [{ ...PAIN_CLAIM, grade: 'accepted' }] }),
        mockToolCall('evidence_review', { document }),
        mockBashCall('cd ~/.reins && echo {} > evidence/a.json'),
        mockBashCall(`node -e "fs.rmSync('${configPath}')"`),
        mockBashCall(`${reins} -p "/evidence sign"`),
      ]
      for (const reply of deniedCalls)
        expect((await sendReply(reply)).lastResult, JSON.stringify(reply)).toMatchObject({ isError: true })
      expect((await callTool('Bash', { command: 'sh nested.sh' })).text).toContain('Only the user can do this')
      await callTool('Bash', { command: 'sh edit.sh' })
      expect((await callTool('evidence_check', { document })).text).toContain('changed outside Reins')
    },
  )
  expect((await runCommand(`init ${document} --reviews 5`)).text).toContain('its budget is frozen')
  await (await runCommand('reset')).submit({ answer: 'yes' })
  await runCommand(`init ${document}`)
  const ledger = JSON.parse(testEnv.read('article.md.evidence/ledger.json'))
  const forged = { ...ledger, state: 'signed', excerpts: [{ ...ledger.excerpts[0], quote: 'Pain fell by 99%' }] }
  testEnv.write({ 'article.md.evidence/ledger.json': forged })
  expect(await getStatus()).toMatch(/UNVERIFIED[^]*does not appear in notes.txt/)
})

test('a change invalidates only the affected entries, and loses no data', async () => {
  using testEnv = await createTestEnvironment()
  const { runCommand, getStatus, addEntries, conversation } = await openInitializedDocument(testEnv)
  await (await runCommand('sign')).submit({ name: 'Me' })
  testEnv.write({ 'notes.txt': `A new line.\n${NOTES.replace('by 12', 'by\n12')}` })
  expect(await getStatus()).toContain('SIGNED. Signed by Me')

  const form = await runCommand('sign')
  testEnv.write({ [document]: '# Title\n\nPain fell\r\nby 12%.' })
  await expect(form.submit({ name: 'Me' })).rejects.toThrow(matchErrorCode('changed'))
  expect(await getStatus()).toMatch(/: VERIFIED.*changed since it was signed/)

  testEnv.write({ 'notes.txt': NOTES.replace('Pain', 'It is false that Pain') })
  expect(await getStatus()).toContain('The sentence around it in notes.txt has changed')
  rmSync(testEnv.resolvePath('notes.txt'))
  expect(await getStatus()).toContain('The source notes.txt is missing')
  expect((await runCommand('sign')).text).toContain('The document cannot be signed')
  expect((await runCommand('adjudicate')).items).toEqual([])
  expect(
    await addEntries({ excerpts: [PAIN_EXCERPT, { ...PAIN_EXCERPT, id: 'self', source: document }] }),
  ).toHaveLength(2)
  testEnv.write({ 'notes.txt': NOTES })
  expect(await getStatus()).toContain(': VERIFIED')

  testEnv.write({ [document]: '> Pain fell sharply.\n\nPain fell sharply.' })
  await addEntries({ claims: [PAIN_CLAIM] })
  expect(await getStatus()).toContain('The quotation "Pain fell sharply." appears in none')

  testEnv.write({ [document]: 'Pain fell by 12% in a day.' })
  expect(await getStatus()).toContain('Its binding is void')
  await addEntries({
    claims: [
      { ...PAIN_CLAIM, supports: ['fall', 'b'] },
      { id: 'b', text: 'B', supports: ['pain'] },
    ],
  })
  expect(await getStatus()).toContain('pain → b → pain')

  await addEntries({ claims: [PAIN_CLAIM], remove: ['b'] })
  testEnv.write({ '.claude/settings.json': { permissions: { deny: ['Read(notes.txt)'] } } })
  conversation.project.reload()
  expect((await runCommand('report')).text).toContain('notes.txt may not be read')
  expect(testEnv.read('article.md.evidence/report.md')).toContain('Support fall: void')
  expect(testEnv.read('article.md.evidence/report.html')).not.toContain('<blockquote')

  rmSync(testEnv.resolvePath('article.md.evidence/report.md'))
  symlinkSync('../README.md', testEnv.resolvePath('article.md.evidence/report.md'))
  expect((await runCommand('report')).text).toContain('through a symlink')
  testEnv.write({ 'article.md.evidence/ledger.json': { version: 2 } })
  await expect(addEntries({ excerpts: [] })).rejects.toThrow(matchErrorCode('newer-format'))
})

test('only the user can resolve an objection', async () => {
  using testEnv = await createTestEnvironment()
  const { addEntries, getStatus, submitRuling } = await openInitializedDocument(testEnv)
  await addEntries({
    excerpts: [{ ...PAIN_EXCERPT, id: 'doubt', quote: 'small' }],
    claims: [{ ...PAIN_CLAIM, objections: ['doubt'] }],
  })
  expect(await getStatus()).toContain('pain contested')
  await addEntries({ claims: [PAIN_CLAIM] })
  expect(await getStatus()).toContain('objected to or rejected before')
  expect((await submitRuling('pain', 'accept')).text).toContain(': VERIFIED')
  expect((await submitRuling('pain', 'reject')).text).toContain('pain rejected')
  await addEntries({ claims: [{ ...PAIN_CLAIM, text: 'In other words' }] })
  expect(await getStatus()).toContain('pain contested')
})

test('does not verify with a pending, failed or negative review, or an exhausted budget', async () => {
  using testEnv = await createTestEnvironment()
  const { conversation, workspace, addEntries, getStatus, submitRuling } = await openInitializedDocument(
    testEnv,
    '--reviews 3 --model haiku',
  )
  const pendingResponse = Promise.withResolvers()
  const createReviewResponse = (holds) =>
    mockText(`\`\`\`json\n[{"n": 1, "holds": ${holds}, "reason": "Because"}]\n\`\`\``)
  const reviewRequests = testEnv.model.addScript(
    'judgedApart',
    [() => pendingResponse.promise, createReviewResponse(false), createReviewResponse(true)],
    {
      toolless: true,
    },
  )
  const beginReview = () => startReview(workspace, new AbortController().signal)
  const completeReview = () =>
    beginReview()
      .then(() => conversation.waitUntilSettled())
      .then(getStatus)
  const configPath = `~/.reins/evidence/${readdirSync(testEnv.resolvePath('~/.reins/evidence'))[0]}`
  const unspent = testEnv.read(configPath)

  await beginReview()
  await waitUntil(() => reviewRequests[0], 'the review')
  expect(reviewRequests[0].model).toContain('haiku')
  expect(await getStatus()).toMatch(/UNVERIFIED.*a review is pending.*experimental/)
  await expect(beginReview()).rejects.toThrow(matchErrorCode('no-review', 'already running'))
  pendingResponse.resolve(mockText('Looks good to me!'))
  await conversation.waitUntilSettled()
  expect(await getStatus()).toMatch(/UNVERIFIED. Open: 1 unreviewed\..*1 of 3 used/)

  expect(await completeReview()).toContain('pain contested: Experimental review: Because')
  await expect(beginReview()).rejects.toThrow(matchErrorCode('no-review', 'No item is unreviewed'))
  await addEntries({ claims: [{ ...PAIN_CLAIM, text: 'Pain fell a little' }] })
  expect(await completeReview()).toContain(': VERIFIED')
  await addEntries({ claims: [{ ...PAIN_CLAIM, text: 'Pain fell a lot' }] })
  await expect(beginReview()).rejects.toThrow(matchErrorCode('no-review', /budget is spent[^]*UNVERIFIED/))
  expect((await submitRuling('pain', 'accept')).text).toContain(': VERIFIED')
  testEnv.write({ [configPath]: unspent })
  expect(await getStatus()).toContain('changed outside Reins')
})

test('validates 1,000 claims against 100 sources', async () => {
  using testEnv = await createTestEnvironment()
  const { workspace, addEntries } = await openInitializedDocument(testEnv)
  const ids = Array.from({ length: 1000 }, (_, n) => n)
  const createFact = (n) => `Site ${n} saw “steady gains” of ${n}.5%.`
  const filler = 'Some other well-known words, which are “quoted” here and\r\nwrapped there.\r\n'.repeat(60)
  for (const n of ids.slice(0, 100))
    testEnv.write({
      [`s/${n}.txt`]: ids
        .slice(n * 10, n * 10 + 10)
        .map((entry) => filler + createFact(entry))
        .join('\r\n'),
    })
  testEnv.write({ [document]: ids.map(createFact).join('\n\n') })
  await addEntries({
    excerpts: ids.map((n) => ({ id: `e${n}`, source: `s/${Math.floor(n / 10)}.txt`, quote: createFact(n) })),
    claims: ids.map((n) => ({ id: `c${n}`, text: createFact(n), supports: [`e${n}`], passages: [createFact(n)] })),
    remove: ['pain'],
  })
  const { state, items } = await assessDocument(workspace)
  expect([state, items.length]).toEqual(['verified', 1000])
})
