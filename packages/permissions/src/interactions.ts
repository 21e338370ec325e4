import type { Approval, Tool, ToolCall } from '@reins/runtime'
import type { PermissionCheck, PermissionDecision } from './decision.ts'

const LEVEL_BY_STANDING = { denied: 'denied', asked: 'asked', guarded: 'protected', free: 'safe' } as const

/** Permission behaviour for a tool whose purpose is to get an answer from the user. */
export interface Interaction {
  /** Returns `asked`, or `denied` if the call is invalid in the current state. The key names are public API. */
  concern(call: ToolCall): { standing: keyof typeof LEVEL_BY_STANDING; reason: string }
  always?: PermissionDecision['always']
  /** Shows the tool's custom prompt. Returns undefined synchronously if the host does not support it. */
  ask?(call: ToolCall): Promise<Approval> | undefined
}

/** Stored on the tool itself, so that copies of the tool, such as a plugin's scoped tools, keep it. */
const INTERACTION = Symbol('reins.interaction')

type InteractiveTool = Tool & { [INTERACTION]?: Interaction }

/**
 * Marks `tool` so that no rule or mode approves its calls, and returns it. `interaction.concern` gives the reason that
 * the prompt shows, and `interaction.ask` may replace the prompt.
 */
export function needingPerson(tool: Tool, interaction: Interaction): Tool {
  return Object.assign(tool, { [INTERACTION]: interaction })
}

export const getToolInteraction = (tool: InteractiveTool): Interaction | undefined => tool[INTERACTION]

/** Returns the tool's own permission check, or undefined unless `needingPerson` marked the tool. */
export function checkInteraction(call: ToolCall): PermissionCheck | undefined {
  const result = getToolInteraction(call.tool)?.concern(call)
  return result && { level: LEVEL_BY_STANDING[result.standing] ?? 'asked', reason: result.reason }
}
