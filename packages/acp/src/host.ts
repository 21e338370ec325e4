import * as acp from '@agentclientprotocol/sdk'
import { awaitUnlessAborted, escapeInvisibleCharacters } from '@reins/base'
import { type ApprovalRequest, type FormAnswers, formatModeName, type FormField, type Host } from '@reins/runtime'
import { describeCall, toToolCallContent } from './tool-calls.ts'

export interface Editor {
  client: acp.AgentContext
  capabilities: acp.ClientCapabilities
}

/**
 * Creates a host that sends approval requests and forms to the editor. `flushUpdates` resolves once all earlier updates
 * are sent.
 */
export function createEditorHost(
  { client, capabilities }: Editor,
  sessionId: string,
  flushUpdates: () => Promise<void>,
): Host {
  const { session, elicitation } = acp.methods.client

  const approve: Host['approve'] = async (request, signal) => {
    const { conversation, preview, reason } = request
    await flushUpdates()
    const content = [
      ...toToolCallContent(conversation, preview, ''),
      ...toToolCallContent(conversation, undefined, reason),
    ]
    const toolCall = { ...describeCall(conversation, request), status: 'pending' as const, content }
    const question = { sessionId, toolCall, options: createPermissionOptions(request) }
    const pendingResponse: Promise<acp.RequestPermissionResponse> = client.request(
      session.requestPermission,
      question,
      {
        cancellationSignal: signal,
      },
    )
    const answer = await awaitUnlessAborted(pendingResponse, signal)
    if (answer?.outcome.outcome !== 'selected') return { kind: 'deny', interrupt: true }
    const { optionId } = answer.outcome
    if (optionId !== 'once' && optionId !== 'always') return { kind: 'deny' }
    const update = { sessionUpdate: 'tool_call_update', toolCallId: request.callId, status: 'in_progress' } as const
    await client.notify(session.update, { sessionId, update })
    return { kind: 'allow', always: optionId === 'always' }
  }

  const ask: Host['ask'] = async ({ title, body, fields }, signal) => {
    // The protocol forbids asking for a secret in a form.
    if (fields.some(({ kind }) => kind === 'secret')) return undefined
    await flushUpdates()
    const requestedSchema = {
      type: 'object' as const,
      properties: Object.fromEntries(fields.map((field) => [field.name, toPropertySchema(field)])),
      required: fields.filter(({ optional }) => !optional).map(({ name }) => name),
    }
    const question = {
      sessionId,
      mode: 'form' as const,
      message: escapeInvisibleCharacters([title, body].filter(Boolean).join('\n\n')),
      requestedSchema,
    }
    const pendingResponse: Promise<acp.CreateElicitationResponse> = client.request(elicitation.create, question, {
      cancellationSignal: signal,
    })
    const answer = await awaitUnlessAborted(pendingResponse, signal)
    return answer && acp.CreateElicitationResponse.isAccept(answer) ? toFormAnswers(answer.content ?? {}) : undefined
  }

  return capabilities.elicitation?.form ? { approve, ask } : { approve }
}

function createPermissionOptions({ always }: ApprovalRequest): acp.PermissionOption[] {
  const alwaysLabel =
    always &&
    ('mode' in always
      ? `Allow, and switch to ${formatModeName(always.mode)}`
      : `Always allow ${always.rules.join(', ')}`)
  return [
    { optionId: 'once', kind: 'allow_once', name: 'Allow' },
    ...(alwaysLabel
      ? [{ optionId: 'always', kind: 'allow_always' as const, name: escapeInvisibleCharacters(alwaysLabel) }]
      : []),
    { optionId: 'refuse', kind: 'reject_once', name: 'Deny' },
  ]
}

function toPropertySchema(field: FormField): acp.ElicitationPropertySchema {
  if (field.kind !== 'choice') return { type: 'string', title: field.label, default: field.initial }
  const choices = field.options.map(({ value, label }) => ({ const: value, title: label ?? value }))
  return field.multiple
    ? { type: 'array', title: field.label, items: { anyOf: choices } }
    : { type: 'string', title: field.label, oneOf: choices }
}

function toFormAnswers(content: Record<string, acp.ElicitationContentValue>): FormAnswers {
  return Object.fromEntries(
    Object.entries(content).map(([name, value]) => [name, Array.isArray(value) ? value : String(value)]),
  )
}
