import { dispatchKey } from '../screen/keys.ts'
import type { DoneCallback, Panel } from './panels.ts'
import { type LayoutFunction, Scroller } from './scroller.ts'

/** Shows the full transcript, expanded, on the alternate screen, scrolled to the end. */
export function createTranscriptPager(
  { recent, older }: { recent: LayoutFunction; older: LayoutFunction[] },
  done: DoneCallback<void>,
): Panel {
  const scroller = new Scroller(recent, older)
  const createScrollHandler = (top: number) => (): void => void (scroller.top = top)
  const [scrollUp, scrollDown] = [(): number => scroller.top--, (): number => scroller.top++]
  const [scrollToStart, scrollToEnd, close] = [
    createScrollHandler(-Infinity),
    createScrollHandler(Infinity),
    (): void => done(),
  ]
  scrollToEnd()
  return {
    title: 'Transcript',
    fullScreen: true,
    hints: ['g/G for top/bottom', '↑↓ PgUp PgDn to scroll', 'Esc to close'],
    draw: (renderContext, height) => scroller.draw(renderContext, height),
    handleKey(input) {
      if (scroller.handleKey(input)) return
      dispatchKey(input, {
        up: scrollUp,
        k: scrollUp,
        down: scrollDown,
        j: scrollDown,
        b: () => scroller.scrollPages(-1),
        space: () => scroller.scrollPages(1),
        home: scrollToStart,
        g: scrollToStart,
        end: scrollToEnd,
        'shift+g': scrollToEnd,
        escape: close,
        q: close,
        'ctrl+o': close,
        'ctrl+c': close,
      })
    },
  }
}
