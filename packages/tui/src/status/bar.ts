import { findRepository, readCurrentBranch } from '@reins/base'
import { type Conversation, formatModeName } from '@reins/runtime'
import type { RenderContext } from '../screen/render-context.ts'
import { fitToWidth, joinSegments, MARGIN, measureWidth } from '../text/layout.ts'
import { escapeToSingleLine } from '../text/escape.ts'
import { MODE_ROLES } from './modes.ts'

const BRANCH_CACHE_TTL_MS = 2000
const CONTEXT_WARNING_PERCENT = 80
const NAME_WIDTH = 32
const HELP_HINT = '? for help'

const toPercent = (ratio: number): number => Math.round(ratio * 100)

const formatDollars = (amount: number): string => (amount < 0.01 ? '<$0.01' : `$${amount.toFixed(2)}`)

/** The line under the editor. In a narrow window the least important segments are dropped. */
export class StatusBar {
  readonly #conversation: Conversation
  #branch = { name: '', readAt: -Infinity }

  constructor(conversation: Conversation) {
    this.#conversation = conversation
  }

  /** With `isBrief`, set when the user has a custom status line, draws only what that command cannot know. */
  draw({ width, style }: RenderContext, { isBrief }: { isBrief: boolean }): string {
    const conversation = this.#conversation
    const { mode, ctx } = conversation
    const { route, estimatedTokens, costUsd, cacheHitRate } = ctx.models.status(conversation)
    const used = toPercent(estimatedTokens / route.contextWindow)
    const jobCount = conversation.jobs.listRunning().length
    const formatName = (text: string): string => style('dim', fitToWidth(escapeToSingleLine(text), NAME_WIDTH))
    const segments = [
      { rank: 0, text: style(MODE_ROLES[mode], formatModeName(mode)) },
      { rank: 2, text: jobCount > 0 && style('accent', `${jobCount} in the background`) },
      { rank: 3, text: !isBrief && formatName(joinSegments([route.model, route.effort], ' ')) },
      { rank: 5, text: !isBrief && formatName(this.#readBranch()) },
      { rank: 1, text: style(used >= CONTEXT_WARNING_PERCENT ? 'warning' : 'dim', `${used}% context`) },
      { rank: 4, text: !isBrief && !!costUsd && style('dim', formatDollars(costUsd)) },
      { rank: 6, text: !isBrief && cacheHitRate !== undefined && style('dim', `${toPercent(cacheHitRate)}% cached`) },
    ]
    const joinUpToRank = (last: number): string =>
      MARGIN +
      joinSegments(
        segments.map(({ rank, text }) => rank <= last && text),
        style('line', ' · '),
      )
    const line = joinUpToRank(
      segments.findLastIndex((_, last) => last === 0 || measureWidth(joinUpToRank(last)) <= width),
    )
    const gap = width - measureWidth(line) - HELP_HINT.length - MARGIN.length
    return gap >= 2 ? line + ' '.repeat(gap) + style('dim', HELP_HINT) : line
  }

  #readBranch(): string {
    if (performance.now() - this.#branch.readAt > BRANCH_CACHE_TTL_MS) {
      const repository = findRepository(this.#conversation.cwd)
      this.#branch = { name: (repository && readCurrentBranch(repository)) ?? '', readAt: performance.now() }
    }
    return this.#branch.name
  }
}
