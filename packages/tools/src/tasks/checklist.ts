import { formatCount } from '@reins/base'
import { TASK_STATUSES, Todos } from '@reins/compat/transcripts'
import { type Conversation, defineTool, type Tool, type ToolDisplay } from '@reins/runtime'

const RECORD_KEY = 'todos'

/** Each call replaces the entire list. A subagent has its own list, and the task tools' list is not affected. */
export const getTodos = ({ record }: Conversation): Todos => record.get(RECORD_KEY, Todos) ?? []

export const setTodos = ({ record }: Conversation, todos: Todos): void => record.set(RECORD_KEY, todos)

export const toTodosDisplay = (todos: Todos): Extract<ToolDisplay, { kind: 'tasks' }> => ({
  kind: 'tasks',
  tasks: todos.map(({ content, status }, index) => ({ id: String(index + 1), subject: content, status })),
})

export const todoWriteTool: Tool = defineTool({
  name: 'TodoWrite',
  description:
    'Replaces the checklist that the user sees. Use it for work of three or more steps, and keep it current.',
  deferred: true,
  parameters: {
    todos: {
      type: 'array',
      required: true,
      items: {
        type: 'object',
        // Prompts written for earlier versions of this tool ask for an id and a priority too.
        additionalProperties: true,
        properties: {
          content: { type: 'string', required: true },
          status: { type: 'string', enum: TASK_STATUSES, required: true },
          activeForm: { type: 'string' },
        },
      },
    },
  },
  access: () => ({ kind: 'none' }),
  summary: ({ todos }) => formatCount(todos.length, 'item'),
  run({ input: { todos }, conversation }) {
    const oldTodos = getTodos(conversation)
    setTodos(conversation, todos)
    return { content: 'Saved.', response: { oldTodos, newTodos: todos }, display: toTodosDisplay(todos) }
  },
})
