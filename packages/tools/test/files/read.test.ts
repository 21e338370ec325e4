import { truncateSync } from 'node:fs'
import { createTestEnvironment, runScriptedTurn } from '@reins/testkit'
import { expect, test } from 'vitest'
import sharp from 'sharp'
import { PdfRenderer } from '../../src/files/read/pdf-renderer.ts'

const createLines = (count) => Array.from({ length: count }, (_, index) => `line ${index + 1}\n`).join('')

/** A minimal PDF with one line of text on each page. */
function createPdf(pages: string[]): string {
  const font = '/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>'
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, index) => `${3 + index * 2} 0 R`).join(' ')}]>>`,
    ...pages.flatMap((text, index) => {
      const stream = `BT /F 12 Tf 20 100 Td (${text}) Tj ET`
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Contents ${4 + index * 2} 0 R${font}>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ]
    }),
  ]
  const body = objects.map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`).join('')
  return `%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF\n`
}

test('Read paginates text in any encoding, and returns a short note for a duplicate read', async () => {
  using testEnv = await createTestEnvironment({
    long: createLines(2500),
    wide: `${'x'.repeat(20_000)}END\nnext\n`,
    empty: '',
    utf16: Buffer.from('\uFEFFé\r\nb', 'utf16le'),
    latin1: Buffer.from('\x93café\x94 \x805\n', 'latin1'),
  })
  await runScriptedTurn(testEnv, [], async ({ callTool }) => {
    const readFile = async (file_path, range = {}) => (await callTool('Read', { file_path, ...range })).text
    expect(await readFile('long')).toMatch(
      /2000\tline 2000\n\[PARTIAL view. Lines 1-2000 of 2500. Continue at offset 2001/,
    )
    expect(await readFile('long', { offset: 2499 })).toBe('2499\tline 2499\n2500\tline 2500')
    expect(await readFile('long', { offset: 2499 })).toMatch(/^\[Unchanged/)
    expect(await readFile('long', { offset: 2499, limit: 1 })).toMatch(/^2499\tline 2499\n\[Lines/)
    testEnv.write({ long: `${createLines(2499)}changed` })
    expect(await readFile('long', { offset: 2499 })).toMatch(/2500\tchanged/)
    expect(await readFile('long', { offset: 9000 })).toMatch(/only 2500 lines/)
    expect(await readFile('wide')).toMatch(/x… \[line truncated\]\n2\tnext\n\[PARTIAL/)
    expect(await readFile('wide', { limit: 1 })).toMatch(/xEND\n/)
    expect(await readFile('empty')).toMatch(/is empty/)
    expect([await readFile('utf16'), await readFile('latin1')]).toEqual([
      '1\té\n2\tb',
      expect.stringMatching(/^1\t\uFFFDcaf\uFFFD+ \uFFFD5\n\[The file is not UTF-8/),
    ])
  })
})

test('Read returns a bounded page of a 2 GB file, and an error for a non-text file', async () => {
  using testEnv = await createTestEnvironment({
    log: createLines(30_000),
    endless: 'x'.repeat(300_000),
    binary: 'ELF\0',
    'a.pdf': '',
  })
  for (const name of ['log', 'endless', 'a.pdf']) truncateSync(testEnv.resolvePath(name), 2 ** 31)
  testEnv.runShell('mkfifo pipe; mkdir folder')
  await runScriptedTurn(testEnv, ['--allowedTools', 'Read,Edit'], async ({ callTool }) => {
    const readFile = async (file_path, range = {}) => (await callTool('Read', { file_path, ...range })).text
    expect(await readFile('log', { offset: 29_000, limit: 1 })).toMatch(/^29000\tline 29000\n.*very large/)
    expect((await readFile('endless')).length).toBeLessThan(11_000)
    expect((await callTool('Edit', { file_path: 'log', old_string: 'a', new_string: 'b' })).text).toMatch(
      /limit is 50 MB/,
    )
    const expectedErrors = {
      'a.pdf': /50 MB/,
      binary: /binary/,
      pipe: /named pipe/,
      folder: /folder/,
      'a\0': /null byte/,
    }
    for (const [name, reason] of Object.entries(expectedErrors)) expect(await readFile(name)).toMatch(reason)
    expect(await readFile('missing')).toMatch(/does not exist/)
  })
})

test('Read renders images, notebooks and PDFs by format', async () => {
  const createImage = (width) => sharp({ create: { width, height: 30, channels: 3, background: 'red' } })
  const png = await createImage(30).png().toBuffer()
  const outputs = [
    { output_type: 'display_data', data: { 'image/png': png.toString('base64') } },
    { output_type: 'error', ename: 'KeyError', evalue: 'x', traceback: ['\x1b[31mred\x1b[0m'] },
  ]
  using testEnv = await createTestEnvironment({
    'wide.png': await createImage(6000).png().toBuffer(),
    'misnamed.png': await createImage(30).jpeg().toBuffer(),
    'broken.png': 'not an image',
    'a.ipynb': { cells: [{ cell_type: 'code', source: ['plot()'], outputs }] },
    'conflict.ipynb': '<<<<<<< HEAD\n',
    'a.pdf': createPdf(Array.from({ length: 30 }, (_, index) => `Words of ${index + 1}`)),
    'broken.pdf': 'not a PDF',
  })
  const run = await runScriptedTurn(testEnv, [], async ({ callTool }) => {
    const readFile = (file_path, pages?) => callTool('Read', { file_path, pages })
    expect((await readFile('wide.png')).text).toMatch('from 6000×30 to 2000×10')
    expect((await readFile('misnamed.png')).blocks).toMatchObject([{ source: { media_type: 'image/jpeg' } }])
    expect((await readFile('broken.png')).text).toMatch(/could not be read as an image/)
    const notebook = await readFile('a.ipynb')
    expect(notebook.text).toMatch(/id="cell-0"[^]*plot\(\)[^]*KeyError: x\nred/)
    expect(notebook.blocks.map(({ type }) => type)).toEqual(['text', 'image'])
    expect((await readFile('conflict.ipynb')).text).toBe('1\t<<<<<<< HEAD')
    expect((await readFile('a.pdf')).text).toMatch(/Words of 10\s+\[PARTIAL view. Continue at pages "11-"/)
    expect((await readFile('a.pdf', '12-13')).text.match(/Words of \d+/g)).toEqual(['Words of 12', 'Words of 13'])
    expect((await readFile('a.pdf', '1-21')).text).toMatch(/at most 20/)
    expect((await readFile('a.pdf', 'all')).text).toMatch(/must look like/)
    expect((await readFile('broken.pdf')).text).toMatch(/could not be read as a PDF/)
  })
  expect([run.stdout, run.stderr]).toEqual(['done\n', ''])
})

test('Read sends the PDF pages without text as images, within its budget', async () => {
  using testEnv = await createTestEnvironment({ 'scan.pdf': createPdf(['Cover', '', '', '', '']) })
  const runTurns = async ({ callTool }) => {
    const { blocks, text } = await callTool('Read', { file_path: 'scan.pdf' })
    expect(blocks.map(({ type }) => type)).toEqual(['text', 'image', 'text', 'image', 'text'])
    expect(text).toMatch(/Cover[^]*Page 3 of 5[^]*Continue at pages "4-"/)
    const lastPage = await callTool('Read', { file_path: 'scan.pdf', pages: '5' })
    expect(lastPage.blocks.map(({ type }) => type)).toEqual(['text', 'image'])
  }
  await runScriptedTurn(testEnv, [], runTurns, { env: { CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS: '2000' } })
})

test('rendering a PDF page that takes minutes can be interrupted', async () => {
  const drawing = `) Tj ET ${'0 0 m 300 200 l 0 200 l 300 0 l B '.repeat(100_000)} BT (`
  await using renderer = new PdfRenderer(Buffer.from(createPdf([drawing])), AbortSignal.timeout(500))
  await expect(renderer.renderPage({ pageNumber: 1, requiresImage: false })).rejects.toThrow(/abort/)
})

test('Read advances past a PDF page that exceeds the budget', async () => {
  using testEnv = await createTestEnvironment({ 'a.pdf': createPdf(['More words than fit', 'More words than fit']) })
  const runTurns = async ({ callTool: use }) => {
    expect((await use('Read', { file_path: 'a.pdf' })).text).toContain('Continue at pages "2-"')
    expect((await use('Read', { file_path: 'a.pdf', pages: '2-' })).text).toContain('too long to show')
  }
  await runScriptedTurn(testEnv, [], runTurns, { env: { CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS: '5' } })
})
