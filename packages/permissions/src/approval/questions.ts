import { UserError } from '@reins/base'
import { type Approval, defineTool, type FormField, type Tool, type ToolCall } from '@reins/runtime'
import * as z from 'zod/mini'
import { needingPerson } from '../interactions.ts'

const MAX_QUESTIONS = 4

const Questions = z.array(
  z.object({
    question: z.string(),
    options: z.array(z.object({ label: z.string(), description: z.optional(z.string()) })),
    multiSelect: z.optional(z.boolean()),
  }),
)

export function createQuestionTool(): Tool {
  const tool = defineTool({
    name: 'AskUserQuestion',
    description: `Ask the user up to ${MAX_QUESTIONS} multiple-choice questions, when the decision is theirs. They can always answer in their own words.`,
    parameters: {
      questions: {
        type: 'array',
        required: true,
        items: {
          type: 'object',
          additionalProperties: true,
          properties: {
            question: { type: 'string', required: true },
            header: { type: 'string', description: 'A word or two' },
            options: {
              type: 'array',
              required: true,
              items: {
                type: 'object',
                additionalProperties: true,
                properties: { label: { type: 'string', required: true }, description: { type: 'string' } },
              },
            },
            multiSelect: { type: 'boolean' },
          },
        },
      },
      answers: { type: 'object', additionalProperties: true, description: 'Leave out' },
      annotations: { type: 'object', additionalProperties: true, description: 'Leave out' },
    },
    deferred: true,
    isEnabled: ({ parent }) => !parent,
    access: () => ({ kind: 'none' }),
    summary: ({ questions }) => questions.map(({ question }) => question).join(' '),
    run({ input: { questions, answers = {} } }) {
      const lines = questions.map(
        ({ question }) => `${question} ${[answers[question] ?? '(no answer)'].flat().map(formatAnswer).join(', ')}`,
      )
      const text = lines.join('\n')
      return {
        content: `The user answered:\n${text}`,
        response: { questions, answers },
        display: { kind: 'markdown', text },
      }
    },
  })
  return needingPerson(tool, {
    concern({ input }) {
      const { length } = Questions.parse(input['questions'])
      if (length < 1 || length > MAX_QUESTIONS)
        throw new UserError('bad-input', `Ask 1 to ${MAX_QUESTIONS} questions at a time.`)
      return { standing: 'asked', reason: 'Only the user can answer a question.' }
    },
    ask: (call) => (call.conversation.host?.ask ? askWithForm(call) : undefined),
  })
}

const formatAnswer = (answer: unknown): string => (typeof answer === 'string' ? answer : JSON.stringify(answer))

async function askWithForm({ input, conversation, signal }: ToolCall): Promise<Approval> {
  const questions = Questions.parse(input['questions'])
  const fields = questions.map(({ question, options, multiSelect }, index): FormField => ({
    kind: 'choice',
    name: String(index),
    label: question,
    options: options.map(({ label, description }) => ({ value: label, detail: description })),
    multiple: multiSelect,
    other: true,
  }))
  const formAnswers = await conversation.host?.ask?.(
    { title: fields.length > 1 ? 'Questions' : 'Question', fields },
    signal,
  )
  if (!formAnswers) return { kind: 'deny', message: 'The user chose not to answer.' }
  const answers = Object.fromEntries(
    questions.map(({ question }, index) => [question, [formAnswers[index] ?? []].flat().join(', ')]),
  )
  return { kind: 'allow', updatedInput: { ...input, answers } }
}
