import { join } from 'node:path'
import { replaceFile, resolvePath, UserError } from '@reins/base'
import { isRecord } from '@reins/compat/json'
import type { Conversation, HookEvent, Route } from '@reins/runtime'
import { getHookState } from '../state.ts'
import { flushTranscript } from '../transcript.ts'

export type HookPayload = Record<string, unknown>

const PATH_FIELDS = ['file_path', 'notebook_path']

/** Builds the JSON input for an event's hooks. The transcript is written to disk before this returns. */
export function buildHookPayload(conversation: Conversation, event: HookEvent): HookPayload {
  const { main, parent, id, cwd, mode, agentType } = conversation
  const { promptId } = getHookState(conversation)
  const route = tryGetRoute(conversation)
  return {
    session_id: main.id,
    prompt_id: promptId,
    transcript_path: flushTranscript(main),
    cwd,
    permission_mode: mode,
    effort: route?.effort && { level: route.effort },
    hook_event_name: event.name,
    agent_id: parent && id,
    agent_type: agentType,
    ...(event.name === 'SessionStart' && { model: route?.model }),
    ...(event.name === 'MessageDisplay' && { turn_id: promptId }),
    ...(event.name === 'SubagentStop' && { agent_transcript_path: flushTranscript(conversation) }),
    ...event.input,
    ...buildToolFields(conversation, event),
  }
}

/** Hooks also run when no model is configured, such as under `--init-only`. */
export function tryGetRoute(conversation: Conversation): Route | undefined {
  try {
    return conversation.route
  } catch (error) {
    if (error instanceof UserError) return undefined
    throw error
  }
}

/** Uses a separate file, so that a rejected plan never overwrites the approved one. */
function writePlanFields({ record }: Conversation, plan: unknown): HookPayload {
  const planFilePath = join(record.directory, 'proposed-plan.md')
  replaceFile(planFilePath, String(plan))
  return { planFilePath }
}

function buildToolFields(conversation: Conversation, { name, call, input }: HookEvent): HookPayload {
  if (!call) return {}
  const { cwd, project } = conversation
  const toolInput = isRecord(input['tool_input']) ? input['tool_input'] : call.input
  // Make paths absolute, so that a hook's path check cannot be bypassed by an alias. MCP paths are not local, so they
  // stay.
  const absolute = (call.tool.name.startsWith('mcp__') ? [] : PATH_FIELDS).flatMap((field) =>
    typeof toolInput[field] === 'string' ? [[field, resolvePath(toolInput[field], cwd, project.paths.home)]] : [],
  )
  return {
    tool_name: call.tool.name,
    tool_input: {
      ...toolInput,
      ...Object.fromEntries(absolute),
      ...(call.tool.name === 'ExitPlanMode' && writePlanFields(conversation, toolInput['plan'])),
    },
    tool_use_id: name === 'PermissionRequest' ? undefined : call.id,
  }
}
