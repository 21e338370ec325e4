import type { RenderContext } from '../screen/render-context.ts'
import { fitToWidth, indentLines, MARGIN } from '../text/layout.ts'
import { drawTask, type Task } from './display.ts'

const MAX_SHOWN = 5

/** The model's task list, shown above the editor while any task is incomplete. */
export class Checklist {
  tasks: Task[] = []
  isHidden = false

  get isDone(): boolean {
    return this.tasks.every(({ status }) => status === 'completed')
  }

  draw(renderContext: RenderContext): string[] {
    const { tasks } = this
    if (this.isHidden || this.isDone) return []
    const firstOpen = tasks.findIndex(({ status }) => status !== 'completed')
    const start = Math.max(0, Math.min(firstOpen - 1, tasks.length - MAX_SHOWN))
    const lines = tasks
      .slice(start, start + MAX_SHOWN)
      .map((task) => fitToWidth(drawTask(task, renderContext), renderContext.width - MARGIN.length))
    const completedCount = tasks.filter(({ status }) => status === 'completed').length
    const total =
      tasks.length > MAX_SHOWN ? [renderContext.style('dim', `${completedCount} of ${tasks.length} done`)] : []
    return ['', ...indentLines([...lines, ...total])]
  }
}
