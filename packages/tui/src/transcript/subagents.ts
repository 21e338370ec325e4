import { formatCount } from '@reins/base'
import { getCatalog } from '@reins/catalog'
import type { Conversation, ConversationEvent } from '@reins/runtime'
import type { RenderContext } from '../screen/render-context.ts'
import { fitToWidth, joinSegments, MARGIN } from '../text/layout.ts'
import { escapeToSingleLine } from '../text/escape.ts'
import { describeCall } from './card.ts'

const MAX_ACTIVITY_LENGTH = 300

/** Maps an agent's `color` to the nearest theme role. */
const COLOURS = {
  red: 'bad',
  blue: 'name',
  green: 'good',
  yellow: 'warning',
  purple: 'keyword',
  orange: 'number',
  pink: 'removed',
  cyan: 'accent',
} as const

/** Shows a live line for each running subagent. */
export class SubagentProgress {
  readonly #running = new Map<Conversation, { callCount: number; activity: string }>()

  onEvent(subagent: Conversation, event: ConversationEvent): void {
    if (event.type === 'turn-start') this.#running.set(subagent, { callCount: 0, activity: 'starting' })
    else if (event.type === 'turn-end') this.#running.delete(subagent)
    const state = this.#running.get(subagent)
    if (!state) return
    if (event.type === 'retry') state.activity = `retrying: ${event.failure.message}`
    if (event.type !== 'tool-start') return
    const { tool, summary } = describeCall(subagent, event)
    state.callCount++
    state.activity = `${tool} ${summary}`
  }

  /** Draws the subagents whose parent call ID satisfies `startedBy`. */
  draw(renderContext: RenderContext, startedBy: (callId: string | undefined) => boolean): string[] {
    return [...this.#running]
      .filter(([subagent]) => startedBy(getTopLevelSubagent(subagent).parentCallId))
      .map(([subagent, { callCount, activity }]) => {
        const { agentType = 'agent' } = subagent
        const colour = getCatalog(subagent).current.agents.find(({ name }) => name === agentType)?.color ?? 'cyan'
        const details = joinSegments([
          callCount > 0 && formatCount(callCount, 'call'),
          escapeToSingleLine(activity.slice(0, MAX_ACTIVITY_LENGTH)),
        ])
        const name = renderContext.style(COLOURS[colour], escapeToSingleLine(agentType))
        return fitToWidth(
          `${MARGIN}${renderContext.style('line', '└')} ${name} ${renderContext.style('dim', details)}`,
          renderContext.width,
        )
      })
  }
}

const getTopLevelSubagent = (subagent: Conversation): Conversation =>
  subagent.parent?.parent ? getTopLevelSubagent(subagent.parent) : subagent
