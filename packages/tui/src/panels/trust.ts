import type { Project } from '@reins/config'
import type { TrustPromptContent } from '@reins/runtime'
import { dispatchKey } from '../screen/keys.ts'
import type { RenderContext } from '../screen/render-context.ts'
import { abbreviatePath, MARGIN, wrapText } from '../text/layout.ts'
import { escapeForDisplay } from '../text/escape.ts'
import type { DoneCallback, Panel } from './panels.ts'
import { Question } from './question.ts'

/** Dismissing the panel quits. */
export function createTrustPanel(
  trust: TrustPromptContent,
  project: Project,
  done: DoneCallback<'trusted' | 'untrusted'>,
): Panel {
  const question = new Question(
    (renderContext) => drawUntrustedConfig(trust, project, renderContext),
    [
      { key: '1', label: 'Trust this project', answer: 'trusted' as const },
      { key: '2', label: 'Not now', detail: 'continue with this configuration disabled', answer: 'untrusted' as const },
    ],
  )
  return {
    title: 'Do you trust this project?',
    hints: ['1-2 or Enter to select', 'Esc to quit'],
    draw: (renderContext, height) => question.draw(renderContext, height),
    handleKey(input) {
      if (dispatchKey(input, { escape: () => done(), 'ctrl+c': () => done() })) return
      const chosen = question.handleKey(input)
      if (chosen) done(chosen.answer)
    },
  }
}

function drawUntrustedConfig(
  { directory, introduction, pendingTrust }: TrustPromptContent,
  project: Project,
  { width, style }: RenderContext,
): string[] {
  const { paths, root } = project
  return [
    ...wrapText(style('bold', escapeForDisplay(abbreviatePath(directory, paths.home))), width, MARGIN),
    ...wrapText(introduction, width - MARGIN.length, MARGIN),
    ...pendingTrust.flatMap(({ file, lines }) => [
      '',
      ...wrapText(style('accent', escapeForDisplay(abbreviatePath(file, paths.home, root))), width, MARGIN),
      ...lines.flatMap(([name, value]) =>
        wrapText(
          `${style('dim', `${escapeForDisplay(name)}:`)} ${escapeForDisplay(value)}`,
          width - 2,
          MARGIN.repeat(2),
          MARGIN.repeat(3),
        ),
      ),
    ]),
  ]
}
