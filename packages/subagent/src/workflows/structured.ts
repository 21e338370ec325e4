import { getErrorMessage, UserError } from '@reins/base'
import { isRecord, parseLooseJson } from '@reins/compat/json'
import type { Conversation, SubagentRunOptions, Tool } from '@reins/runtime'
import { Ajv, type ValidateFunction } from 'ajv'

const TOOL_NAME = 'StructuredOutput'
const MAX_FAILED_ATTEMPTS = 3

/** The tool and setup that make a subagent return a value that matches a schema. */
export interface StructuredAnswer extends Pick<SubagentRunOptions, 'tools' | 'prepare'> {
  /** The result as JSON, once the subagent has submitted it. */
  json: string | undefined
}

/** Caches compiled schemas, since a fan-out uses one schema many times. */
export class SchemaCache {
  readonly #ajv = new Ajv({
    strict: false,
    validateFormats: false,
    allErrors: true,
    logger: false,
    addUsedSchema: false,
  })
  readonly #compiled = new Map<string, ValidateFunction>()

  createAnswer(schema: Record<string, unknown>): StructuredAnswer {
    const validate = this.#compile(schema)
    let failureCount = 0
    const submitValue = (value: unknown): string | undefined => {
      if (value === undefined || !validate(value)) return this.#ajv.errorsText(validate.errors?.slice(0, 20))
      answer.json = JSON.stringify(value)
      return undefined
    }
    const recordFailure = (subagent: Conversation): void => {
      if (++failureCount >= MAX_FAILED_ATTEMPTS)
        subagent.stop({ kind: 'stopped', reason: 'The subagent returned no result that matches the schema.' })
    }
    const prepare = (subagent: Conversation): void => {
      subagent.remind(`Submit your result by calling ${TOOL_NAME}.`)
      subagent.agent.ctx.on('reins/stopping', (stopping, text) => {
        if (stopping !== subagent || answer.json !== undefined) return
        // Some models write the value as text instead of calling the tool.
        const written = parseLooseJson(text)
        if (!written.issue && submitValue(written.value) === undefined) return
        recordFailure(subagent)
        if (failureCount < MAX_FAILED_ATTEMPTS) subagent.wake(`Submit your result by calling ${TOOL_NAME}.`)
      })
    }
    const answer: StructuredAnswer = {
      json: undefined,
      tools: [createOutputTool(schema, validate, submitValue, recordFailure)],
      prepare,
    }
    return answer
  }

  #compile(schema: Record<string, unknown>): ValidateFunction {
    const key = JSON.stringify(schema)
    try {
      return this.#compiled.getOrInsertComputed(key, () =>
        this.#ajv.compile({ ...schema, $schema: undefined, $async: false }),
      )
    } catch (error) {
      throw new UserError('bad-schema', `its schema is not valid: ${getErrorMessage(error)}`, { cause: error })
    }
  }
}

function createOutputTool(
  schema: Record<string, unknown>,
  validate: ValidateFunction,
  submitValue: (value: unknown) => string | undefined,
  recordFailure: (subagent: Conversation) => void,
): Tool {
  // Providers accept only an object as a tool's input.
  const isWrapped = schema['type'] !== 'object'
  return {
    name: TOOL_NAME,
    description: 'Submits your result. Call it once, alone, when the work is done.',
    parameters: isWrapped ? { type: 'object', properties: { value: schema }, required: ['value'] } : schema,
    parse: (input) => (isRecord(input) ? input : {}),
    isValid: (input) => validate(isWrapped ? input['value'] : input),
    access: () => ({ kind: 'none' }),
    summary: () => '',
    run({ input, conversation }) {
      const validationErrors = submitValue(isWrapped ? input['value'] : input)
      if (validationErrors === undefined) return { content: 'Accepted. Say "Done" and nothing more.' }
      recordFailure(conversation)
      return { content: `That does not match the schema: ${validationErrors}.`, isError: true }
    },
  }
}
