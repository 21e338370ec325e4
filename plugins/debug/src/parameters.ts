import { UserError } from '@reins/base'

export const STEP_COMMANDS = { continue: 'continue', next: 'next', step_in: 'stepIn', step_out: 'stepOut' } as const

export const PARAMETERS = {
  action: {
    type: 'string',
    required: true,
    enum: [
      'launch',
      'attach',
      'breakpoints',
      'continue',
      'next',
      'step_in',
      'step_out',
      'pause',
      'wait',
      'threads',
      'stack',
      'variables',
      'evaluate',
      'stop',
    ],
  },
  adapter: { type: 'string', description: 'debugpy, lldb-dap or one from settings. Default: by program' },
  program: { type: 'string' },
  args: { type: 'array', items: { type: 'string' } },
  cwd: { type: 'string' },
  pid: { type: 'integer', description: 'For attach' },
  port: { type: 'integer', description: 'For attach: where debugpy listens on this machine' },
  breakpoints: {
    type: 'array',
    description: 'For launch, attach and breakpoints. Replaces all earlier ones',
    items: {
      type: 'object',
      additionalProperties: false,
      properties: {
        file: { type: 'string', required: true },
        line: { type: 'integer', required: true },
        condition: { type: 'string' },
      },
    },
  },
  thread: { type: 'integer', description: 'Default: the one that stopped' },
  frame: { type: 'integer', description: 'Its number in the stack. Default: 0' },
  reference: { type: 'integer', description: 'For variables: the ref of a value to expand' },
  expression: { type: 'string' },
  timeout: { type: 'number', description: 'How long to wait for a stop or a response, in ms' },
} as const

export interface Breakpoint {
  file: string
  line: number
  condition?: string | undefined
}

export interface Input {
  action: (typeof PARAMETERS.action.enum)[number]
  adapter?: string
  program?: string
  args?: string[]
  cwd?: string
  pid?: number
  port?: number
  breakpoints?: Breakpoint[]
  thread?: number
  frame?: number
  reference?: number
  expression?: string
  timeout?: number
}

export function requireParameter<Name extends keyof Input>(input: Input, name: Name): NonNullable<Input[Name]> {
  const value = input[name]
  if (value === undefined || value === null) throw new UserError('bad-input', `${input.action} needs ${name}.`)
  return value
}
