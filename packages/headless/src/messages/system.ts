import type { Conversation, ConversationEvent } from '@reins/runtime'
import type { Message } from './message.ts'

const ERRORS_BY_STATUS: Record<number, string> = {
  400: 'invalid_request',
  401: 'authentication_failed',
  402: 'billing_error',
  403: 'authentication_failed',
  404: 'model_not_found',
  429: 'rate_limit',
  529: 'overloaded',
}

/** Returns the subtype and fields of the `system` message for `event`, or undefined if it has none. */
export function toSystemFields(conversation: Conversation, event: ConversationEvent): Message | undefined {
  switch (event.type) {
    case 'report':
      return { subtype: event.subtype, ...event.fields }
    case 'notice':
      return { subtype: 'informational', level: event.level === 'info' ? 'info' : 'warning', content: event.text }
    case 'retry': {
      const { status } = event.failure
      return {
        subtype: 'api_retry',
        attempt: event.attempt,
        max_retries: event.maxAttempts,
        retry_delay_ms: Math.round(event.delayMs),
        error_status: status ?? null,
        error: status === undefined ? 'unknown' : (ERRORS_BY_STATUS[status] ?? 'server_error'),
      }
    }
    case 'tool-denied':
      return {
        subtype: 'permission_denied',
        tool_name: event.tool,
        tool_use_id: event.callId,
        agent_id: conversation.parent && conversation.id,
        message: event.reason,
      }
    case 'changed':
      if (event.what !== 'mode' || conversation.parent) return undefined
      return { subtype: 'status', status: null, permissionMode: conversation.mode }
    case 'job': {
      const { outcome, work } = conversation.jobs.get(event.id)
      if (!outcome) return { subtype: 'task_started', task_id: event.id, description: event.title }
      return {
        subtype: 'task_notification',
        task_id: event.id,
        status: outcome.status,
        output_file: work.outputFile ?? '',
        summary: `${event.title}: ${event.state}`,
      }
    }
    case 'hook-start':
      return { subtype: 'hook_started', hook_id: event.id, hook_name: event.name, hook_event: event.event }
    case 'hook-end':
      return {
        subtype: 'hook_response',
        hook_id: event.id,
        hook_name: event.name,
        hook_event: event.event,
        ...conversation.ctx.models.mask(conversation.project, {
          output: event.stdout + event.stderr,
          stdout: event.stdout,
          stderr: event.stderr,
        }),
        exit_code: event.exitCode,
        outcome: event.outcome,
      }
    default:
      return undefined
  }
}
