import { createHash } from 'node:crypto'
import { join } from 'node:path'
import { readVersionedJson, statIfPresent, stripControlCharacters, UserError } from '@reins/base'
import * as z from 'zod/mini'
import { type Article, assertReadable, readProse, requireProse, saveRunFile } from './files.ts'
import { GENRES, LANGUAGES, RUN_FILE, TASKS } from './names.ts'
import { compareFacts, formatReport, type PreservationReport } from './preservation.ts'

const VERSION = 1
export const MAX_LISTED = 50

const RUN = z.object({
  language: z.enum(LANGUAGES),
  genre: z.enum(GENRES),
  /** `original` is the hash of the copy that was kept of the article, if there was an article. */
  passes: z.array(z.object({ task: z.enum(TASKS), original: z.optional(z.string()), isFinished: z.boolean() })),
})

type Run = z.infer<typeof RUN>
type Task = (typeof TASKS)[number]

export interface PassRequest {
  task?: Task
  language?: Run['language']
  genre?: Run['genre']
}

const computeSha256 = (text: string): string => createHash('sha256').update(text).digest('hex')

export function readRun({ conversation, runDirectory }: Article): Run | undefined {
  const file = join(runDirectory, RUN_FILE)
  assertReadable(conversation, file)
  if (!statIfPresent(file)) return undefined
  const { data, error } = RUN.safeParse(readVersionedJson(file, VERSION))
  if (data) return data
  throw new UserError('bad-run', `"${error.issues[0]?.path.join('.')}" is not valid in ${file}. The user must fix it.`)
}

function requireRun(article: Article): Run {
  const run = readRun(article)
  if (run) return run
  throw new UserError('no-run', `${article.name} has no run. /writing:write, :review and :edit start one.`)
}

const saveRun = (article: Article, run: Run): Promise<void> =>
  saveRunFile(article, RUN_FILE, `${JSON.stringify({ version: VERSION, ...run }, undefined, 2)}\n`)

/** Starts a pass, or resumes the open one, so that its original is not replaced by edited text. */
export async function startPass(article: Article, { task, ...request }: PassRequest): Promise<string> {
  const { conversation, path } = article
  const earlier = task ? readRun(article) : requireRun(article)
  const { language = earlier?.language, genre = earlier?.genre } = request
  if (!language || !genre) throw new UserError('bad-input', 'A new run needs a language and a genre.')
  const passes = [...(earlier?.passes ?? [])]
  const openPass = passes.find(({ isFinished }) => !isFinished)
  if (task && !openPass) {
    const text = task === 'write' ? readProse(conversation, path) : requireProse(conversation, path)
    if (text !== undefined) await saveRunFile(article, `original-${passes.length + 1}.md`, text)
    passes.push({ task, original: text === undefined ? undefined : computeSha256(text), isFinished: false })
  }
  await saveRun(article, { language, genre, passes })
  const note = openPass && task && task !== openPass.task ? `\nFinish this pass before you start to ${task}.` : ''
  return formatStatus(article) + note
}

/** Lists the files that the latest pass must produce, in writing order. */
function listSteps({ path, runDirectory }: Article, { passes }: Run): { file: string; isDone: boolean }[] {
  const [brief, plan] = [join(runDirectory, 'brief.md'), join(runDirectory, 'plan.md')]
  const review = join(runDirectory, `review-${passes.length}.md`)
  const files = { write: [brief, plan, path, review], review: [brief, review], edit: [brief] }
  return files[passes.at(-1)?.task ?? 'write'].map((file) => ({ file, isDone: !!statIfPresent(file)?.size }))
}

/** Derives the status from the files on disk, so that an interrupted run continues from its actual state. */
export function formatStatus(article: Article): string {
  const run = requireRun(article)
  const { language, genre, passes } = run
  const { task = 'write', isFinished = true } = passes.at(-1) ?? {}
  const steps = listSteps(article, run)
  const missing = steps.find(({ isDone }) => !isDone)
  const next = missing ? `Next: write ${missing.file}` : `Next: complete the ${task} pass, and finish it.`
  const lines = [
    `${article.name} (${genre}, ${language}): pass ${passes.length}, ${task}, is ${isFinished ? 'finished' : 'open'}.`,
    ...steps.filter(({ isDone }) => isDone).map(({ file }) => `On disk: ${file}`),
    ...passes.slice(0, -1).flatMap((_, index) => {
      const review = join(article.runDirectory, `review-${index + 1}.md`)
      return statIfPresent(review) ? `Earlier review: ${review}` : []
    }),
    ...(isFinished ? [] : [next]),
  ]
  return stripControlCharacters(lines.join('\n'))
}

/** Compares the article with the latest pass's original. Returns undefined if the pass began without an article. */
export function compareWithOriginal(article: Article): PreservationReport | undefined {
  const { conversation, path, runDirectory } = article
  const { passes } = requireRun(article)
  const hash = passes.at(-1)?.original
  if (hash === undefined) return undefined
  const current = requireProse(conversation, path)
  const file = join(runDirectory, `original-${passes.length}.md`)
  const original = requireProse(conversation, file)
  if (computeSha256(original) !== hash)
    throw new UserError('altered', `${file} was altered, so nothing can be checked against it.`)
  return compareFacts(original, current)
}

export async function finishPass(
  article: Article,
): Promise<{ text: string; preservation: PreservationReport | undefined }> {
  const run = requireRun(article)
  const missing = listSteps(article, run).filter(({ isDone }) => !isDone)
  if (missing.length > 0) {
    throw new UserError(
      'unfinished',
      `The pass is not finished. Still to write: ${missing.map(({ file }) => file).join(', ')}`,
    )
  }
  const preservation = compareWithOriginal(article)
  if (preservation)
    await saveRunFile(article, `preservation-${run.passes.length}.txt`, `${formatReport(preservation)}\n`)
  await saveRun(article, { ...run, passes: run.passes.map((pass) => ({ ...pass, isFinished: true })) })
  return {
    text: [formatStatus(article), ...(preservation ? [formatReport(preservation, MAX_LISTED)] : [])].join('\n'),
    preservation,
  }
}
