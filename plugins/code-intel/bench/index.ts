// Measures the index on a git checkout: node plugins/code-intel/bench/index.ts REPOSITORY [QUERIES]
// Build Reins first. The README gives the method.
import { execFileSync, spawnSync } from 'node:child_process'
import { appendFileSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { loadavg, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { tokenizeQuery } from '@reins/base'
import { rgPath } from '@vscode/ripgrep'
import { findGrammar, INDEXED_EXTENSIONS } from '../src/indexer/languages.ts'
import { type FileScan, scanFiles } from '../src/listing.ts'
import { IndexThread } from '../src/search/thread.ts'

const TOP_K = 5
const [repository, queryCount = '40'] = process.argv.slice(2)
if (!repository) throw new Error('Missing argument REPOSITORY: the path of a git checkout.')
const directory = resolve(repository)
const execOptions = { cwd: directory, encoding: 'utf8', maxBuffer: 2 ** 30 } as const
const runGit = (...args: string[]): string => execFileSync('git', args, execOptions)

interface Timing {
  wall: number
  cpu: number
}

async function measureTime(operation: () => Promise<unknown>): Promise<Timing> {
  const [start, usage] = [performance.now(), process.cpuUsage()]
  await operation()
  const { user, system } = process.cpuUsage(usage)
  return { wall: performance.now() - start, cpu: (user + system) / 1000 }
}

function printTimings(label: string, timings: Timing[]): void {
  const figures = (['wall', 'cpu'] as const).map((kind) => {
    const sorted = timings.map((timing) => Math.round(timing[kind])).toSorted((a, b) => a - b)
    const getPercentile = (fraction: number): number | undefined => sorted[Math.floor(sorted.length * fraction)]
    return sorted.length > 1
      ? `${kind} median ${getPercentile(0.5)} ms, p95 ${getPercentile(0.95)} ms`
      : `${kind} ${getPercentile(0)} ms`
  })
  console.log(`${label}: ${figures.join('; ')}`)
}

/**
 * Builds queries from the newest commits that changed one to three source files that still exist. Those files are the
 * expected results.
 */
function listQueries(files: Set<string>): { query: string; answers: string[] }[] {
  return runGit('log', '--no-merges', '--no-renames', '-n', '2000', '--name-only', '--format=%x00%s')
    .split('\0')
    .map((entry) => entry.split('\n').filter(Boolean))
    .map(([query = '', ...paths]) => ({ query, answers: paths.filter((path) => files.has(path) && findGrammar(path)) }))
    .filter(({ query, answers }) => tokenizeQuery(query).length >= 4 && answers.length > 0 && answers.length <= 3)
    .slice(0, Number(queryCount))
}

/** Ripgrep does not rank, so each file scores the inverse document frequency of every query word that it contains. */
function rankWithRipgrep(query: string, files: Set<string>): string[] {
  const scores = new Map<string, number>()
  for (const word of new Set(query.match(/\w{3,}/g)?.filter((item) => tokenizeQuery(item).length > 0))) {
    const { stdout } = spawnSync(rgPath, ['--no-config', '-liF', '--', word, '.'], execOptions)
    const matchingPaths = stdout.split('\n').map((path) => path.slice(2))
    for (const path of matchingPaths.filter((item) => files.has(item))) {
      scores.set(path, (scores.get(path) ?? 0) + Math.log(files.size / matchingPaths.length))
    }
  }
  return [...scores].toSorted(([a, x], [b, y]) => y - x || (a < b ? -1 : 1)).map(([path]) => path)
}

const listSourceFiles = (): Promise<FileScan> =>
  scanFiles({ directory, project: { env: process.env } }, INDEXED_EXTENSIONS, new AbortController().signal)
const { files } = await listSourceFiles()
const tempDirectory = mkdtempSync(join(tmpdir(), 'reins-index-'))
const index = new IndexThread({ directory, file: join(tempDirectory, 'index.sqlite') })
const syncListing = async (): Promise<void> => index.request('syncFiles', await listSourceFiles())
const refreshIndex = async (): Promise<unknown> => (await index.request('refreshFiles')) || syncListing()
try {
  console.log(`${files.length} files at ${runGit('rev-parse', '--short', 'HEAD').trim()}, load ${loadavg()[0]}`)
  printTimings('First index', [await measureTime(syncListing)])
  const [memory, disk] = [
    process.resourceUsage().maxRSS / 1024,
    statSync(join(tempDirectory, 'index.sqlite')).size / 2 ** 20,
  ]
  console.log(`Peak memory ${Math.round(memory)} MiB, on disk ${Math.round(disk)} MiB`)
  printTimings('New listing', [await measureTime(syncListing)])

  const updates: Timing[] = []
  for (const path of files.filter((_, position) => position % Math.ceil(files.length / 40) === 0)) {
    const original = readFileSync(join(directory, path))
    appendFileSync(join(directory, path), '\n')
    updates.push(await measureTime(refreshIndex).finally(() => writeFileSync(join(directory, path), original)))
    await refreshIndex()
  }
  printTimings('Update of one file', updates)
  printTimings('Map', [await measureTime(() => index.request('rankSymbols', ''))])

  const indexedFiles = new Set(files)
  const queries = listQueries(indexedFiles)
  const computeRecall = (rank: string[], answers: string[]): number =>
    [...new Set(rank)].slice(0, TOP_K).filter((path) => answers.includes(path)).length / answers.length / queries.length
  const searches: Timing[] = []
  let indexRecall = 0
  for (const { query, answers } of queries) {
    const runSearch = async (): Promise<void> => {
      await refreshIndex()
      const paths = (await index.request('searchPassages', { query, scopePath: '' })).map(({ path }) => path)
      indexRecall += computeRecall(paths, answers)
    }
    searches.push(await measureTime(runSearch))
  }
  printTimings('Search', searches)
  console.log(`Recall in the top ${TOP_K}, ${queries.length} queries: ${indexRecall.toFixed(2)}`)
  const ripgrepRecall = queries.reduce(
    (sum, { query, answers }) => sum + computeRecall(rankWithRipgrep(query, indexedFiles), answers),
    0,
  )
  console.log(`The same for ripgrep: ${ripgrepRecall.toFixed(2)}, load ${loadavg()[0]}`)
} finally {
  await index.close()
  rmSync(tempDirectory, { recursive: true })
}
