import { type ApprovalRequest, createDenialWithFeedback, type Form, formatModeName, type Host } from '@reins/runtime'
import type { Answer, CardContent } from './wire.ts'

/** Creates a host that prompts the user through the page. Only a click on "allow" approves. */
export function createPageHost(ask: (question: CardContent, signal: AbortSignal) => Promise<Answer>): Host {
  return {
    async approve(request, signal) {
      const answer = await ask(createApprovalCard(request), signal)
      if (answer.kind === 'allow') return { kind: 'allow', always: answer.always === true && !!request.always }
      return createDenialWithFeedback(answer.kind === 'deny' ? answer.message : undefined)
    },
    async ask(form, signal) {
      const answer = await ask(createFormCard(form), signal)
      return answer.kind === 'submit' ? answer.answers : undefined
    },
  }
}

export function createFormCard({ title, body, fields }: Form): CardContent {
  const withoutSecrets = fields.map((field) => (field.kind === 'secret' ? { ...field, initial: undefined } : field))
  return { kind: 'form', title, body, fields: withoutSecrets }
}

function createApprovalCard({
  conversation,
  tool,
  input,
  summary,
  reason,
  preview,
  always,
}: ApprovalRequest): CardContent {
  const command = tool === 'Bash' && typeof input['command'] === 'string' ? input['command'] : undefined
  return {
    kind: 'approval',
    tool,
    agent: conversation.parent && (conversation.agentType ?? 'a subagent'),
    summary: command === undefined ? summary : '',
    reason,
    verbatim: command ?? (preview ? undefined : JSON.stringify(input, null, 2)),
    preview,
    always:
      always &&
      ('mode' in always
        ? `switches to ${formatModeName(always.mode)}`
        : `saves ${always.rules.join(', ')} in ${always.file}`),
  }
}
