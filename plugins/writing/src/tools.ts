import { join } from 'node:path'
import { stateFor } from '@reins/base'
import { type Conversation, defineTool, type Tool } from '@reins/core'
import { resolveArticle } from './files.ts'
import { GENRES, LANGUAGES, RUN_FILE, TASKS } from './names.ts'

/** Returns the articles whose run was started or resumed in this turn. */
export const getActiveArticles = stateFor((_main: Conversation) => new Set<string>())

export const createRunTool = (): Tool =>
  defineTool({
    name: 'writing_run',
    description:
      'Starts a pass over an article and keeps a copy of it, or picks up the open pass. It says what is on disk and what comes next. finish closes the pass.',
    deferred: true,
    parameters: {
      article: { type: 'string', required: true },
      task: { type: 'string', enum: TASKS },
      language: { type: 'string', enum: LANGUAGES },
      genre: { type: 'string', enum: GENRES },
      finish: { type: 'boolean' },
    },
    access: ({ article }, conversation) => ({
      kind: 'write',
      path: join(resolveArticle(conversation, article).runDirectory, RUN_FILE),
    }),
    summary: ({ article, task, finish }) => `${finish ? 'finish' : (task ?? 'pick up')} ${article}`,
    async run({ input, conversation }) {
      const article = resolveArticle(conversation, input.article)
      if (input.finish) return { content: await (await import('./actions.ts')).finishAndNotify(article) }
      const content = await (await import('./run.ts')).startPass(article, input)
      getActiveArticles(conversation.main).add(article.path)
      return { content }
    },
  })

export const createCheckTool = (): Tool =>
  defineTool({
    name: 'writing_check',
    description: 'Lists each number, link, quotation and piece of code that was changed or lost since the pass began.',
    deferred: true,
    parameters: {
      article: { type: 'string', required: true },
      before: { type: 'string', description: 'Compare with this file instead' },
    },
    isParallel: () => true,
    access: ({ article }, conversation) => ({ kind: 'read', path: resolveArticle(conversation, article).path }),
    summary: ({ article }) => article,
    async run({ input: { article, before }, conversation }) {
      const { checkForModel } = await import('./actions.ts')
      return { content: checkForModel(resolveArticle(conversation, article), before) }
    },
  })
