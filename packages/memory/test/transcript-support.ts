import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, utimesSync } from 'node:fs'
import { dirname } from 'node:path'

export const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=='

export const createImageBlock = (data: string) => ({
  type: 'image',
  source: { type: 'base64', media_type: 'image/png', data },
})

export const createPrompt = (content, fields = {}) => ({ type: 'user', message: { content }, ...fields })

export const createReply = (content, fields = {}) => ({ type: 'assistant', message: { content }, ...fields })

/** Returns the lines of a tool call and its result. */
export const createCall = (name, input, content, id = `toolu_${randomUUID()}`) => [
  createReply([{ type: 'tool_use', id, name, input }]),
  createPrompt([{ type: 'tool_result', tool_use_id: id, content }]),
]

export const LIMIT_ERROR = {
  type: 'assistant',
  isApiErrorMessage: true,
  message: { model: '<synthetic>', content: [{ type: 'text', text: 'LIMIT-REACHED' }] },
}

/** A transcript of Claude Code in the project of `testEnv`, last written `ageSeconds` ago. */
export function createTranscript(testEnv, lines, { ageSeconds = 0, claudeHome = '~/.claude', ...overrides } = {}) {
  const id = overrides.id ?? randomUUID()
  const name = testEnv.project.replace(/[^a-zA-Z0-9]/g, '-')
  const file = testEnv.resolvePath(overrides.file ?? `${claudeHome}/projects/${name}/${id}.jsonl`)
  let parentUuid = overrides.parentUuid ?? null
  const append = (...added) => {
    for (const line of added) {
      const uuid = randomUUID()
      appendFileSync(file, `${JSON.stringify({ uuid, parentUuid, ...line })}\n`)
      parentUuid = uuid
    }
  }
  mkdirSync(dirname(file), { recursive: true })
  appendFileSync(file, '')
  append(...lines)
  const time = new Date(Date.now() - ageSeconds * 1000)
  utimesSync(file, time, time)
  return { id, append }
}
