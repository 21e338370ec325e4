import { isRecord } from '@reins/compat/json'
import { readEnv, STRUCTURED_OUTPUT_TOOL } from '@reins/config'
import { type Conversation, registerTools, type Tool } from '@reins/runtime'
import type { PromptResultAccumulator } from '../messages/result-accumulator.ts'
import { compileSchema, type Schema } from './json-schema.ts'

/**
 * `--json-schema`: the model answers by calling a tool with that input schema, which works on any provider. Returns a
 * function that sets this up for a conversation.
 */
export function createStructuredOutputSetup(
  text: string,
  getAccumulator: () => PromptResultAccumulator,
): (conversation: Conversation) => void {
  const schema = compileSchema(text)
  return (conversation) => {
    const { agent, project } = conversation
    const retries = readEnv(project.env, 'MAX_STRUCTURED_OUTPUT_RETRIES')
    let failedAttempts = 0
    // The turn continues to its normal end, so that Stop hooks still run.
    const onValid = (value: unknown): void => void (getAccumulator().structured = { value })
    const onInvalid = (): void => {
      if (++failedAttempts > retries) conversation.stop({ kind: 'stopped', reason: '' })
    }
    registerTools(agent.ctx, createStructuredOutputTool(schema, onValid, onInvalid))
    conversation.on((event) => {
      if (event.type !== 'turn-start') return
      failedAttempts = 0
      getAccumulator().structured = 'missing'
    })
    agent.ctx.on('reins/stopping', (stopping) => {
      if (stopping !== conversation || getAccumulator().structured !== 'missing') return
      if (++failedAttempts <= retries) conversation.wake(`Give your answer by calling ${STRUCTURED_OUTPUT_TOOL}.`)
    })
  }
}

function createStructuredOutputTool(
  { json, getValidationErrors }: Schema,
  onValid: (value: unknown) => void,
  onInvalid: () => void,
): Tool {
  // Providers require a tool's input to be an object, so any other type is wrapped in one.
  const isWrapped = json['type'] !== 'object'
  return {
    name: STRUCTURED_OUTPUT_TOOL,
    description: 'Returns your final answer. Call it once, alone, when the work is done.',
    parameters: isWrapped ? wrapInObjectSchema(json) : json,
    parse: (input) => (isRecord(input) ? input : {}),
    isValid: (input) => getValidationErrors(isWrapped ? input['value'] : input) === undefined,
    access: () => ({ kind: 'none' }),
    summary: () => '',
    run({ input }) {
      const value = isWrapped ? input['value'] : input
      const errors = value === undefined ? '"value" is missing' : getValidationErrors(value)
      if (errors !== undefined) {
        onInvalid()
        return { content: `That does not match the schema: ${errors}.`, isError: true }
      }
      onValid(value)
      return { content: 'Accepted. Say "Done" and nothing more.' }
    },
  }
}

/** Definitions stay at the root, where `$ref` pointers resolve them. */
function wrapInObjectSchema({ $defs, definitions, $schema: _draft, ...value }: Schema['json']): Schema['json'] {
  const shared = { ...(isRecord($defs) && { $defs }), ...(isRecord(definitions) && { definitions }) }
  return { type: 'object', properties: { value }, required: ['value'], ...shared }
}
