import { join } from 'node:path'
import { UserError } from '@reins/base'
import type { Route, ToolCall } from '@reins/core'
import * as z from 'zod/mini'
import type { Passage, SearchRequest } from '../indexer/ranking.ts'
import { tryReadSource } from '../source.ts'
import { createProgressReporter, type CurrentIndex } from './current-index.ts'

/** Bounds the cost of one search. The next search embeds more. */
const MAX_NEW_PASSAGES = 2048
const BATCH_SIZE = 64
const MAX_CHARACTERS = 4000

const EmbeddingResponse = z.object({
  data: z.array(z.object({ index: z.optional(z.number()), embedding: z.array(z.number()) })),
  usage: z.nullish(z.object({ prompt_tokens: z.optional(z.number()) })),
})

export interface EmbeddingResult {
  embedding?: SearchRequest['embedding']
  note?: string | undefined
}

/** Embeds the query and the passages that have no vector yet. Sends nothing if no embedding route is configured. */
export async function embedQueryAndPassages(
  call: ToolCall<{ query: string }>,
  index: CurrentIndex,
): Promise<EmbeddingResult> {
  const { ctx, project, directory } = call.conversation
  if (project.settings.listValues('routes').every(({ value }) => value['embedding'] == null)) return {}
  const route = ctx.models.resolve(project, 'embedding')
  if (route.problem) throw new UserError('no-embedding-route', route.problem)
  if (!ctx.models.apiOf(project, route)?.startsWith('openai')) {
    throw new UserError('no-embedding-route', 'The route "embedding" needs a provider whose api is openai.')
  }
  const model = `${route.provider}/${route.model}`
  const [vector] = await requestEmbeddings(call, route, [call.input.query])
  const pending = index.filterDenied(await index.request('listUnembeddedPassages', model, MAX_NEW_PASSAGES + 1))
  const passages = pending.slice(0, MAX_NEW_PASSAGES)
  const reportProgress = createProgressReporter(call, 'Embedding', 'passages')
  for (let done = 0; done < passages.length; done += BATCH_SIZE) {
    reportProgress(done, passages.length)
    const batch = passages.slice(done, done + BATCH_SIZE)
    // If a file changed after indexing, its old digest would be stored with the wrong vector.
    if ((await index.request('updateFiles', [...new Set(batch.map(({ path }) => path))])) > 0) continue
    const vectors = await requestEmbeddings(call, route, readPassageTexts(directory, batch))
    await index.request(
      'storeVectors',
      model,
      batch.map(({ digest }, position) => [digest, vectors[position] ?? new Int8Array()]),
    )
  }
  const note = pending.length > passages.length ? '[Not all code has vectors yet. Each search adds more.]' : undefined
  return { embedding: vector && { model, vector }, note }
}

const readPassageTexts = (directory: string, passages: Passage[]): string[] =>
  [...Map.groupBy(passages.entries(), ([, { path }]) => path)]
    .flatMap(([path, entries]) => {
      const lines = tryReadSource(join(directory, path))?.split('\n') ?? []
      return entries.map(([position, { first, last }]) => ({
        at: position,
        text: [path, ...lines.slice(first - 1, last)].join('\n'),
      }))
    })
    .toSorted((a, b) => a.at - b.at)
    .map(({ text }) => text)

async function requestEmbeddings(
  { conversation, signal }: ToolCall<unknown>,
  route: Route,
  texts: string[],
): Promise<Int8Array[]> {
  const { ctx, project } = conversation
  const input = texts.map((text) => ctx.models.mask(project, text).slice(0, MAX_CHARACTERS).toWellFormed())
  const response = await ctx.models.post(conversation, route, {
    path: '/embeddings',
    body: { model: route.model, input },
    purpose: 'embeddings',
    usageOf: (body) => ({
      inputTokens: EmbeddingResponse.safeParse(body).data?.usage?.prompt_tokens ?? 0,
      outputTokens: 0,
    }),
    signal,
  })
  const rows = EmbeddingResponse.safeParse(response).data?.data
  if (rows?.length !== texts.length)
    throw new UserError('bad-reply', `${route.model} did not send a vector for each text.`)
  return rows.toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => quantizeVector(embedding))
}

/** Quantizes to one byte per dimension, which preserves the direction at a quarter of the size. */
function quantizeVector(vector: number[]): Int8Array {
  const largest = vector.reduce((max, value) => Math.max(max, Math.abs(value)), Number.MIN_VALUE)
  return Int8Array.from(vector, (value) => Math.round((value / largest) * 127))
}
