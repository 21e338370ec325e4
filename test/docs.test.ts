import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { dirname, join, matchesGlob } from 'node:path'
import { CHECKOUT_ROOT } from '@reins/testkit'
import { expect, test } from 'vitest'
import manifest from '../package.json' with { type: 'json' }

const FILES = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
  cwd: CHECKOUT_ROOT,
})
  .toString()
  .split('\0')
const PAGES = FILES.filter((file) => /^([^/]+|docs\/(reference\/)?[^/]+|plugins\/[^/]+\/README)\.md$/.test(file))

const readCheckoutFile = (file) => readFileSync(join(CHECKOUT_ROOT, file), 'utf8')
const exists = (path) => FILES.some((file) => file === path || file.startsWith(join(path, '/')))
const listCaptures = (text, pattern) => [...text.matchAll(pattern)].map(([, captured]) => captured)
const readProse = (page) => readCheckoutFile(page).replaceAll(/^```[^]*?^```/gm, '')

/** Derives anchors from headings as GitHub does. */
const listAnchors = (page) =>
  listCaptures(readProse(page), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  )

function listLinks(page) {
  return listCaptures(readProse(page), /\]\((?!https?:)([^)]+)\)/g).map((written) => {
    const [path, anchor] = written.split('#')
    return { page, written, anchor, target: path ? join(dirname(page), path) : page }
  })
}

test('every relative link resolves to a file, and every anchor to a heading', () => {
  const links = PAGES.flatMap(listLinks)
  const broken = links.filter(
    ({ target, anchor }) => !exists(target) || (anchor && !listAnchors(target).includes(anchor)),
  )
  expect(links).not.toEqual([])
  expect(broken.map(({ page, written }) => `${page}: ${written}`)).toEqual([])
})

/** Whether the npm package contains `path`. npm adds the README and the license to `files`. */
function isShipped(path) {
  const patterns = [...manifest.files, 'README.md', 'LICENSE']
  const lastMatch = patterns.findLast((pattern) => matchesGlob(path, `${pattern.replace(/^!/, '')}{,/**,/**/.*/**}`))
  return lastMatch !== undefined && !lastMatch.startsWith('!')
}

test('a shipped page links only to shipped files', () => {
  const links = PAGES.filter(isShipped).flatMap(listLinks)
  expect(links).not.toEqual([])
  expect(links.filter(({ target }) => !isShipped(target)).map(({ page, written }) => `${page}: ${written}`)).toEqual([])
})

test('the README links to every shipped page', () => {
  const linked = new Set(listLinks('README.md').map(({ target }) => target))
  expect(PAGES.filter((page) => isShipped(page) && !linked.has(page))).toEqual(['README.md'])
})

test('every row of the compatibility page names existing tests', () => {
  // `packages/tools/test/shell.sandbox.test.ts` is `tools/shell.sandbox`, or `tools/shell` without its vitest project.
  const testNames = new Set(
    FILES.filter((file) => file.endsWith('.test.ts'))
      .map((file) => file.replace(/^(?:packages|plugins)\/([^/]+)\/test/, '$1').replaceAll(/^test\/|\.test\.ts$/g, ''))
      .flatMap((name) => [name, name.replace(/\.\w+$/, '')]),
  )
  const cells = listCaptures(readProse('docs/compatibility.md'), /^\| (?!Supported|---).*\|(.*)\|$/gm)
  const names = cells.flatMap((cell) => cell.replaceAll(/[` ]/g, '').split(','))
  expect(names).not.toEqual([])
  expect(names.filter((name) => !testNames.has(name))).toEqual([])
})

test('every source path that a page names exists', () => {
  const SOURCE_PATH =
    /(?<![\w./-])((?:packages|scripts|bench|test|docs\/examples|\.ci|\.github(?=\/workflows))\/[\w./-]*[\w/*{])/g
  const named = PAGES.flatMap((page) => {
    const code = listCaptures(readProse(page), /`([^`\n]+)`/g).join('\n')
    return listCaptures(code, SOURCE_PATH).map((path) => ({ page, path }))
  })
  const missing = named.filter(({ page, path }) => {
    // A path is checked up to its first wildcard, placeholder or `dist` segment.
    const fixed = path.replace(/(\*|\{|NAME|\bdist\b).*/, '')
    return !exists(fixed) && !exists(join(dirname(page), fixed))
  })
  expect(named).not.toEqual([])
  expect(missing.map(({ page, path }) => `${page}: ${path}`)).toEqual([])
})

test('the architecture page names every package', () => {
  const directories = listCaptures(FILES.join('\n'), /^packages\/([^/\n]+)\//gm)
  const page = readCheckoutFile('docs/architecture.md')
  expect([...new Set(directories)].filter((directory) => !page.includes(`\`${directory}\``))).toEqual([])
})
