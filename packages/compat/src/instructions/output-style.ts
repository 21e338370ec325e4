import type { Report } from '../diagnostics/index.ts'
import { parseDocument } from '../markdown/index.ts'

export interface OutputStyle {
  name: string
  description: string | undefined
  text: string
  keepsCodingInstructions: boolean
  /** Set for a plugin's style that overrides the user's choice. */
  isForced?: boolean | undefined
}

const KEYS = ['name', 'description', 'keep-coding-instructions', 'force-for-plugin']

export async function parseOutputStyle(
  source: string,
  fileName: string,
  report: Report,
): Promise<OutputStyle | undefined> {
  const document = await parseDocument(source, KEYS, report)
  if (!document) return undefined
  const { frontMatter, body } = document
  return {
    name: frontMatter.getString('name') ?? fileName,
    description: frontMatter.getString('description'),
    text: body.trim(),
    keepsCodingInstructions: frontMatter.getBoolean('keep-coding-instructions') ?? false,
    isForced: frontMatter.getBoolean('force-for-plugin'),
  }
}
