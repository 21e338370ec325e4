import { assessDocument, formatSummary } from '../assess.ts'
import { saveWorkspaceFile, type Workspace } from '../state/workspace.ts'
import { renderHtmlReport } from './html.ts'
import { renderMarkdownReport } from './markdown.ts'

/** Writes both reports, and returns the summary with their paths. */
export async function writeReports(workspace: Workspace): Promise<string> {
  const { ctx, project } = workspace.conversation
  const assessment = await assessDocument(workspace)
  const markdown = await saveWorkspaceFile(
    workspace,
    'markdown',
    ctx.models.mask(project, renderMarkdownReport(assessment)),
  )
  const html = await saveWorkspaceFile(workspace, 'html', ctx.models.mask(project, renderHtmlReport(assessment)))
  return `${formatSummary(assessment)}\nReports: ${markdown} and ${html}`
}
