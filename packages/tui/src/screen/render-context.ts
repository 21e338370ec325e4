import type { Project } from '@reins/config'
import { getTheme } from '@reins/runtime'
import type { Styler } from './theme.ts'

export interface DisplayOptions {
  theme: string
  density: 'compact' | 'normal' | 'detailed'
  highlightsCode: boolean
  animates: boolean
}

/** Everything that drawing depends on, apart from the content. */
export interface RenderContext extends DisplayOptions {
  width: number
  style: Styler
}

export function getDisplayOptions(project: Project, verbose: boolean): DisplayOptions {
  const isVerbose = verbose || project.settings.get('verbose')
  return {
    theme: getTheme(project),
    density:
      isVerbose && project.settings.listValues('density').length === 0 ? 'detailed' : project.settings.get('density'),
    highlightsCode: !project.settings.get('syntaxHighlightingDisabled'),
    animates: !project.settings.get('prefersReducedMotion'),
  }
}

export const reduceWidth = (renderContext: RenderContext, columns: number): RenderContext => ({
  ...renderContext,
  width: renderContext.width - columns,
})
