// `npm run bench:tokens`: replays recorded Claude Code transcripts through Reins and a second program, and compares
// their input cost. docs/context.md describes the method.
import { globSync } from 'node:fs'
import { basename, join, resolve } from 'node:path'
import { parseArgs } from 'node:util'
import { MODELS } from '@reins/testkit'
import { getErrorMessage, stripControlCharacters } from '../packages/base/src/index.ts'
import { ModelCatalog } from '../packages/models/src/catalog/catalog.ts'
import { resolveRates } from '../packages/models/src/cost/prices.ts'
import { type Program, type ReplayResult, replayTranscript } from './tokens/replay.ts'
import { formatReport, summarizeResults, type TranscriptResult } from './tokens/report.ts'
import { readTranscript } from './tokens/transcript.ts'

const USAGE = 'Usage: npm run bench:tokens -- DIRECTORY [--vs CLAUDE] [--model ID] [--limit N] [--json]'
const MIN_TOOL_CALLS = 30

function exitWithError(message: string): never {
  console.error(message)
  process.exit(2)
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    vs: { type: 'string' },
    model: { type: 'string', default: MODELS.sonnet },
    limit: { type: 'string' },
    json: { type: 'boolean' },
  },
})
const resolveArgument = (path: string): string => resolve(process.env['INIT_CWD'] ?? '.', path)
const directory = resolveArgument(positionals[0] ?? exitWithError(USAGE))
const limit = Number(options.limit ?? Infinity)
if (!(limit >= 1)) exitWithError(`--limit must be a positive number, but is "${options.limit}".`)

// An empty path selects the shipped catalog alone, in which a model's maker is its first host.
const price = new ModelCatalog('')
  .findRows(options.model)
  .flatMap((row) => Object.values(row))
  .find((entry) => entry?.prices)
  ?.prices?.at(-1)
if (!price?.input) exitWithError(`The model catalog has no input price for --model "${options.model}".`)
const rates = resolveRates(price, 0)
const prices = { read: rates.cacheRead / rates.input, write: rates.cacheWrite / rates.input }

// The scripted model serves only Anthropic's API, so another maker's model supplies just its prices.
const model = options.model.startsWith('claude-') ? options.model : MODELS.sonnet
const settings = model === options.model ? {} : { providers: { anthropic: { models: { [model]: { price: rates } } } } }
const programs: Record<string, Program> = {
  reins: { model, args: ['--settings', JSON.stringify(settings)] },
  unpruned: { model, args: ['--settings', JSON.stringify({ ...settings, autoCompactEnabled: false })] },
}
if (options.vs) {
  const executable = options.vs.includes('/') ? resolveArgument(options.vs) : options.vs
  programs['vs'] = { model, args: [], executable }
}

const transcripts: TranscriptResult[] = []
const failures: { path: string; error: string }[] = []
for (const path of globSync('**/*.jsonl', { cwd: directory }).toSorted()) {
  if (transcripts.length + failures.length >= limit) break
  try {
    const transcript = readTranscript(join(directory, path))
    if (transcript.replies.flatMap(({ toolCalls }) => toolCalls).length < MIN_TOOL_CALLS) continue
    console.error(stripControlCharacters(`Replaying ${basename(path)} (${transcript.replies.length} steps)`))
    const results: Record<string, ReplayResult> = {}
    for (const [name, program] of Object.entries(programs))
      results[name] = await replayTranscript(transcript, program, prices)
    transcripts.push({ path, stepCount: transcript.replies.length, results })
  } catch (error) {
    failures.push({ path, error: getErrorMessage(error) })
    console.error(stripControlCharacters(`${path} is excluded from the totals. ${getErrorMessage(error)}`))
  }
}
if (transcripts.length === 0)
  exitWithError(`No transcript with at least ${MIN_TOOL_CALLS} tool calls could be replayed from ${directory}.`)

const summary = summarizeResults(transcripts, options.vs ? 'vs' : 'unpruned')
if (options.json) console.log(JSON.stringify({ model: options.model, prices, ...summary, transcripts, failures }))
else {
  const [read, write] = [prices.read, prices.write].map((ratio) => Number(ratio.toFixed(3)))
  console.log(`${options.model}: a cache read costs ${read} of an input token, and a write ${write}.`)
  console.log(formatReport(transcripts, summary))
  if (failures.length > 0) console.log(`Failed transcripts, which are excluded: ${failures.length}`)
}
